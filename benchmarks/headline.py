"""The `logic` agent beside the baseline, and its cost as the cave grows.

Each figure is CPU time through `run_episode`, so it includes the simulator and making the agent.
Each exploration runs in a new process: nothing is remembered from an earlier one.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from math import isqrt
from statistics import mean, median
from typing import NamedTuple

from benchmarks.measuring import cold, peak_megabytes, row, timed
from benchmarks.workloads import Baseline, exploration_caves
from wumpus import Action, Cave, Rules, make_agent, run_episode
from wumpus.agents.logic import LogicAgent
from wumpus.world.grid import neighbours

FIRST_SEED = 1000

Curves = dict[str, dict[int, float]]  # agent: cells in the cave: µs per visited cell


class Run(NamedTuple):
    seconds: float
    cells: int
    megabytes: float

    @property
    def per_cell(self) -> float:
        return self.seconds / self.cells * 1e6


def logic(rules: Rules) -> LogicAgent:
    return make_agent("logic", rules)


def early_shot(rules: Rules) -> LogicAgent:
    """Shoots east before anything else."""
    agent = logic(rules)
    act = agent.act

    def shoot(percept):
        agent.act = act
        agent.catch_up([(percept, Action.SHOOT)])
        return Action.SHOOT

    agent.act = shoot
    return agent


def per_action(make: Callable, caves: list[Cave]) -> float:
    rules = Rules()
    seconds, actions = timed(sum, (len(run_episode(c, make(rules), rules).actions) for c in caves))
    return seconds / actions * 1e6


def explore(make: Callable, cave: Cave, rules: Rules) -> Run:
    make_agent("logic", rules)  # imports are not exploration
    seconds, episode = timed(lambda: run_episode(cave, make(rules), rules))
    return Run(seconds, episode.cells_visited, peak_megabytes())


def explorations(rules: Rules, seeds: int, kind: str = "") -> list[tuple[Cave, Run]]:
    """`logic` in the first caves of which it visits at least half."""
    told = replace(rules, width=None, height=None) if kind == "size hidden" else rules
    runs = []
    for cave in exploration_caves(rules, FIRST_SEED):
        if kind == "wumpus dead early":
            cave = replace(cave, wumpus=(9, 1))
        if kind == "wumpus never met":
            corner = cave.width, cave.height
            cave = replace(cave, wumpus=corner, pits=cave.pits | {*neighbours(corner, corner)})
        run = cold(explore, early_shot if kind == "wumpus dead early" else logic, cave, told)
        if 2 * run.cells >= cave.width * cave.height:
            runs.append((cave, run))
        if len(runs) == seeds:
            return runs
    raise AssertionError("the caves never run out")


def side_by_side(full: bool) -> Curves:
    row("µs", "baseline, logic: ratio", "target")
    caves = [Cave.random(Rules(), FIRST_SEED + n) for n in range(10_000)]
    rounds = [[per_action(make, caves[n::10]) for make in (Baseline, logic)] for n in range(10)]
    theirs, ours = map(mean, zip(*rounds, strict=True))
    row("4×4, per action", f"{theirs:.1f}, {ours:.1f}: {theirs / ours:.2f}×", "2×")
    curves: Curves = {"baseline": {}, "logic": {}}
    for side, seeds, target in [(16, 5, ""), (32, 20, "50×"), *[(64, 3, "300×")] * full]:
        rules = Rules(side, side, 0.05)
        runs = explorations(rules, seeds)
        theirs = median(cold(explore, Baseline, cave, rules).per_cell for cave, _ in runs)
        ours = median(run.per_cell for _, run in runs)
        curves["baseline"][side**2], curves["logic"][side**2] = theirs, ours
        figures = f"{theirs:,.0f}, {ours:.1f}: {theirs / ours:,.0f}×"
        row(f"{side}×{side}, per visited cell", figures, target)
    return curves


def growth(kind: str, full: bool) -> dict[int, float]:
    """The cost of a cell, by the number of cells, against that of the first size."""
    sizes = [(100, 100), (316, 316), *[(1000, 1000)] * full]
    sizes = [(100, 1), (316, 1), (1000, 1)] if kind == "corridor" else sizes
    pits = {"pits 0.1": 0.1, "corridor": 0}.get(kind, 0.05)
    costs: dict[int, float] = {}
    for width, height in sizes:
        seeds = 5 if width * height <= 10_000 else 3 if width < 1000 or not kind else 1
        runs = [run for _, run in explorations(Rules(width, height, pits), seeds, kind)]
        cost = costs[width * height] = median(run.per_cell for run in runs)
        seconds, memory = median(run.seconds for run in runs), max(run.megabytes for run in runs)
        ratio = cost / next(iter(costs.values()))
        figures = f"{seconds:.2f} s, {cost:.0f} µs: {ratio:.2f}×, {memory:,.0f} MB"
        row(f"{width}×{height} {kind}", figures, "1.5×, 3,000 MB" * (len(costs) > 1))
    return costs


def plot(curves: Curves, path: str) -> None:
    from matplotlib.figure import Figure

    axes = Figure(figsize=(7, 3.6), layout="constrained").subplots()
    for (name, costs), marker, colour in zip(
        curves.items(), "so", ["#D55E00", "#0072B2"], strict=True
    ):
        axes.loglog(list(costs), list(costs.values()), marker=marker, color=colour, label=name)
    axes.set_xticks(
        list(curves["logic"]), [f"{isqrt(n)}×{isqrt(n)}" for n in curves["logic"]], fontsize=8
    )
    axes.set(xlabel="cave", ylabel="CPU time per visited cell", ylim=(10, 100_000))
    axes.set_yticks(
        [10, 100, 1000, 10_000, 100_000], ["10 µs", "100 µs", "1 ms", "10 ms", "100 ms"]
    )
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend()
    axes.figure.savefig(path, dpi=130)


def main(full: bool = False) -> None:
    curves = side_by_side(full)
    row("logic alone", "in all, a cell: growth, peak memory", "target")
    curves["logic"] |= growth("", full)
    if full:
        plot(curves, "docs/performance.png")
    for kind in ["pits 0.1", "wumpus dead early", "wumpus never met", "size hidden", "corridor"]:
        growth(kind, full)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="add 64×64 and 1000×1000, and plot")
    main(parser.parse_args().full)
