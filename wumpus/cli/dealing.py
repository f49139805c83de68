"""The cave and the rules that the options describe."""

import secrets
from functools import partial
from typing import NamedTuple

from wumpus.cli.output.terminal import warn
from wumpus.episode.no_guess import no_guess_cave
from wumpus.errors import InputError
from wumpus.exercises.puzzles.first_cave import FRESH_SEEDS, good_seed
from wumpus.hosting.loading import agent_seed
from wumpus.world.actions import Action
from wumpus.world.cave import Cave
from wumpus.world.formats.cave_files import read_cave_file
from wumpus.world.formats.rules_files import rules_for, rules_for_cave
from wumpus.world.grid import Size
from wumpus.world.rules import Rules

CHOSEN = "The cave was chosen as one that logic wins, after some real reasoning."


class Deal(NamedTuple):
    """A cave, its rules, and where they came from."""

    cave: Cave
    rules: Rules
    seed: int
    file: str | None
    arguments: list[str]  # that choose this cave again
    no_guess: bool = False
    chosen: bool = False  # the seed, because logic wins its cave after some real reasoning

    @property
    def agent_seed(self) -> int:
        return agent_seed(self.seed)

    @property
    def seed_in_words(self) -> str:
        return f"seed {self.seed}, no-guess" if self.no_guess else f"seed {self.seed}"

    def __str__(self) -> str:
        source = f"from {self.file}" if self.file else self.seed_in_words
        hidden = "" if self.rules.size else " (size hidden)"
        return f"{self.cave.width}×{self.cave.height} cave, {source}, {self.rules.summary}{hidden}"


def deal(
    size: Size | None,
    pits: float | None,
    seed: int | None,
    cave: str | None,
    rules: str | None,
    no_guess: bool = False,
    first_run: bool = False,
    **counts: int | None,
) -> Deal:
    """Deal a cave by the seed, or read it from a file. `counts` are as in `rules_for`.

    A fresh seed is chosen to deal a cave that is worth watching, if the cave is to be `no_guess`,
    or if this may be someone's `first_run` and no option is about the cave.
    """
    typed = {"cave": cave, "size": size and f"{size[0]}x{size[1]}", "pits": pits, **counts}
    arguments = ["--no-guess"] if no_guess else []
    for name, value in (typed | {"rules": rules}).items():
        if value is not None:
            arguments += [f"--{name.replace('_', '-')}", str(value)]
    if cave is None:
        played = rules_for(rules, size, pits, **counts)
        dealer = partial(no_guess_cave if no_guess else Cave.random, played, size=size)
        chosen = False
        if seed is None and (no_guess or (first_run and not arguments)):
            seed = good_seed(played, dealer)
            chosen = seed is not None
        seed = fresh_seed() if seed is None else seed
        arguments += ["--seed", str(seed)]
        return Deal(dealer(seed), played, seed, None, arguments, no_guess, chosen)
    seed = fresh_seed() if seed is None else seed
    arguments += ["--seed", str(seed)]
    if no_guess:
        raise InputError("give --cave or --no-guess, not both")
    if size:
        raise InputError("give --cave or --size, not both: a cave file has its own size")
    file = read_cave_file(cave)
    for warning in file.warnings:
        warn(warning)
    played = rules_for_cave(file.cave, cave, rules or file.rules_name, pits, **counts)
    return Deal(file.cave, played, seed, cave, arguments)


def fresh_seed() -> int:
    return secrets.randbelow(FRESH_SEEDS)


def warn_of_unplayed(given: list[Action], played: int) -> None:
    if played < len(given):
        warn(f"the game was over after {played} of the {len(given)} actions")
