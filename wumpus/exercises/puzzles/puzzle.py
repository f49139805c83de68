"""What a puzzle is: its questions, their answers and its level."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from kb import Answer, Formula, all_of, symbol
from wumpus.reasoning.odds import Risk
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import Action, Percept
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell, Pose

# What the hardest question of a puzzle needs.
LEVELS = {
    1: "the percepts of one visited cell",
    2: "the percepts of two cells together",
    3: "“exactly one wumpus”, or the percepts of three cells or more",
    4: "the exact odds",
}


class Verdict(StrEnum):
    """What is proved about a cell. A student's mark is one of these too."""

    SAFE = "safe"
    PIT = "pit"
    WUMPUS = "wumpus"
    BOTH = "pit and wumpus"
    UNKNOWN = "cannot tell"

    def claims(self, cell: Cell) -> list[Formula]:
        """The symbols that this verdict on the cell says are proved."""
        here = symbols(cell)
        names = {
            Verdict.SAFE: [here.ok],
            Verdict.PIT: [here.pit],
            Verdict.WUMPUS: [here.wumpus],
            Verdict.BOTH: [here.pit, here.wumpus],
            Verdict.UNKNOWN: [],
        }
        return [symbol(name) for name in names[self]]


class Question(NamedTuple):
    """One cell of the frontier, with the right answer."""

    cell: Cell
    verdict: Verdict
    level: int = 1
    clues: tuple[Cell, ...] = ()  # at levels 1 and 2, the visited cells whose percepts prove it

    @property
    def query(self) -> Formula:
        """What is proved or, if one cannot tell, that the cell is safe."""
        return all_of(*(self.verdict.claims(self.cell) or Verdict.SAFE.claims(self.cell)))

    @property
    def answer(self) -> Answer:
        """What the knowledge base says to the query."""
        return Answer.UNKNOWN if self.verdict is Verdict.UNKNOWN else Answer.ENTAILED


@dataclass(frozen=True)
class Puzzle:
    """A cave, a safe walk in it, and the questions about its frontier, in reading order."""

    cave: Cave
    actions: tuple[Action, ...]
    visited: Mapping[Cell, Percept]  # with `pose`, all that the student may see
    pose: Pose
    questions: tuple[Question, ...]
    risks: Mapping[Cell, Risk]  # of each cell asked about, but only if none of them is safe

    @property
    def safest(self) -> Cell | None:
        """The least bad gamble, if no cell is safe and one is less deadly than every other."""
        least = min((risk.either for risk in self.risks.values()), default=1)
        best = [cell for cell, risk in self.risks.items() if risk.either < least + 1e-9]
        return best[0] if len(best) == 1 and least < 1 else None

    @property
    def level(self) -> int:
        """The level of its hardest question."""
        if self.safest:
            return 4
        return max((question.level for question in self.questions), default=1)

    def question(self, cell: Cell) -> Question | None:
        """The question about the cell, if it is on the frontier."""
        return next((question for question in self.questions if question.cell == cell), None)
