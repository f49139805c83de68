"""`wumpus eval` as a user runs it, in wall-clock time. It needs two idle cores, and a Unix.

Memory is compared at 15,000 and 150,000 episodes; `--full` compares 100,000 and 1,000,000.
`--optimum` repeats the searches whose results are stored.
"""

import os
import subprocess
import sys
from io import BytesIO
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple
from zipfile import ZipFile

from benchmarks.measuring import row, timed
from wumpus import Rules
from wumpus.evaluation.batch.entrants import Entrant
from wumpus.evaluation.batch.jobs import Job, play_job
from wumpus.evaluation.batch.settings import Setting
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


def exact() -> None:
    """Small caves are timed apart from the command, which would also search for their optimum."""
    for size in (3, 3), (4, 4):
        rules = Rules(*size)
        job = Job(Entrant("logic", "logic"), Setting(rules, size, 0, None), range(1), 10)
        seconds, (rows, _, _) = timed(play_job, job)
        figure = f"exact, {size[0]}x{size[1]}, {len(rows):,} histories, in CPU time"
        row(figure, f"{seconds / len(rows) * 1e6:.0f} µs each", "flat")
    row("logic, --exact", f"{cost('--agent', 'logic', '--exact').seconds:.1f} s", "")


def report() -> None:
    """The second run of a command finds every episode played, and only writes the folder."""

    def writing(agents: int, episodes: int) -> float:
        names = [word for n in range(agents) for word in ("--agent", f"odds:{n / 100}")]
        with TemporaryDirectory() as folder:
            runs = [cost(*names, "--episodes", episodes, "--out", folder) for _ in range(2)]
        return runs[1].seconds

    for figure, sizes in {
        "1,000 and 10,000 episodes": [(1, 1000), (1, 10_000)],
        "5 and 50 agents": [(5, 50), (50, 50)],
    }.items():
        small, large = starmap(writing, sizes)
        row(f"the report and its tables, {figure}", f"{small:.1f}, {large:.1f} s", "")


def hand_ins() -> None:
    """From Canvas's download to marks and pages. Each agent has two files, in a zip of its own."""

    def marking(students: int) -> float:
        with TemporaryDirectory() as folder:
            with ZipFile(download := Path(folder, "class.zip"), "w") as archive:
                for n in range(students):
                    with ZipFile(own := BytesIO(), "w") as inner:
                        inner.writestr("my_agent.py", OWN_AGENT.format(TRIVIAL["acts at random"]))
                        inner.writestr("notes.txt", str(n))
                    archive.writestr(f"s{n}_{n}_{9000 + n}_work.zip", own.getvalue())
            marks = "--points", 10, "--out", Path(folder, "out")
            return cost("--agents", download, "--episodes", 20, *marks).seconds

    few, many = marking(20), marking(200)
    measured = f"{many / few:.1f}x ({few:.1f}, {many:.1f} s)"
    row("200 hand-ins against 20, in 20 caves", measured, "about 10x")


def optima() -> None:
    for rules, stored in SEARCHED.items():
        figure = f"the optimum of 4x4, pits {rules.pit_probability}"
        row(figure, f"{full_search(rules):.2f}", f"{stored:.2f}")


def main() -> None:
    row("figure", "measured", "target")
    row("wumpus eval, with no options", f"{cost().seconds:.1f} s", "a few seconds")
    exact()
    report()
    hand_ins()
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
    memory(100_000 if "--full" in sys.argv else 15_000)


if __name__ == "__main__":
    if "--optimum" in sys.argv:
        optima()
    else:
        main()
