"""The options that several commands share, and the cave that they describe."""

import re
import secrets
import shlex
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import click

from kb.engines import ENGINES
from wumpus.agents import AGENTS
from wumpus.agents.opening import TIME_LIMIT, agent_seed
from wumpus.cli import printable
from wumpus.errors import InputError
from wumpus.world.actions import Action, parse_actions
from wumpus.world.cave import Cave
from wumpus.world.cave_files import read_cave_file, sample_names
from wumpus.world.grid import Size
from wumpus.world.rules import PRESETS, Rules, check_size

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
    "--cave", metavar="FILE", help=f"A cave file, or a sample: {', '.join(sample_names())}."
)
rules = option(
    "--rules",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    help="Whose scoring to use.  [default: the cave file's, or classic]",
)
agent = option(
    "--agent", metavar="NAME", help=f"One of {', '.join(AGENTS)}, or your own: FILE.py:CLASS."
)
time_limit = option(
    "--time-limit",
    type=parse_seconds,
    default=TIME_LIMIT,
    metavar="SECONDS",
    help=f"How long your own agent may think in an episode.  [default: {TIME_LIMIT:g}]",
)
agent_log = option("--agent-log", metavar="FILE", help="Save what your own agent prints.")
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
    help="What decides entailment.",
)
as_json = option("--json", "as_json", is_flag=True, help="Print one JSON document instead.")


def cave_options(command: F) -> F:
    """Gives the command the arguments of `deal`."""
    for shared in (rules, cave, seed, pits, size):
        command = shared()(command)
    return command


class Deal(NamedTuple):
    cave: Cave
    rules: Rules
    seed: int
    file: str | None
    arguments: list[str]  # that choose this cave again

    @property
    def agent_seed(self) -> int:
        return agent_seed(self.seed)

    def __str__(self) -> str:
        source = f"from {self.file}" if self.file else f"seed {self.seed}"
        hidden = "" if self.rules.size else " (size hidden)"
        return (
            f"{self.cave.width}×{self.cave.height} cave, {source}, "
            f"pit probability {self.rules.pit_probability:g}, {self.rules.name} rules{hidden}"
        )


def deal(
    size: Size | None, pits: float | None, seed: int | None, cave: str | None, rules: str | None
) -> Deal:
    seed = fresh_seed() if seed is None else seed
    typed = {"cave": cave, "size": size and f"{size[0]}x{size[1]}", "pits": pits, "rules": rules}
    typed["seed"] = seed
    arguments = [
        w for key, value in typed.items() if value is not None for w in (f"--{key}", str(value))
    ]
    if cave is None:
        chosen = rules_for(rules, size, pits)
        return Deal(Cave.random(chosen, seed, size), chosen, seed, None, arguments)
    if size:
        raise InputError("give --cave or --size, not both: a cave file has its own size")
    file = read_cave_file(cave)
    for warning in file.warnings:
        warn(warning)
    chosen = rules_for(rules or file.rules_name, None, pits).for_cave(file.cave)
    return Deal(file.cave, chosen, seed, cave, arguments)


def rules_for(name: str | None, size: Size | None, pits: float | None) -> Rules:
    chosen = Rules.named(name or "classic")
    chosen = chosen.with_size(size) if size else chosen
    return chosen if pits is None else replace(chosen, pit_probability=pits)


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def command_line(*words: str) -> str:
    """Single quotes mean the same to zsh and PowerShell, except for a quote inside them."""
    line = shlex.join(["wumpus", *words])
    return line.replace("'\"'\"'", "''") if sys.platform == "win32" else line


def script_arguments(letters: str, then_error: bool) -> list[str]:
    """What makes `wumpus run` play an episode again without its agent."""
    return ["--actions", letters] * bool(letters or not then_error) + ["--then-error"] * then_error


def warn(message: str) -> None:
    click.echo(f"Warning: {printable(message)}", err=True)


def warn_of_unplayed(given: list[Action], played: int) -> None:
    if played < len(given):
        warn(f"the game was over after {played} of the {len(given)} actions")
