"""The `logic` agent beside the baseline, and its cost as the cave grows.

Each figure is CPU time through `run_episode`, so it includes the simulator and making the agent.
Each exploration runs in a new process: nothing is remembered from an earlier one.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from statistics import mean, median
from typing import NamedTuple

from benchmarks.measuring import cold, peak_megabytes, row, timed
from benchmarks.workloads import Baseline, exploration_caves
from wumpus import Action, Cave, Rules, make_agent, run_episode
from wumpus.agents.logic import LogicAgent
from wumpus.world.grid import Size, neighbours

FIRST_SEED = 20_000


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


def explorations(rules: Rules, kind: str = "") -> Iterator[tuple[Cave, Run]]:
    """`logic` in one cave after another, but for those of which it visits under half."""
    told = replace(rules, width=None, height=None) if kind == "size hidden" else rules
    for cave in exploration_caves(rules, FIRST_SEED):
        if kind == "wumpus dead early":
            cave = replace(cave, wumpus=(9, 1))
        if kind == "wumpus never met":
            corner = cave.width, cave.height
            cave = replace(cave, wumpus=corner, pits=cave.pits | {*neighbours(corner, corner)})
        run = cold(explore, early_shot if kind == "wumpus dead early" else logic, cave, told)
        if 2 * run.cells >= cave.width * cave.height:
            yield cave, run


def side_by_side(full: bool) -> None:
    row("µs", "baseline, logic: ratio", "target")
    caves = [Cave.random(Rules(), FIRST_SEED + n) for n in range(10_000)]
    rounds = [[per_action(make, caves[n::10]) for make in (Baseline, logic)] for n in range(10)]
    for figure, some, target in (
        ("per action", rounds, "1× (0.8× will do)"),
        ("the first 1,000", rounds[:1], ""),
    ):
        theirs, ours = map(mean, zip(*some, strict=True))
        row(f"4×4, {figure}", f"{theirs:.1f}, {ours:.1f}: {theirs / ours:.2f}×", target)
    for side, seeds, target in [(16, 5, ""), (32, 20, "40×"), *[(64, 1, "")] * full]:
        rules = Rules(side, side, 0.05)
        pairs = [
            (cold(explore, Baseline, cave, rules).per_cell, run.per_cell)
            for cave, run in islice(explorations(rules), seeds)
        ]
        theirs, ours = map(median, zip(*pairs, strict=True))
        figures = f"{theirs:,.0f}, {ours:.1f}: {theirs / ours:,.0f}×"
        row(f"{side}×{side}, per visited cell", figures, target)


def growth(kind: str, full: bool) -> None:
    """The cost of a cell, by the number of cells, against that of the first size.

    A machine's speed drifts, so small caves are explored before and after each large one.
    """
    sizes = [(100, 100), (316, 316), *[(1000, 1000)] * full]
    sizes = [(100, 1), (316, 1), (1000, 1)] if kind == "corridor" else sizes
    pits = {"pits 0.1": 0.1, "corridor": 0}.get(kind, 0.05)
    coming = {size: explorations(Rules(*size, pits), kind) for size in sizes}
    runs: dict[Size, list[Run]] = {size: [] for size in sizes}
    small = [sizes[0]] * 3
    larger = [sizes[1]] * 3 + sizes[2:]
    for size in [*small, *(size for large in larger for size in (large, *small))]:
        runs[size].append(next(coming[size])[1])
    costs = {w * h: median(run.per_cell for run in runs[w, h]) for w, h in sizes}
    for (width, height), some in runs.items():
        cost, seconds = costs[width * height], median(run.seconds for run in some)
        figures = f"{seconds:.2f} s, {cost:.0f} µs: {cost / costs[min(costs)]:.2f}×"
        target = "1.5×" if width == 316 else ""
        if height == 1000:
            figures += f", {max(run.megabytes for run in some):,.0f} MB"
            target = "3,000 MB"
        row(f"{width}×{height} {kind}", figures, target)


def main(full: bool = False) -> None:
    side_by_side(full)
    row("logic alone", "in all, a cell: growth, peak memory", "target")
    growth("", full)
    for kind in ["pits 0.1", "wumpus dead early", "wumpus never met", "size hidden", "corridor"]:
        growth(kind, full=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="add 64×64 and 1000×1000")
    main(parser.parse_args().full)
