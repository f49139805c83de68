"""All that is on the screen, and the things that can be done to it."""

from concurrent.futures import Future
from dataclasses import dataclass
from enum import StrEnum

from pygame import Surface

from kb import Answer
from wumpus.agents.plan import Plan
from wumpus.episode.thoughts import Claim
from wumpus.reasoning.odds import Risk
from wumpus.session import players
from wumpus.session.adviser import Adviser, Later, Why
from wumpus.session.background import Refused, Runner
from wumpus.session.playback import Phase, Playback
from wumpus.session.session import Player, Session, Setup, Sources
from wumpus.session.steps import UNSEEN, Step
from wumpus.view.camera import Camera
from wumpus.view.editor import Editor
from wumpus.view.forms import Dialog, Field
from wumpus.view.pen import Point
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell, Size, inside

FASTEST_WITH_ODDS = 8
SECONDS_PER_PROOF_LINE, MOST_PROOF_LINES = 0.8, 200


class Tab(StrEnum):
    REASONING = "Reasoning"
    WHY = "Why?"
    REVIEW = "Review"


@dataclass
class Question:
    about: Cell | str
    unfolded: float = 1  # lines of its proof
    unfolds: bool = True  # by itself
    answered: bool = False  # or refused


class State:
    def __init__(self, setup: Setup, sources: Sources, run: Runner) -> None:
        self.sources, self.run = sources, run
        self.blind = self.large_text = self.full_screen = self.closed = False
        self.shows_odds = True
        self.dialog: Dialog | None = None
        self.saved_cave = setup.cave  # the last to be dealt, opened or saved
        self.loading: tuple[Future[Setup], Dialog | None, Cave] | None = None
        self.put_aside: list[Session] = []  # unsaved games that others have replaced, latest last
        self.show(Session(setup, run))

    def show(self, session: Session) -> None:
        self.session, self.playback, self.adviser = session, Playback(session), Adviser(session)
        self.camera = Camera()
        self.editor: Editor | None = None
        self.truth = self.typing = self._was_over = False
        self.watching = session.unfinished  # a recording, or else the keys are in charge
        self.handed_over = False
        self.tab, self.notice = Tab.REASONING, ""
        self.scroll: float | None = None  # None keeps what is happening in view
        self.question: Question | None = None
        self.question_box = Field("Ask", prompt="Ask any formula, such as  P22 | P31")
        self.hinted: Step | None = None
        self._steering = False  # every step still to be shown is the person's own
        # These are left by one frame for the next, and for the mouse.
        self.extent: Size = (0, 0)
        self.lit: set[Cell] = set()
        self.scrolled = self.overflow = 0.0
        self.overview: tuple[object, Surface] | None = None
        if not self.watching:
            self.playback.play(brisk=True)

    @property
    def cave(self) -> Cave:
        return self.editor.cave if self.editor else self.session.setup.cave

    @property
    def cave_is_unsaved(self) -> bool:
        return self.cave != self.saved_cave

    @property
    def in_mid_game(self) -> bool:
        """Is it a person's move?"""
        return not (self.watching or self.session.steps[-1].game.outcome)

    @property
    def in_recording(self) -> bool:
        """Is there more of one to come? Unlike an agent's moves, it could not be made again."""
        more = self.playback.settled.number < self.session.last or self.session.unfinished
        return self.watching and not self.handed_over and more

    @property
    def length(self) -> int:
        """How many steps the game has, counting those of a recording that are not yet made."""
        replaying = self.watching and not (self.handed_over or self.session.steps[-1].game.outcome)
        return self.session.setup.length if replaying else self.session.last

    @property
    def over(self) -> bool:
        return bool(self.playback.settled.game.outcome)

    @property
    def revealed(self) -> bool:
        return self.truth or self.over or bool(self.editor)

    @property
    def proof_is_open(self) -> bool:
        return self.tab is Tab.WHY and bool(self.question) and not self.blind

    @property
    def proof_lines(self) -> int:
        """How many there are to unfold: none, unless a proof is on show."""
        why = self.why() if self.proof_is_open else None
        return min(len(why.lines), MOST_PROOF_LINES) if isinstance(why, Why) else 0

    @property
    def lines_shown(self) -> int:
        return int(min(self.question.unfolded, self.proof_lines)) if self.question else 0

    @property
    def selected(self) -> Cell | None:
        about = self.question.about if self.question and self.proof_is_open else None
        return about if isinstance(about, tuple) else None

    @property
    def moving(self) -> bool:
        unfolding = self.question and self.question.unfolds and self.lines_shown < self.proof_lines
        return not (self.editor or self.dialog) and (self.playback.moving or bool(unfolding))

    @property
    def _catching_up(self) -> bool:
        """Is the playback following the person's own moves?"""
        return self._steering and self.playback.brisk and self.playback.goal > self.session.last

    def cell_at(self, point: Point) -> Cell | None:
        grid = self.camera.grid
        cell = grid.cell(point)
        return cell if grid.area.collidepoint(point) and inside(cell, self.extent) else None

    def click_walks_to(self, cell: Cell) -> bool:
        """Does a click on the cell walk there? If not, it asks about the cell."""
        deadly = self.session.chart.cells.get(cell, UNSEEN).ok is Answer.REFUTED
        return self.blind or not (deadly or self.watching or self.over or self.tab is Tab.WHY)

    def odds(self, step: Step) -> dict[Cell, Risk]:
        racing = self.playback.playing and self.playback.speed > FASTEST_WITH_ODDS
        wanted = self.shows_odds and not self.blind and not (racing and self.playback.moving)
        odds = self.adviser.odds(step) if wanted else None
        return odds if isinstance(odds, dict) else {}

    def open_claims(self) -> list[Claim]:
        """The disjunctions as they stand in this phase of the step."""
        playback, claims = self.playback, list(self.session.chart.open)
        thought = playback.step.thought
        if thought.opened and not playback.through(Phase.OPEN):
            claims = [claim for claim in claims if claim not in thought.opened]
        return claims if playback.through(Phase.ASK) > 0.5 else [*claims, *thought.closed]

    def why(self) -> Later[Why]:
        question = self.question
        return self.adviser.why(self.playback.settled, question.about) if question else None

    def hinted_plan(self) -> Plan | None:
        hint = self.adviser.hint(self.hinted) if self.hinted else None
        return hint if isinstance(hint, Plan) else None

    def tick(self, seconds: float) -> None:
        playback = self.playback
        playback.show_reasoning(not self.blind)
        seconds *= not (self.editor or self.dialog)
        skipping = playback.to_the_end and self.tab is Tab.REASONING
        playback.tick(seconds)
        if self.session.remarks:
            self.notice = "; ".join(self.session.remarks)
            self.session.remarks.clear()
        if self.hinted is not playback.step or self.blind:
            self.hinted = None
        if self.over and not self._was_over and (skipping or playback.goal >= playback.number):
            self.open_tab(Tab.REVIEW)
        self._was_over = self.over
        if self.question and self.proof_is_open:
            self._follow(self.question, seconds)

    def _follow(self, question: Question, seconds: float) -> None:
        if not question.answered and (why := self.why()):
            question.answered = True
            # The box keeps the keys, or the S of a correction would shoot the arrow.
            self.typing |= isinstance(why, Refused) and not self.selected
        if question.unfolds and self.lines_shown < self.proof_lines:
            question.unfolded += seconds / SECONDS_PER_PROOF_LINE

    def move(self, player: Player) -> None:
        """Make a move by hand, from the step on show: whatever was to follow it is dropped."""
        if self.over:
            self.notice = "The game is over. Z takes a step back, and N deals a new cave."
        elif self.in_recording:
            self.notice = "Enter shows the next phase. A takes over, and drops the rest."
        else:
            if not self._catching_up:
                self.take_over()
            self.session.let(player)
            self.loading = None
            self.camera.follows = True
            self.open_tab(Tab.REASONING)

    def take_over(self) -> None:
        self._cut()
        self.watching = self.handed_over = False
        self._steering, self.loading = True, None
        self.playback.play(brisk=True)

    def hand_over(self) -> None:
        self._cut()
        self.watching = self.handed_over = True
        self._steering = False
        _, _, opener, name = self.sources
        self.session.let(players.agent(name, opener, self.session.setup.agent_seed))
        self.playback.play()
        self.open_tab(Tab.REASONING)

    def _cut(self) -> None:
        if self.playback.phase is Phase.PLAN:
            self.playback.step_back()
        if self.session.would_lose_game(self.playback.number):
            self.put_aside.append(self.session.copy())
            self.notice = "P brings back the game as it was."
        self.session.cut(self.playback.number)

    def hold(self) -> None:
        """Stop to look at something, once the move under way has been made."""
        playback = self.playback
        on_show = playback.number - (playback.phase is Phase.PLAN)
        playback.seek(self.session.last if self._catching_up else on_show)

    def open_tab(self, tab: Tab) -> None:
        self.tab, self.scroll, self.typing = tab, None, False

    def ask(self, about: Cell | str, lines_shown: float = 1) -> None:
        self.hold()
        self.open_tab(Tab.WHY)
        self.question = Question(about, lines_shown)
        self.question_box.text = about if isinstance(about, str) else ""
