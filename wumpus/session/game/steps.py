"""A game as a list of steps, each with the reasoning that it set off, to be walked both ways."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kb import Answer
from wumpus.agents.plan import Plan
from wumpus.episode.own_agent import Turn
from wumpus.episode.runner import Episode, Script, run_episode
from wumpus.episode.thoughts import Claim, Thought
from wumpus.world.actions import Action, Percept
from wumpus.world.game import Game
from wumpus.world.grid import Cell, Size

LEAST_EXTENT = 4  # cells shown, each way, of a cave whose size is hidden

_BEFORE, _AFTER = 0, 1  # in each of a step's changes


class Known(NamedTuple):
    """What is known of one cell."""

    felt: Percept | None = None  # None until it is visited
    ok: Answer | None = None  # None until it is asked about
    pit: bool = False  # proved
    wumpus: bool = False  # proved
    dead: bool = False  # that wumpus is proved dead

    @property
    def felt_only(self) -> "Known":
        """What was perceived there, without anything that logic has proved."""
        return Known(self.felt)


UNSEEN = Known()


@dataclass(frozen=True, slots=True, eq=False)
class GameStep:
    """An action, the game after it, and the reasoning that it set off."""

    number: int
    action: Action | None  # None at the start, and where an agent failed
    game: Game  # after the action
    player: str | None  # who chose it; None is the person at the keyboard
    plan: Plan | None
    index_in_plan: int  # how many actions of the plan came before this one
    thought: Thought
    last_told: int  # the latest step, up to this one, that told the base anything
    changes: Mapping[Cell, tuple[Known, Known]]  # before and after
    sentences: int  # in the base
    walls: Size  # the most that the cave can measure
    reach: Size  # the furthest column and row visited
    error: str | None = None  # why the agent failed, or which axioms contradict the evidence
    turn: Turn | None = None  # in which a user's own agent chose the action, or failed

    @property
    def extent(self) -> Size:
        """How much of the cave to show. While its size is hidden, only the visits decide that."""
        (width, height), (x, y) = self.walls, self.reach
        seen = min(width, max(LEAST_EXTENT, x + 1)), min(height, max(LEAST_EXTENT, y + 1))
        return self.game.rules.size or seen


def episode_of(steps: Sequence[GameStep]) -> Episode:
    start, script = steps[0].game, Script([s.action for s in steps if s.action], steps[-1].error)
    return run_episode(start.cave, script, start.rules)


class KnownMap:
    """What is known of each cell at one step. Moving to another step costs only the changes."""

    def __init__(self) -> None:
        self.number = -1
        self.cells: dict[Cell, Known] = {}
        self.open: dict[Claim, None] = {}
        self.touched: set[Cell] = set()  # changed cells; whoever redraws them clears it

    def at(self, cell: Cell) -> Known:
        return self.cells.get(cell, UNSEEN)

    def seek(self, steps: Sequence[GameStep], number: int) -> None:
        for step in steps[self.number + 1 : number + 1]:
            if step.changes:
                self._change(step, _AFTER, step.thought.closed, step.thought.opened)
        for step in reversed(steps[number + 1 : self.number + 1]):
            if step.changes:
                self._change(step, _BEFORE, step.thought.opened, step.thought.closed)
        self.number = number

    def _change(
        self, step: GameStep, side: int, drop: Sequence[Claim], add: Sequence[Claim]
    ) -> None:
        self.touched.update(step.changes)
        for cell, sides in step.changes.items():
            self.cells[cell] = sides[side]
            if sides[side] is UNSEEN:
                del self.cells[cell]
        for claim in drop:
            del self.open[claim]
        for claim in add:
            self.open[claim] = None
