"""Practice: one puzzle after another, level by level, each marked by the student and checked."""

import secrets
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from wumpus.errors import InputError
from wumpus.exercises.puzzles.dealing import deal_puzzles
from wumpus.exercises.puzzles.marking import Reason, reason_for, wrong_marks
from wumpus.exercises.puzzles.puzzle import LEVELS, Puzzle, Verdict
from wumpus.wording import counted
from wumpus.world.grid import Cell

_NEXT = dict(pairwise([None, *Verdict]))  # the mark that follows each, starting from none


class Marks(dict[Cell, Verdict]):
    """A student's marks on cells: answers to a puzzle, or pencil notes in a blind game."""

    def cycle(self, cell: Cell) -> None:
        """Give the cell the next mark. After the last one, it has none again."""
        if mark := _NEXT.get(self.get(cell)):
            self[cell] = mark
        else:
            del self[cell]


class Attempt:
    """One puzzle, with the student's answers to it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.marks = Marks()
        self.gamble: Cell | None = None  # at level 4, the cell picked in place of any marks
        self.checked = False
        self.selected: Cell | None = None  # once checked, the cell whose reason is on show
        self.reason: Reason | None = None

    @property
    def cells(self) -> list[Cell]:
        """The cells that are asked about."""
        return [question.cell for question in self.puzzle.questions]

    @property
    def mistakes(self) -> list[Cell]:
        """The cells that are marked wrongly or, at level 4, picked wrongly."""
        if self.puzzle.safest:
            return [self.gamble] if self.gamble and self.gamble != self.puzzle.safest else []
        return [question.cell for question in wrong_marks(self.puzzle, self.marks)]

    def click(self, cell: Cell) -> None:
        """Answer the question about the cell or, once checked, show the reason for its answer."""
        question = self.puzzle.question(cell)
        if not question:
            raise InputError("only the cells beside the visited ones are asked about.")
        if self.checked:
            self.selected = cell
            self.reason = reason_for(self.puzzle, question, self.marks.get(cell))
        elif self.puzzle.safest:
            self.gamble = cell
        else:
            self.marks.cycle(cell)

    def mark(self, cell: Cell, verdict: Verdict) -> None:
        self.marks[cell] = verdict

    def check(self) -> None:
        """Mark the answers, and show the reason for the first mistake, if there is one."""
        if self.puzzle.safest and not self.gamble:
            raise InputError("first click the cell that you would step into.")
        unmarked = [cell for cell in self.cells if cell not in self.marks]
        if unmarked and not self.puzzle.safest:
            raise InputError(
                f"first mark every cell with a ?: {counted(len(unmarked), 'cell')} to go."
            )
        self.checked = True
        if self.mistakes:
            self.click(self.mistakes[0])


class Practice:
    """The puzzle in hand at each level, and how many the student has solved."""

    def __init__(self, seed: int | None = None) -> None:
        seed = secrets.randbits(52) if seed is None else seed
        self.level = min(LEVELS)
        self.solved = Counter[int]()  # by level
        self._puzzles: dict[int, Iterator[Puzzle]] = {n: deal_puzzles(n, seed) for n in LEVELS}
        self._attempts: dict[int, Attempt] = {}

    @property
    def attempt(self) -> Attempt:
        """The puzzle on show, which is dealt when it is first looked at."""
        if self.level not in self._attempts:
            self._attempts[self.level] = Attempt(next(self._puzzles[self.level]))
        return self._attempts[self.level]

    def choose_level(self, level: int) -> None:
        """Show that level's puzzle, which is a new one if the last has been checked."""
        self.level = level
        if self.attempt.checked:
            self.another()

    def another(self) -> None:
        """Put the puzzle away, for another of the same level."""
        self._attempts.pop(self.level, None)

    def go_on(self) -> None:
        """Check the answers or, if they have been checked, deal the next puzzle."""
        if self.attempt.checked:
            self.another()
            return
        self.attempt.check()
        if not self.attempt.mistakes:
            self.solved[self.level] += 1
