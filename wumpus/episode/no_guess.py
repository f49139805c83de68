"""Caves that logic alone wins.

Dealing whole caves until `logic` wins one would take hours on a large cave. Instead each gold is
put in the n-th cell that `logic` explores, for a random n, and a deal fails if it gets stuck
sooner. Every winnable cave keeps its relative chance, and a failure costs only the cells it saw.
"""

from collections.abc import Iterator, Set
from dataclasses import replace
from random import Random

from wumpus.agents.logic import LogicAgent
from wumpus.episode.runner import play
from wumpus.errors import InputError
from wumpus.world.cave import Cave, Chance, place, sample
from wumpus.world.game import Game, Outcome
from wumpus.world.grid import Cell, Size, cells, check_size, inside, room_in
from wumpus.world.rules import Layout, Rules

DEEPEST = 400  # the gold is among the first so many cells explored: further, it is not worth much
MOST_ACTIONS = 30_000  # played in search of one cave


def no_guess_cave(rules: Rules, seed: int, size: Size | None = None) -> Cave:
    """As `Cave.random`, but the `logic` agent climbs out of it with all the gold."""
    if size:
        check_size(*size)
        rules = rules.with_size(size)
    if not 0 < rules.golds <= DEEPEST:
        raise InputError(f"a no-guess cave has from 1 to {DEEPEST} golds, not {rules.golds:,}")
    # While a cave is tried out, logic does not turn back for lack of time: the way home would
    # draw more pits, and so change which cave the seed deals.
    no_limits = replace(rules, max_actions=None, min_score=None)
    random, tried, played = Random(seed), 0, 0
    layouts = [rules.layout(size)] if size else rules.layouts
    while played < MOST_ACTIONS:
        [layout] = random.choices(layouts, [layout.weight for layout in layouts])
        trial = _LazyCave(layout, rules, random.random)
        deepest = min(trial.width * trial.height - 1, DEEPEST)
        depths = [1 + index for index in sample(deepest, rules.golds, random.random)]
        explored, actions = _explore(Game.start(trial, rules), no_limits, max(depths))
        tried, played = tried + 1, played + actions
        if len(explored) > max(depths):
            trial.put_golds([explored[depth] for depth in depths])
            if _wins(Game.start(trial, rules), LogicAgent(no_limits)):
                cave = Cave(**vars(trial))
                if _wins(Game.start(cave, rules), LogicAgent(rules)):
                    return cave
    if rules.pit_count is not None or rules.wumpuses > 1:
        cause = "with so many pits and wumpuses, no-guess caves are too rare"
    elif rules.pit_probability:
        cause = f"with a pit probability of {rules.pit_probability:g}, no-guess caves are too rare"
        cause += "; lower it"
    else:
        cause = "no-guess caves are too rare at this size"
    raise InputError(
        f"logic won none of {tried:,} caves, "
        f"and the search stops at {MOST_ACTIONS:,} actions: {cause}"
    )


def _explore(start: Game, rules: Rules, most: int) -> tuple[list[Cell], int]:
    """The entrance and up to so many cells in the order explored, and the actions that it took."""
    if start.percept.breeze or (start.percept.stench and not rules.arrows):
        return [start.cell], 1  # logic would climb out at once, and making the agent takes time
    visited, actions = {start.cell: None}, 0  # a dict keeps the order
    for _, game in play(start, LogicAgent(rules)):
        visited[game.cell], actions = None, actions + 1
        if len(visited) > most:
            break
    return list(visited), actions


def _wins(start: Game, agent: LogicAgent) -> bool:
    """Is all the gold carried out? The way home may be too long for the rules."""
    return any(
        game.outcome == Outcome.GOLD and game.grabbed == start.cave.golds
        for _, game in play(start, agent)
    )


class _LazyCave(Cave):
    """A cave with no gold yet, whose pits are dealt as they are asked about."""

    def __init__(self, layout: Layout, rules: Rules, chance: Chance) -> None:
        wumpuses = place(rules.wumpuses, layout.size, rules.entrance, chance)
        super().__init__(*layout.size, wumpuses=wumpuses, entrance=rules.entrance)
        vars(self).update(pits=_LazyPits(layout.pit_area, rules, chance))

    def put_golds(self, golds: list[Cell]) -> None:
        vars(self).update(golds=frozenset(golds))

    def check_against(self, rules: Rules) -> None:
        """It fits the rules by which it is dealt, and a check would deal all its pits."""


class _LazyPits(Set[Cell]):
    """Whether a cell holds a pit is drawn when someone first asks."""

    def __init__(self, area: Size, rules: Rules, chance: Chance) -> None:
        self.area, self.rules, self.chance = area, rules, chance
        self.drawn = {rules.entrance: False}
        self.cells_left = room_in(area, rules.entrance)
        self.found = 0

    def __contains__(self, cell: Cell) -> bool:  # type: ignore[override]
        if cell not in self.drawn:
            self.drawn[cell] = inside(cell, self.area) and self._draw()
        return self.drawn[cell]

    def __iter__(self) -> Iterator[Cell]:
        return filter(self.__contains__, cells(self.area))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _draw(self) -> bool:
        if self.rules.pit_count is None:
            return self.chance() < self.rules.pit_probability
        pit = self.chance() < (self.rules.pit_count - self.found) / self.cells_left
        self.cells_left -= 1
        if pit:
            self.found += 1
        return pit
