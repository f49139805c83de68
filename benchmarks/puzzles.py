"""Dealing puzzles, and making a quiz."""

from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.commands import wall_time
from benchmarks.measuring import row, timed
from wumpus.exercises.puzzles.dealing import deal_puzzle
from wumpus.exercises.puzzles.puzzle import LEVELS

SEEDS = 200


def main() -> None:
    deal_puzzle(1, 0)  # which reads the axioms, as the window has done by then
    for level in LEVELS:
        times = [timed(deal_puzzle, level, seed)[0] * 1000 for seed in range(SEEDS)]
        figure = f"Deal a puzzle of level {level}: median and worst of {SEEDS}"
        row(figure, f"{median(times):.0f} ms, {max(times):.0f} ms", "200 ms")
    for level, students in *((level, 30) for level in LEVELS), (2, 300):
        with TemporaryDirectory() as folder:
            command = f"quiz --students {students} --level {level} --seed 1"
            seconds = wall_time(f"{command} --out {folder}")
        row(f"wumpus {command}", f"{seconds:.1f} s", "10 s" if students == 30 else "")


if __name__ == "__main__":
    main()
