"""`wumpus eval` as a user runs it, in wall-clock time. It needs two idle cores, and a Unix.

Memory is compared at 15,000 and 150,000 episodes; `--million` compares 100,000 and 1,000,000.
`--optimum` repeats the searches whose results are stored.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from benchmarks.measuring import row
from wumpus.evaluation.optimum import SEARCHED, full_search

OWN_AGENT = """
import random
from wumpus import Action

class MyAgent:
    def __init__(self, rules):
        pass

    def act(self, percept):
        return {}
"""
TRIVIAL = {"climbs out": "Action.CLIMB", "acts at random": "random.choice(list(Action))"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def cost(*arguments: object) -> Cost:
    command = [sys.executable, "-m", "wumpus", "eval", "--seed", "1", *map(str, arguments)]
    start = perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return Cost(
        perf_counter() - start, usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    )


def memory(episodes: int) -> None:
    few, many = (cost("--agent", "logic", "--episodes", n) for n in (episodes, 10 * episodes))
    figure = f"memory, {episodes:,} and {10 * episodes:,} logic episodes"
    row(figure, f"{few.megabytes:.1f}, {many.megabytes:.1f} MB", "the same")
    row("  their time", f"{few.seconds:.1f}, {many.seconds:.1f} s", "linear")


def optima() -> None:
    for rules, stored in SEARCHED.items():
        figure = f"the optimum of 4x4, pits {rules.pit_probability}"
        row(figure, f"{full_search(rules):.2f}", f"{stored:.2f}")


def main() -> None:
    row("figure", "measured", "target")
    row("wumpus eval, with no options", f"{cost().seconds:.1f} s", "a few seconds")
    row("logic, --exact", f"{cost('--agent', 'logic', '--exact').seconds:.1f} s", "")
    one, two = (cost("--agent", "logic", "--episodes", 40_000, "--jobs", n).seconds for n in (1, 2))
    row(
        "two jobs against one, 40,000 logic episodes",
        f"{one / two:.2f}x ({one:.1f}, {two:.1f} s)",
        "1.7x",
    )
    with TemporaryDirectory() as folder:
        for name, action in TRIVIAL.items():
            (file := Path(folder, "agent.py")).write_text(OWN_AGENT.format(action))
            seconds = cost("--agent", file, "--episodes", 10_000, "--jobs", 1).seconds
            row(
                f"an outside agent that {name}, one job",
                f"{10_000 / seconds:,.0f} episodes/s",
                "1,000",
            )
    memory(15_000)


if __name__ == "__main__":
    if "--million" in sys.argv:
        memory(100_000)
    elif "--optimum" in sys.argv:
        optima()
    else:
        main()
