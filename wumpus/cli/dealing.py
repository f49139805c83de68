"""The cave and the rules that the options describe."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from wumpus.cli.output.terminal import warn
from wumpus.errors import InputError
from wumpus.hosting.loading import agent_seed
from wumpus.world.actions import Action
from wumpus.world.cave import Cave
from wumpus.world.formats.cave_files import read_cave_file
from wumpus.world.grid import Size
from wumpus.world.rules import Rules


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


def warn_of_unplayed(given: list[Action], played: int) -> None:
    if played < len(given):
        warn(f"the game was over after {played} of the {len(given)} actions")
