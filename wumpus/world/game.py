"""The simulator. A game is a value, and an action makes a new one."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.world.actions import (
    CLIMB,
    FORWARD,
    GRAB,
    SHOOT,
    TURN_LEFT,
    TURN_RIGHT,
    WAIT,
    Action,
    Percept,
)
from wumpus.world.cave import Cave
from wumpus.world.grid import EAST, ENTRANCE, LEFT_OF, RIGHT_OF, Cell, Heading, ahead, inside
from wumpus.world.moves import in_line
from wumpus.world.rules import ACTION_COST, DEATH_COST, GOLD_REWARD, Rules

_percept = cache(Percept)  # there are only 32


class Outcome(StrEnum):
    GOLD = "gold"
    LEFT = "left"
    PIT = "pit"
    EATEN = "eaten"
    LIMIT = "limit"
    UNFINISHED = "unfinished"
    ERROR = "error"  # a user's own agent failed

    @property
    def deadly(self) -> bool:
        return self in (Outcome.PIT, Outcome.EATEN)


class Game(NamedTuple):
    cave: Cave
    rules: Rules
    percept: Percept
    actions_left: float
    cell: Cell = ENTRANCE
    heading: Heading = EAST
    has_arrow: bool = True
    has_gold: bool = False
    wumpus_alive: bool = True
    score: int = 0
    outcome: Outcome | None = None  # None while the game goes on

    @staticmethod
    def start(cave: Cave, rules: Rules) -> "Game":
        cave.check_against(rules)
        percept = Percept(cave.smelly(ENTRANCE), cave.breezy(ENTRANCE), cave.gold == ENTRANCE)
        return Game(cave, rules, percept, rules.action_limit(cave.size))

    def after(self, action: Action) -> "Game":
        cave, rules, percept, left, cell, heading, arrow, gold, alive, score, outcome = self
        if outcome:
            raise InputError(f"the game is over: its outcome is {outcome}")
        stench, breeze = percept.stench, percept.breeze
        bump = scream = False
        score, left = score - ACTION_COST, left - 1

        if action == FORWARD:
            bump = not inside(target := ahead(cell, heading), cave.size)
            if not bump:
                cell, stench, breeze = target, cave.smelly(target), cave.breezy(target)
            if cell in cave.pits or (alive and cell == cave.wumpus):
                score -= DEATH_COST
                outcome = Outcome.PIT if cell in cave.pits else Outcome.EATEN
        elif action == TURN_LEFT:
            heading = LEFT_OF[heading]
        elif action == TURN_RIGHT:
            heading = RIGHT_OF[heading]
        elif action == GRAB:
            gold = gold or cell == cave.gold
        elif action == SHOOT:
            if arrow:
                scream = cave.wumpus is not None and in_line((cell, heading), cave.wumpus)
                arrow, alive, score = False, not scream, score - rules.arrow_cost
        elif action == CLIMB:
            if cell == ENTRANCE:
                score += GOLD_REWARD * gold
                outcome = Outcome.GOLD if gold else Outcome.LEFT
        elif action != WAIT:
            raise InputError(f"{action!r} is not an Action")

        if not outcome and (left <= 0 or (rules.min_score is not None and score < rules.min_score)):
            outcome = Outcome.LIMIT
        percept = _percept(stench, breeze, cell == cave.gold and not gold, bump, scream)
        return Game(cave, rules, percept, left, cell, heading, arrow, gold, alive, score, outcome)
