"""Caves that logic alone wins.

Dealing whole caves until `logic` wins one would take hours on a large cave. Instead the gold is
promised to the n-th cell that `logic` explores, for a random n, and a deal fails if it gets stuck
sooner. Every winnable cave keeps its relative chance, and a failure costs only the cells it saw.
"""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from random import Random

from wumpus.agents.logic import LogicAgent
from wumpus.episode.runner import play, run_episode
from wumpus.errors import InputError
from wumpus.world.cave import Cave
from wumpus.world.game import Game, Outcome
from wumpus.world.grid import ENTRANCE, Cell, Size, cells, inside
from wumpus.world.rules import Rules, check_size

DEEPEST = 400  # the gold is among the first so many cells explored: further, it is not worth much
MOST_ACTIONS = 30_000  # played in search of one cave


def no_guess_cave(rules: Rules, seed: int, size: Size | None = None) -> Cave:
    """As `Cave.random`, but the `logic` agent climbs out of it with the gold."""
    if size:
        check_size(*size)
        rules = rules.with_size(size)
    random, tried, played = Random(seed), 0, 0
    layouts = [rules.layout(size)] if size else rules.layouts
    while played < MOST_ACTIONS:
        ((width, height), pit_area, _), *_ = random.choices(layouts, [w for *_, w in layouts])
        places = width * height - 1
        row, column = divmod(1 + int(random.random() * places), width)
        pits = _PitsOnDemand(pit_area, rules.pit_probability, random.random)
        draft = _Draft(width, height, pits, (column + 1, row + 1) if rules.has_wumpus else None)
        gold, actions = _explored(1 + int(random.random() * min(places, DEEPEST)), draft, rules)
        tried, played = tried + 1, played + actions
        if gold:
            episode = run_episode(replace(draft, gold=gold), LogicAgent(rules), rules)
            if episode.outcome == Outcome.GOLD:  # or else the way home was too long for the rules
                return Cave(width, height, pits, draft.wumpus, gold)
    raise InputError(
        f"logic won none of {tried:,} caves, and the search stops at {MOST_ACTIONS:,} actions: "
        f"with a pit probability of {rules.pit_probability:g}, no-guess caves are too rare"
        + ("; lower it" if rules.pit_probability else " at this size")
    )


def _explored(nth: int, cave: Cave, rules: Rules) -> tuple[Cell | None, int]:
    """The n-th cell that logic explores, if it gets that far, and the actions that it took."""
    visited, actions = {ENTRANCE}, 0
    for actions, (_, game) in enumerate(play(Game.start(cave, rules), LogicAgent(rules)), 1):
        visited.add(game.cell)
        if len(visited) > nth:
            return game.cell, actions
    return None, actions


class _Draft(Cave):
    """A cave that is never checked, because that would deal all its pits."""

    def __post_init__(self) -> None:
        pass

    def check_against(self, rules: Rules) -> None:
        pass


class _PitsOnDemand(Set[Cell]):
    """Whether a cell holds a pit is drawn when someone first asks."""

    def __init__(self, area: Size, probability: float, chance: Callable[[], float]) -> None:
        self.area, self.probability, self.chance = area, probability, chance
        self.drawn = {ENTRANCE: False}

    def __contains__(self, cell: Cell) -> bool:  # type: ignore[override]
        if cell not in self.drawn:
            self.drawn[cell] = inside(cell, self.area) and self.chance() < self.probability
        return self.drawn[cell]

    def __iter__(self) -> Iterator[Cell]:
        return filter(self.__contains__, cells(self.area))

    def __len__(self) -> int:
        return sum(1 for _ in self)
