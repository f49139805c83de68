"""`wumpus check axioms` as a user runs it: processor time, with the start of Python."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.measuring import row

FILES = Path(__file__).parent.parent / "tests" / "axioms"
PROGRAM = """
import sys, time
from wumpus.cli import main
try:
    main()
finally:
    print(time.process_time(), file=sys.stderr)
"""


def seconds(file: str | Path, size: int) -> float:
    # As on a user's machine, Python keeps the bytecode that it compiles.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    words = [sys.executable, "-c", PROGRAM, "check", "axioms", str(file), "--size", str(size)]
    done = subprocess.run(words, capture_output=True, env=env)
    assert done.returncode in (0, 1) and b"missing" in done.stdout, done.stderr
    return float(done.stderr)


def main() -> None:
    row("wumpus check axioms", "measured", "target")
    for file, target in [
        ("classic", "1 s"),
        (FILES / "lecture.txt", "1 s"),
        (FILES / "too-weak.txt", "1 s"),
        ("temporal", "5 s"),
        (FILES / "wrong-in-time.txt", "5 s"),
    ]:
        row(
            f"{Path(file).stem}, 4×4", f"{median(seconds(file, 4) for _ in range(3)):.2f} s", target
        )
    for file, size in ("classic", 6), ("temporal", 6):
        row(f"{file}, {size}×{size}", f"{seconds(file, size):.1f} s")


if __name__ == "__main__":
    main()
