"""Two ways to run `wumpus` in a test."""

import subprocess
import sys

from click.testing import CliRunner

from wumpus.cli import program

WUMPUS = [sys.executable, "-m", "wumpus"]


def wumpus(*arguments):
    """In this process, which is quick."""
    return CliRunner().invoke(program, list(map(str, arguments)), catch_exceptions=False)


def real_wumpus(*arguments, **settings):
    """As a user runs it. Only this shows what happens to arguments and streams."""
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings
    return subprocess.run([*WUMPUS, *map(str, arguments)], encoding="utf-8", **settings)
