"""Commands that are printed for the user to run."""

import shlex
import sys


def command_line(*words: str) -> str:
    """Single quotes mean the same to zsh and PowerShell, except for a quote inside them."""
    line = shlex.join(["wumpus", *words])
    return line.replace("'\"'\"'", "''") if sys.platform == "win32" else line


def script_arguments(letters: str, then_error: bool) -> list[str]:
    """What makes `wumpus run` play an episode again without its agent."""
    return ["--actions", letters] * bool(letters or not then_error) + ["--then-error"] * then_error
