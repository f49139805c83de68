"""Each command as a user runs it, in wall-clock time: small, and then with ten times the work."""

import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measuring import row
from benchmarks.workloads import exploration_caves
from wumpus import Rules
from wumpus.world.formats import picture_format

# Each is run for a cave of 32×32 and one of 100×100, which the agent explores almost whole.
ON_A_CAVE = [
    "run --cave {n}.txt --trace {n}.json",
    "run --cave {n}.txt --agent odds --quiet",
    "run --cave {n}.txt --agent planner --quiet",
    "run --cave {n}.txt --agent clips --quiet",
    "run --cave {n}.txt --dump-kb {n}.cnf --quiet",
    "run --cave {n}.txt --dump-kb {n}.kb --quiet",
    "ask OK[2,2] --kb {n}.cnf",
    "ask OK[2,2] --kb {n}.kb",
    "review {n}.json",
    "replay {n}.json --export {n}.png",
    "replay {n}.json --export {n}.gif",
]
OTHERS = [
    ("run --cave {n}.txt --pits 0.05 --explain", 10, 32),
    ("generate --size {n} --out dealt{n}.txt", 316, 1000),
    ("ask P[9,9] --cave dealt{n}.txt", 316, 1000),
    ("generate --count {n} --out caves{n}", 1000, 10_000),
    ("eval --agent logic --caves caves{n} --out report{n}", 1000, 10_000),
    ("solve nim --sticks {n}", 1000, 10_000),
    ("solve missionaries --boat 4 --people {n}", 100, 1000),
]


def wall_time(command: str) -> float:
    # As on a user's machine, Python keeps the bytecode that it compiles.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    words, start = [sys.executable, "-m", "wumpus", *command.split()], perf_counter()
    subprocess.run(words, check=True, capture_output=True, env=env)
    return perf_counter() - start


def main() -> None:
    row("wumpus …", "measured", "target")
    for command, target in [
        ("--help", "150 ms"),
        ("run", "300 ms"),
        ("ask P31 --cave lecture --actions frrfrf", ""),
        ("solve puzzle", ""),
    ]:
        row(command, f"{median(wall_time(command) for _ in range(11)) * 1000:.0f} ms", target)
    with TemporaryDirectory() as folder, chdir(folder):
        for side in (10, 32, 100):
            cave = next(exploration_caves(Rules(side, side, 0.05), 2000))
            Path(f"{side}.txt").write_text(picture_format.write(cave))
        on_caves = [
            (command + " --pits 0.05" * ("--cave" in command), 32, 100) for command in ON_A_CAVE
        ]
        for command, *sizes in on_caves + OTHERS:
            small, large = (wall_time(command.format(n=n)) for n in sizes)
            row(command.format(n="N"), f"{small:.2f} s, {large:.2f} s", "N = {}, {}".format(*sizes))


if __name__ == "__main__":
    main()
