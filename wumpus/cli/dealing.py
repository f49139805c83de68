"""The cave and the rules that the options describe."""

import secrets
from typing import Any, NamedTuple

from wumpus.cli.output.terminal import warn
from wumpus.errors import InputError
from wumpus.hosting.loading import agent_seed
from wumpus.world.actions import Action
from wumpus.world.cave import Cave
from wumpus.world.formats.cave_files import read_cave_file
from wumpus.world.formats.rules_files import load_rules
from wumpus.world.grid import Size
from wumpus.world.rules import Rules


class Deal(NamedTuple):
    """A cave, its rules, and where they came from."""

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
        return f"{self.cave.width}×{self.cave.height} cave, {source}, {self.rules.summary}{hidden}"


def deal(
    size: Size | None,
    pits: float | None,
    seed: int | None,
    cave: str | None,
    rules: str | None,
    **counts: int | None,
) -> Deal:
    """Deal a cave by the seed, or read it from a file. `counts` are as in `rules_for`."""
    seed = fresh_seed() if seed is None else seed
    typed = {"cave": cave, "size": size and f"{size[0]}x{size[1]}", "pits": pits, **counts}
    arguments = []
    for name, value in (typed | {"rules": rules, "seed": seed}).items():
        if value is not None:
            arguments += [f"--{name.replace('_', '-')}", str(value)]
    if cave is None:
        chosen = rules_for(rules, size, pits, **counts)
        return Deal(Cave.random(chosen, seed, size), chosen, seed, None, arguments)
    if size:
        raise InputError("give --cave or --size, not both: a cave file has its own size")
    file = read_cave_file(cave)
    for warning in file.warnings:
        warn(warning)
    for name, own in ("wumpuses", file.cave.wumpuses), ("golds", file.cave.golds):
        if counts.get(name) not in (None, len(own)):
            raise InputError(f"--{name} is {counts[name]}, but {cave} has {len(own):,}")
    chosen = rules_for(rules or file.rules_name, file.cave.size, pits, **counts).for_cave(file.cave)
    file.cave.check_against(chosen)
    return Deal(file.cave, chosen, seed, cave, arguments)


def rules_for(
    source: str | None, size: Size | None, pits: float | None, **counts: int | None
) -> Rules:
    """The rules of that name or .toml file, as the options change them.

    `counts` are `wumpuses`, `golds`, `arrows` and `pit_count`. None stands for not given.
    """
    changes: dict[str, Any] = {name: count for name, count in counts.items() if count is not None}
    if pits is not None:
        if "pit_count" in changes:
            raise InputError("give --pits or --pit-count, not both")
        changes |= {"pit_probability": pits, "pit_count": None}
    return load_rules(source or "classic", size, **changes)


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def warn_of_unplayed(given: list[Action], played: int) -> None:
    if played < len(given):
        warn(f"the game was over after {played} of the {len(given)} actions")
