"""How long the planner thinks. Each figure is CPU time in a new process, so it starts cold."""

from dataclasses import replace
from time import process_time

from benchmarks.measuring import cold, peak_megabytes, row
from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.agents.planner import PlannerAgent
from wumpus.world.grid import Size

SETTINGS = [  # and how many episodes of each
    (Rules(4, 4, 0.2), 200),
    (Rules(4, 4, 0.01), 200),
    (Rules(5, 3, 0.05), 200),
    (Rules(8, 8, 0.1), 100),
    (Rules(16, 16, 0.05), 20),
    (Rules(32, 32, 0.02), 3),
    (Rules(44, 44, 0.01), 3),
    (Rules(1000, 1000, 0.01), 1),
    (Rules.named("uci"), 500),
]


class Timed(PlannerAgent):
    slowest = 0.0

    def decide(self):
        start = process_time()
        plan = super().decide()
        Timed.slowest = max(Timed.slowest, process_time() - start)
        return plan


def slowest_decision(rules: Rules, episodes: int, size: Size | None = None) -> float:
    for seed in range(episodes):
        run_episode(Cave.random(rules, seed, size), Timed(rules), rules)
    return Timed.slowest


def batch(rules: Rules, episodes: int) -> tuple[float, float]:
    start = process_time()
    for seed in range(episodes):
        run_episode(Cave.random(rules, seed), make_agent("planner", rules), rules)
    return process_time() - start, peak_megabytes()


def main() -> None:
    row("planner", "measured", "target")
    for rules, episodes in SETTINGS:
        cave = f"{rules.width}×{rules.height}, pits {rules.pit_probability}"
        seconds = cold(slowest_decision, rules, episodes)
        row(f"slowest decision, {cave if rules.size else rules.name}", f"{seconds:.3f} s", "1 s")
    seconds = cold(slowest_decision, replace(Rules.named("uci"), pit_probability=0.01), 5, (45, 2))
    row("slowest decision, 45×2, pits 0.01, size hidden", f"{seconds:.3f} s", "1 s")
    for name, target in ("classic", "30 s"), ("uci", "120 s (a minute on two cores)"):
        seconds, megabytes = cold(batch, Rules.named(name), 10_000)
        row(f"10,000 episodes, {name}", f"{seconds:.1f} s", target)
        row("  peak memory", f"{megabytes:.0f} MB", "500 MB")


if __name__ == "__main__":
    main()
