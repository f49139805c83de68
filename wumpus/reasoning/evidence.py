"""Evidence: what the explorer has perceived and survived, as sentences. It assumes no axiom."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from kb import Schema, Sentence, any_of, symbol
from wumpus.reasoning.vocabulary import ALIVE, symbols
from wumpus.world.actions import Percept
from wumpus.world.grid import Cell, Pose, Size
from wumpus.world.moves import line_of_fire

P, W, B, S, Alive = map(symbol, ["P", "W", "B", "S", ALIVE])

BREEZE = {True: Schema(B, "a breeze at ({},{})"), False: Schema(~B, "no breeze at ({},{})")}
STENCH = {True: Schema(S, "a stench at ({},{})"), False: Schema(~S, "no stench at ({},{})")}
SURVIVED = Schema(~P & ~W, "stood safely at ({},{})")
DID_NOT_FALL = Schema(~P, "did not fall at ({},{})")
MISSED = Schema(~W, "the arrow flew through ({},{}) with no scream")

SCREAM = Sentence.of(~Alive, "the scream")
NEVER_ALIVE = Sentence.of(~Alive, "this cave has no wumpus")
STILL_ALIVE = Sentence.of(Alive, "no scream so far")


class Shot(NamedTuple):
    """An arrow that was shot."""

    pose: Pose
    scream: bool
    visited: int  # how many cells had been visited by then


class Evidence:
    """Puts percepts into sentences, for one wumpus. What they say depends on the shots so far."""

    def __init__(self, wumpuses: int, shots: tuple[Shot, ...] = ()) -> None:
        self.wumpuses, self.shots = wumpuses, shots
        self.living = wumpuses - sum(shot.scream for shot in shots)

    def after(self, shot: Shot) -> Self:
        """The evidence once one more arrow has been shot."""
        return type(self)(self.wumpuses, (*self.shots, shot))

    def at_start(self) -> list[Sentence]:
        """What the rules say before any percept."""
        return [] if self.wumpuses else [NEVER_ALIVE]

    def of_visit(self, cell: Cell, percept: Percept) -> list[Sentence]:
        """What the explorer learns by standing in a cell."""
        here = symbols(cell)
        return [
            self.of_surviving(cell),
            Sentence(BREEZE[percept.breeze], (here.breeze,), cell),
            Sentence(STENCH[percept.stench], (here.stench,), cell),
        ]

    def of_surviving(self, cell: Cell) -> Sentence:
        """The cell has no pit, and no wumpus unless that is dead."""
        here = symbols(cell)
        if self.living:
            return Sentence(SURVIVED, (here.pit, here.wumpus), cell)
        return DID_NOT_FALL((here.pit,), cell)

    def hits(self, cell: Cell) -> list[str]:
        """The symbols that say that an arrow killed in the cell. One wumpus needs none."""
        return []

    def of_last_shot(self, size: Size) -> list[Sentence]:
        """A scream says that a wumpus was somewhere in the line, and a miss that none was."""
        shot = self.shots[-1]
        line = line_of_fire(shot.pose, size)
        if shot.scream:
            somewhere = any_of(*(symbol(symbols(cell).wumpus) for cell in line))
            return [SCREAM, Sentence.of(somewhere, "the arrow hit a wumpus")]
        return [MISSED((symbols(cell).wumpus,), cell) for cell in line] if self.living else []

    def supposed(self, cells: Iterable[Cell]) -> list[Sentence]:
        """What is true now of the wumpus, but may not stay so, for a question about the cells.

        A base only grows, so this is given with each question and never told.
        """
        return [STILL_ALIVE] if self.living else []
