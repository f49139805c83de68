"""The `logic` agent beside the baseline, and its cost as the cave grows.

Each figure is CPU time through `run_episode`, so it includes the simulator and making the agent.
Each exploration runs in a new process: nothing is remembered from an earlier one.
"""

import argparse
import multiprocessing
import sys
from collections.abc import Callable
from dataclasses import replace
from statistics import median
from time import process_time
from typing import NamedTuple

from benchmarks.workloads import Baseline, exploration_caves
from wumpus import Action, Cave, Rules, make_agent, run_episode
from wumpus.agents.logic import LogicAgent
from wumpus.world.grid import neighbours

FIRST_SEED = 1000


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
    rules, start = Rules(), process_time()
    actions = sum(len(run_episode(cave, make(rules), rules).actions) for cave in caves)
    return (process_time() - start) / actions * 1e6


def explore(make: Callable, cave: Cave, rules: Rules) -> Run:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_explore, (make, cave, rules))


def _explore(make: Callable, cave: Cave, rules: Rules) -> Run:
    start = process_time()
    cells = run_episode(cave, make(rules), rules).cells_visited
    return Run(process_time() - start, cells, _peak_megabytes())


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 2 ** (20 if sys.platform == "darwin" else 10)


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
        run = explore(early_shot if kind == "wumpus dead early" else logic, cave, told)
        if 2 * run.cells >= cave.width * cave.height:
            runs.append((cave, run))
        if len(runs) == seeds:
            return runs
    raise AssertionError("the caves never run out")


def row(*columns: str) -> None:
    print("{:<44}{:>12}{:>12}{:>9}  {}".format(*columns), flush=True)


def side_by_side(full: bool) -> None:
    row("µs", "baseline", "logic", "ratio", "target")
    caves = [Cave.random(Rules(), FIRST_SEED + n) for n in range(10_000)]
    rounds = [[per_action(make, caves[n::10]) for make in (Baseline, logic)] for n in range(10)]
    theirs, ours = (sum(times) / len(rounds) for times in zip(*rounds, strict=True))
    row("4×4, per action", f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.2f}×", "2×")
    for side, seeds, target in [(16, 5, ""), (32, 5, "50×"), *[(64, 3, "300×")] * full]:
        rules = Rules(side, side, 0.05)
        runs = explorations(rules, seeds)
        theirs = median(explore(Baseline, cave, rules).per_cell for cave, _ in runs)
        ours = median(run.per_cell for _, run in runs)
        figures = f"{theirs:,.0f}", f"{ours:.1f}", f"{theirs / ours:,.0f}×"
        row(f"{side}×{side}, per visited cell", *figures, target)


def growth(full: bool) -> None:
    row(
        "\nlogic, against 100×100 of the same kind     ", "seconds", "µs a cell", "ratio", "peak MB"
    )
    for kind in [
        "",
        "pits 0.1",
        "wumpus dead early",
        "wumpus never met",
        "size hidden",
        "corridor",
    ]:
        sizes = [(100, 100), (316, 316), *[(1000, 1000)] * full]
        sizes = [(100, 100), (1000, 1), (1000, 10)] if kind == "corridor" else sizes
        reference = 0.0
        for size in sizes:
            pits = {"pits 0.1": 0.1, "corridor": 0.02 * (size[1] > 1)}.get(kind, 0.05)
            seeds = 5 if size[0] * size[1] <= 10_000 else 3 if size[0] < 1000 or not kind else 1
            runs = [run for _, run in explorations(Rules(*size, pits), seeds, kind)]
            cost = median(run.per_cell for run in runs)
            reference = reference or cost
            row(
                f"{size[0]}×{size[1]} {kind}",
                f"{median(run.seconds for run in runs):.2f}",
                f"{cost:.1f}",
                f"{cost / reference:.2f}×",
                f"{max(run.megabytes for run in runs):,.0f}",
            )


def main(full: bool = False) -> None:
    side_by_side(full)
    growth(full)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="add 64×64 and 1000×1000: 20 minutes")
    main(parser.parse_args().full)
