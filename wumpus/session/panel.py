"""What the panel beside the board shows: its tab, and the question or the hint on show."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from wumpus.session.dialogs.forms import Field
from wumpus.session.game.adviser import Later, Why
from wumpus.session.game.steps import GameStep
from wumpus.world.grid import Cell

SECONDS_PER_PROOF_LINE, MOST_PROOF_LINES = 0.8, 200


class Tab(StrEnum):
    RULES = "Rules"
    REASONING = "Reasoning"
    WHY = "Why?"
    REVIEW = "Review"


@dataclass
class Question:
    """A question about a cell or a formula, whose proof is shown a line at a time."""

    about: Cell | str
    answer: Callable[[], Later[Why]]  # at the step on show
    unfolded: float = 1  # lines
    by_hand: bool = False  # the user turns to each next line
    answered: bool = False

    @property
    def lines(self) -> int:
        """How many lines there are to show."""
        why = self.answer()
        return min(len(why.lines), MOST_PROOF_LINES) if isinstance(why, Why) else 0

    @property
    def lines_shown(self) -> int:
        return int(min(self.unfolded, self.lines))

    @property
    def unfolding(self) -> bool:
        return not self.by_hand and self.lines_shown < self.lines

    def unfold(self, lines: int) -> None:
        """Show that many more lines, or fewer, and from now on wait for the user."""
        self.unfolded, self.by_hand = max(1, self.lines_shown + lines), True

    def tick(self, seconds: float) -> Later[Why]:
        """Let that much time pass. Returns the answer, if it has only now arrived."""
        if self.unfolding:
            self.unfolded += seconds / SECONDS_PER_PROOF_LINE
        arrived = None if self.answered else self.answer()
        self.answered |= arrived is not None
        return arrived


class Panel:
    """The open tab, and what the user has asked for in it."""

    def __init__(self) -> None:
        self.question: Question | None = None
        self.question_box = Field("Ask", prompt="Ask any formula, such as  P22 | P31")
        self.hinted: GameStep | None = None  # the step at which a hint was asked for
        self.open(Tab.REASONING)

    def open(self, tab: Tab) -> None:
        self.tab = tab
        self.scroll: float | None = None  # None keeps what is happening in view
        self.typing = False  # in the question box

    def show_answer(self, question: Question) -> None:
        self.open(Tab.WHY)
        self.question = question
        self.question_box.text = question.about if isinstance(question.about, str) else ""
