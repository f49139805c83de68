"""The agents' scores, as in docs/agents.md. It takes about 20 minutes.

Small caves are computed exactly. Elsewhere all agents play the same caves, and `odds` is given
whichever threshold turns out best on those very caves.
"""

from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.agents.odds import OddsAgent
from wumpus.evaluation.exact import expectation
from wumpus.evaluation.optimum import SEARCHED, optimum

SMALL = [*SEARCHED, Rules(4, 3), Rules(3, 3), Rules(3, 2), Rules(2, 2)]
EPISODES = {6: 4000, 8: 2000, 16: 300}
THRESHOLDS = [percent / 100 for percent in range(0, 42, 2)]


class Tempted(OddsAgent):
    """Notes the score of going home before each gamble: one game then tells of every threshold."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, threshold=max(THRESHOLDS))
        self.exits: list[tuple[float, int]] = []

    def last_resort(self):
        plan, beliefs = super().last_resort(), self.beliefs
        if risk := plan.options[0].risk:
            spent = beliefs.actions_taken + beliefs.rules.arrow_cost * (not beliefs.has_arrow)
            self.exits.append((risk, -spent - len(self.go_home().actions)))
        return plan


def by_threshold(cave: Cave, rules: Rules) -> list[int]:
    agent = Tempted(rules)
    boldest = run_episode(cave, agent, rules).score
    return [next((s for risk, s in agent.exits if risk >= t), boldest) for t in THRESHOLDS]


def scores(agent: str, rules: Rules, episodes: int, told: Rules | None = None) -> list[int]:
    return [
        run_episode(Cave.random(rules, seed), make_agent(agent, told or rules, seed), rules).score
        for seed in range(episodes)
    ]


def estimate(sample: list[int], sign: str = "") -> str:
    return f"{fmean(sample):{sign}.1f} ± {stdev(sample) / sqrt(len(sample)):.1f}"


def lead(ours: list[int], theirs: list[int]) -> str:
    return estimate([a - b for a, b in zip(ours, theirs, strict=True)], "+")


def row(*columns: object) -> None:
    print("|", " | ".join(map(str, columns)), "|", flush=True)


def exact(agent: str, rules: Rules) -> float:
    return expectation(lambda cave: run_episode(cave, make_agent(agent, rules), rules), rules).score


def small_caves() -> None:
    row("Cave", "Pits", "logic", "odds", "planner", "Optimum", "Gap (target: under 0.5)")
    for rules in SMALL:
        found, best = (
            [exact(agent, rules) for agent in ("logic", "odds", "planner")],
            optimum(rules),
        )
        figures = [f"{score:z.2f}" for score in (*found, best, best - found[-1])]
        row(f"{rules.width}×{rules.height}", rules.pit_probability, *figures)
    for agent in "random", "reflex":
        row("4×4", 0.2, agent, estimate(scores(agent, Rules(), 10_000)))


def large_caves() -> None:
    row(
        "Cave",
        "Pits",
        "Caves",
        "odds:0",
        "odds at its best",
        "planner",
        "Lead (target: above −2 errors)",
    )
    for side, usual in EPISODES.items():
        for pits in 0.05, 0.1, 0.2:
            rules = Rules(side, side, pits)
            episodes = 5 * usual if (side, pits) == (8, 0.1) else usual
            games = [by_threshold(Cave.random(rules, seed), rules) for seed in range(episodes)]
            odds = dict(zip(THRESHOLDS, map(list, zip(*games, strict=True)), strict=True))
            best = max(odds, key=lambda threshold: sum(odds[threshold]))
            planner = scores("planner", rules, episodes)
            rivals = f"{fmean(odds[0]):.1f}", f"{fmean(odds[best]):.1f} ({best})"
            row(
                f"{side}×{side}",
                pits,
                episodes,
                *rivals,
                estimate(planner),
                lead(planner, odds[best]),
            )


def tournament(episodes: int = 100_000) -> None:
    rules = Rules.named("uci")
    row("Agent", "Mean (target: 290)", "Lead of planner (target: 7 over odds)")
    planner = scores("planner", rules, episodes)
    row("planner", estimate(planner), "")
    for name, agent, told in [
        ("odds", "odds", rules),
        ("odds, told that pits may be anywhere", "odds", replace(rules, pits_in_square=False)),
        ("logic", "logic", rules),
    ]:
        theirs = scores(agent, rules, episodes, told)
        row(name, estimate(theirs), lead(planner, theirs))


def main() -> None:
    for table in small_caves, large_caves, tournament:
        table()
        print()


if __name__ == "__main__":
    main()
