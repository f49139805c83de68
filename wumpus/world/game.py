"""The simulator. A game is a value, and an action makes a new one."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.world.actions import CLIMB, FORWARD, GRAB, SHOOT, WAIT, Action, Percept
from wumpus.world.cave import Cave
from wumpus.world.grid import EAST, Cell, Heading, inside
from wumpus.world.moves import MOVES, first_hit, pose_after
from wumpus.world.rules import Rules

_percept = cache(Percept)  # there are only 32, and finding one is quicker than making it


class Outcome(StrEnum):
    """How a game ended."""

    GOLD = "gold"
    LEFT = "left"
    PIT = "pit"
    EATEN = "eaten"
    LIMIT = "limit"
    UNFINISHED = "unfinished"
    ERROR = "error"  # a user's own agent failed

    @property
    def deadly(self) -> bool:
        """Did the explorer die?"""
        return self in (Outcome.PIT, Outcome.EATEN)


class Game(NamedTuple):
    """One moment of a game: the cave, and all that the explorer has done to it."""

    cave: Cave
    rules: Rules
    percept: Percept
    actions_left: float
    cell: Cell
    heading: Heading
    arrows: int  # left to shoot
    grabbed: frozenset[Cell] = frozenset()  # where the golds in hand lay
    dead: frozenset[Cell] = frozenset()  # the wumpuses that were shot
    score: int = 0
    outcome: Outcome | None = None  # None while the game goes on

    @staticmethod
    def start(cave: Cave, rules: Rules) -> "Game":
        """The explorer stands at the entrance, facing east."""
        cave.check_against(rules)
        cell = cave.entrance
        percept = Percept(cave.smelly(cell), cave.breezy(cell), cell in cave.golds)
        return Game(cave, rules, percept, rules.action_limit(cave.size), cell, EAST, rules.arrows)

    @property
    def has_arrow(self) -> bool:
        return self.arrows > 0

    @property
    def has_gold(self) -> bool:
        return bool(self.grabbed)

    @property
    def wumpus_alive(self) -> bool:
        """Is any wumpus still alive?"""
        return len(self.dead) < len(self.cave.wumpuses)

    def letters(self, cell: Cell) -> str:
        """What the cell holds now: as `Cave.letters`, with w for a dead wumpus."""
        letters = self.cave.letters(cell)
        if cell in self.grabbed:
            letters = letters.replace("G", "")
        return letters.replace("W", "w") if cell in self.dead else letters

    def after(self, action: Action) -> "Game":
        """The game once the action is taken."""
        cave, rules, percept, left, cell, heading, arrows, grabbed, dead, score, outcome = self
        if outcome:
            raise InputError(f"the game is over: its outcome is {outcome}")
        stench, breeze = percept.stench, percept.breeze
        bump = scream = False
        score, left = score - rules.action_cost, left - 1

        if action in MOVES:
            target, heading = pose_after((cell, heading), action)
            bump = action == FORWARD and not inside(target, cave.size)
            if action == FORWARD and not bump:
                cell, stench, breeze = target, cave.smelly(target), cave.breezy(target)
                if cell in cave.pits or (cell in cave.wumpuses and cell not in dead):
                    score -= rules.death_cost
                    outcome = Outcome.PIT if cell in cave.pits else Outcome.EATEN
        elif action == GRAB:
            if percept.glitter:
                grabbed |= {cell}
        elif action == SHOOT:
            if arrows:
                arrows, score = arrows - 1, score - rules.arrow_cost
                if hit := first_hit((cell, heading), cave.wumpuses - dead):
                    scream, dead = True, dead | {hit}
        elif action == CLIMB:
            if cell == cave.entrance:
                score += rules.gold_reward * len(grabbed)
                outcome = Outcome.GOLD if grabbed else Outcome.LEFT
        elif action != WAIT:
            raise InputError(f"{action!r} is not an Action")

        if not outcome and (left <= 0 or (rules.min_score is not None and score < rules.min_score)):
            outcome = Outcome.LIMIT
        percept = _percept(stench, breeze, cell in cave.golds and cell not in grabbed, bump, scream)
        return Game(
            cave, rules, percept, left, cell, heading, arrows, grabbed, dead, score, outcome
        )
