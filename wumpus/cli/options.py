"""The options that several commands share."""

import os
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from kb import ENGINES
from wumpus.agents import AGENTS
from wumpus.errors import InputError
from wumpus.hosting.loading import TIME_LIMIT, agent_file, source_of
from wumpus.reasoning.theory import shipped_names
from wumpus.world.actions import parse_actions
from wumpus.world.formats.cave_files import sample_names
from wumpus.world.grid import Size, check_size
from wumpus.world.rules import PRESETS

F = TypeVar("F", bound=Callable[..., Any])


def parse_size(text: str) -> Size:
    match = re.fullmatch(r"\s*(-?\d{1,20})(?:\s*[x×]\s*(-?\d{1,20}))?\s*", text.lower())
    if not match:
        raise InputError(f"a size is like 6 or 6x4, not {text!r}")
    size = int(match[1]), int(match[2] or match[1])
    check_size(*size)
    return size


def parse_seconds(text: str) -> float:
    if not 0 < float(text) < 1e9:
        raise InputError(f"a time limit is a positive number of seconds, not {text}")
    return float(text)


def parse_path(text: str) -> str:
    """The path with a leading ~ replaced by the user's home, which Windows shells leave undone."""
    if not text:
        raise InputError("the name is empty")
    if text == "~" or text.startswith(("~/", "~\\")):
        return os.path.expanduser(text)  # noqa: PTH111 (a Path would lose a closing slash)
    return text


def parse_points(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise InputError(f"points are a positive number under a million, not {text}")
    return float(text)


def file(name: str, **settings: Any) -> Callable[[F], F]:
    """An option that names a file."""
    return click.option(name, type=parse_path, metavar="FILE", **settings)


def option(*names: str, **settings: Any) -> Callable[..., Callable[[F], F]]:
    """An option that a command can adjust, as in `@size(multiple=True)`."""
    return lambda **changes: click.option(*names, **settings | changes)


size = option(
    "--size", type=parse_size, metavar="N|WxH", help="Cave size, like 6 or 6x4.  [default: 4]"
)
pits = option("--pits", type=float, metavar="P", help="Chance of a pit in a cell.  [default: 0.2]")
seed = option(
    "--seed",
    type=click.IntRange(0),
    metavar="N",
    help="Deals the same cave again.  [default: fresh]",
)
cave = option(
    "--cave",
    type=parse_path,
    metavar="FILE",
    help=f"A cave file, or a sample: {', '.join(sample_names())}.",
)
rules = option(
    "--rules",
    type=parse_path,
    metavar="NAME|FILE",
    help=f"{', '.join(PRESETS)}, or a .toml file.  [default: the cave file's, or classic]",
)
no_guess = option("--no-guess", is_flag=True, help="Deal only caves that logic alone wins.")
agent = option(
    "--agent",
    type=parse_path,
    metavar="NAME",
    help=f"One of {', '.join(AGENTS)}, or your own: FILE.py:CLASS.",
)
time_limit = option(
    "--time-limit",
    type=parse_seconds,
    default=TIME_LIMIT,
    metavar="SECONDS",
    help=f"How long your own agent may think in an episode.  [default: {TIME_LIMIT:g}]",
)
agent_log = option(
    "--agent-log", type=parse_path, metavar="FILE", help="Save what your own agent prints."
)
debug = option(
    "--debug", is_flag=True, help="Let breakpoint() in your own agent stop in this terminal."
)
actions = option(
    "--actions",
    type=parse_actions,
    metavar="LETTERS",
    help="Play these: f forward, l left, r right, g grab, s shoot, c climb.",
)
engine = option(
    "--engine",
    type=click.Choice(list(ENGINES), case_sensitive=False),
    default="sat",
    show_default=True,
    help="The algorithm to run on each question.",
)


def shown_engine(*names: str, **changes: Any) -> Callable[[F], F]:
    """`--engine`, for a command that shows the steps of any of these algorithms."""
    choice = click.Choice(names, case_sensitive=False)
    return engine(type=choice, help="The algorithm to run; its steps are shown.", **changes)


axioms = option(
    "--axioms",
    type=parse_path,
    metavar="FILE",
    help=f"Reason from these axioms: a file of your own, or {', '.join(shipped_names())}.",
)
out = option("--out", type=parse_path, metavar="DIR", help="Save grades.csv and feedback pages.")
points = option(
    "--points", type=parse_points, metavar="N", help="Give each student a mark out of N."
)
gradescope = option(
    "--gradescope",
    type=parse_path,
    metavar="FILE",
    help="Mark one student's hand-in, and write Gradescope's results.json.",
)
force = option("--force", is_flag=True, help="Replace files that would otherwise be kept.")
light = option("--light", is_flag=True, help="The light theme, for projectors and print.")
as_json = option("--json", "as_json", is_flag=True, help="Print one JSON document instead.")


def count_options(command: F) -> F:
    """Gives the command the counts that `rules_for` takes."""
    for name, words in (
        ("--arrows", "How many arrows.  [default: 1]"),
        ("--golds", "How many golds.  [default: 1]"),
        ("--wumpuses", "How many wumpuses.  [default: 1]"),
        ("--pit-count", "Exactly so many pits, in place of --pits."),
    ):
        command = click.option(name, type=int, metavar="N", help=words)(command)
    return command


def cave_options(command: F) -> F:
    """Gives the command the arguments of `dealing.deal`."""
    for shared in (rules(), cave(), seed(), count_options, pits(), size()):
        command = shared(command)
    return command


def check_debug(debug: bool, agent: str | None) -> None:
    """Refuse `--debug` if there is no file of the user's to debug."""
    if debug and not agent_file(agent or ""):
        raise InputError("--debug is for an agent of your own: add --agent FILE.py")


def input_files() -> dict[str, str | None]:
    """The files that the running command reads, by what each is. No output may replace one."""
    given = click.get_current_context().params
    agent = source_of(given.get("agent") or "")
    return {
        "the cave": given.get("cave"),
        "the rules": given.get("rules"),
        "the axioms": given.get("axioms"),
        "the knowledge base": given.get("kb"),
        "the agent": agent[0] if agent else None,
    }
