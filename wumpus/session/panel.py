"""What the panel beside the board shows: its tab, and the question or the hint on show."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from wumpus.session.forms import Field
from wumpus.session.game.adviser import Later, Why
from wumpus.session.game.steps import GameStep
from wumpus.session.game.walkthrough import Method, Moment, Walkthrough
from wumpus.world.grid import Cell

SECONDS_PER_PROOF_LINE, MOST_PROOF_LINES = 0.8, 200
SECONDS_PER_WORKING_STEP = 1.4


class Tab(StrEnum):
    RULES = "Rules"
    REASONING = "Reasoning"
    WHY = "Why?"
    BASE = "Base"
    REVIEW = "Review"


@dataclass
class Question:
    """A question about a cell or a formula, whose proof or working is shown a line at a time."""

    about: Cell | str
    answer: Callable[[], Later[Why]]  # at the step on show
    work: Callable[[Method], Later[Walkthrough]]
    method: Method
    unfolded: float = 1  # lines
    by_hand: bool = False  # the user turns to each next line
    answered: bool = False

    @property
    def walkthrough(self) -> Later[Walkthrough]:
        """The working by the chosen method. A proof has none: its lines come with the answer."""
        return None if self.method is Method.PROOF else self.work(self.method)

    @property
    def moment(self) -> Moment | None:
        """The step of the working that is on show, if there is one."""
        steps = self.walkthrough
        if not isinstance(steps, Walkthrough):
            return None
        return steps.moments[self.lines_shown - 1]

    @property
    def lines(self) -> int:
        """How many lines there are to show."""
        if self.method is not Method.PROOF:
            steps = self.walkthrough
            return len(steps.moments) if isinstance(steps, Walkthrough) else 0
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

    def play_or_pause(self) -> None:
        """Stop unfolding, or go on. After the last line, start again."""
        self.by_hand = self.unfolding
        self.unfolded = 1 if self.lines_shown == self.lines else self.lines_shown

    def tick(self, seconds: float) -> Later[Why]:
        """Let that much time pass. Returns the answer, if it has only now arrived."""
        if self.unfolding:
            is_proof = self.method is Method.PROOF
            pace = SECONDS_PER_PROOF_LINE if is_proof else SECONDS_PER_WORKING_STEP
            self.unfolded += seconds / pace
        if self.answered:
            return None
        answer = self.answer()
        self.answered = answer is not None
        return answer


class Panel:
    """The open tab, and what the user has asked for in it."""

    def __init__(self) -> None:
        self.question: Question | None = None
        self.method = Method.PROOF  # for the next question
        self.question_box = Field("Ask", prompt="Ask any formula, such as  P22 | P31")
        self.open(Tab.REASONING)

    def open(self, tab: Tab) -> None:
        self.tab = tab
        self.scroll: float | None = None  # None keeps what is happening in view
        self.typing = False  # in the question box
        self.hinted: GameStep | None = None  # the step at which a hint was asked for

    def choose(self, method: Method) -> None:
        """Answer by that method from now on, starting from its first step."""
        self.open(Tab.WHY)
        self.method = method
        if question := self.question:
            question.method, question.unfolded, question.by_hand = method, 1, False

    def show_answer(self, question: Question) -> None:
        self.open(Tab.WHY)
        self.question = question
        self.question_box.text = question.about if isinstance(question.about, str) else ""
