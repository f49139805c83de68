"""Run the benchmarks: all of them, or those named."""

import argparse
import subprocess
import sys

NAMES = [
    "headline",
    "many_wumpuses",
    "commands",
    "knowledge_base",
    "proofs",
    "workings",
    "hybrid",
    "planner",
    "window",
    "evaluation",
    "tools",
    "classics",
    "puzzles",
    "features",
]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--full", action="store_true", help="add a million cells, and 64×64 baselines")
chosen = parser.parse_args()
for name in chosen.names or NAMES:
    print(f"\n== {name}", flush=True)
    longer = ["--full"] * (chosen.full and name in ("headline", "many_wumpuses", "evaluation"))
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *longer], check=True)
