"""Commands that are printed for the user to run."""

import os
import re
import shlex
import sys


def command_line(*words: str) -> str:
    """The `wumpus` command with these arguments, quoted for this system's shells."""
    return " ".join(["wumpus", *map(_quote, words)])


def _quote(word: str) -> str:
    """A cave's picture is quoted as on Windows everywhere, since a student may get it on a page."""
    is_picture = re.fullmatch(r"[A-Z. /]+", word)
    return _quote_for_windows(word) if is_picture or sys.platform == "win32" else shlex.quote(word)


def _quote_for_windows(word: str) -> str:
    """Double quotes mean the same to cmd.exe, PowerShell and Git Bash, except around $ and `."""
    if re.fullmatch(r"[\w./:+-]+", word):
        return word
    in_cmd = "PROMPT" in os.environ  # which only cmd.exe sets
    if re.search(r"[$`]", word) and not in_cmd:
        return "'" + word.replace("'", "''") + "'"
    # A backslash just before a quote would escape it, so it is doubled.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'


def script_arguments(letters: str, then_error: bool) -> list[str]:
    """What makes `wumpus run` play an episode again without its agent."""
    if not then_error:
        return ["--actions", letters]
    return ["--actions", letters, "--then-error"] if letters else ["--then-error"]
