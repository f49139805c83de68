"""How long the hybrid agent takes. Each figure is CPU time in a new process, so it starts cold."""

from benchmarks.measuring import cold, peak_megabytes, row, seconds
from wumpus import Cave, Rules, make_agent, run_episode

SETTINGS = [  # how many episodes of each, and the target
    (Rules(), 500, "28 ms"),
    (Rules(6, 6, 0.1), 50, ""),
    (Rules(8, 8, 0.02), 10, ""),
]


def batch(rules: Rules, episodes: int) -> tuple[float, float]:
    def play() -> None:
        for seed in range(episodes):
            run_episode(Cave.random(rules, seed), make_agent("hybrid", rules), rules)

    return seconds(play) / episodes, peak_megabytes()


def main() -> None:
    row("hybrid", "measured", "target")
    for rules, episodes, target in SETTINGS:
        mean, megabytes = cold(batch, rules, episodes)
        cave = f"{rules.width}×{rules.height}, pits {rules.pit_probability}"
        row(f"an episode, {cave}", f"{1000 * mean:.1f} ms, {megabytes:.0f} MB", target)


if __name__ == "__main__":
    main()
