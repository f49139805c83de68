"""The marks that a student puts on cells: answers to a puzzle, or pencil notes in a blind game."""

from itertools import pairwise

from wumpus.exercises.puzzles.puzzle import Verdict
from wumpus.world.grid import Cell

_NEXT = dict(pairwise([None, *Verdict]))  # the mark that follows each, starting from none


class Marks(dict[Cell, Verdict]):
    """The mark on each cell that has one."""

    def cycle(self, cell: Cell) -> None:
        """Give the cell the next mark. After the last one, it has none again."""
        if mark := _NEXT.get(self.get(cell)):
            self[cell] = mark
        else:
            del self[cell]
