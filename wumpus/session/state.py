"""The window's model: all that is on the screen, with nothing about how it is drawn."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from kb import Answer
from wumpus.agents.plan import Plan
from wumpus.errors import InputError
from wumpus.reasoning.odds import Risk
from wumpus.session.background import Refused, Runner
from wumpus.session.browser import Browser
from wumpus.session.camera import Camera
from wumpus.session.editor import Editor
from wumpus.session.forms import Dialog
from wumpus.session.game import players
from wumpus.session.game.adviser import Adviser
from wumpus.session.game.playback import Playback
from wumpus.session.game.recorder import Player
from wumpus.session.game.session import Session
from wumpus.session.game.setup import Setup, Sources
from wumpus.session.game.steps import GameStep
from wumpus.session.game.turns import Turns
from wumpus.session.panel import Panel, Question, Tab
from wumpus.session.practice import Marks, Practice
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell, Size

FASTEST_WITH_ODDS = 8  # times the usual speed


@dataclass
class Options:
    """What the user has switched on or off."""

    odds: bool = True
    truth: bool = False
    blind: bool = False
    large_text: bool = False
    light: bool = False  # the theme for projectors and print
    full_screen: bool = False


class Loading(NamedTuple):
    """A game that is being dealt or read, and what was on show when it was asked for."""

    session: Future[Session]
    dialog: Dialog | None
    cave: Cave


@dataclass
class Files:
    """What is needed to open a game without losing another."""

    saved_cave: Cave  # the last one that was dealt, opened or saved
    put_aside: list[Session] = field(default_factory=list)  # unsaved games, the latest last
    loading: Loading | None = None


class State:
    """One window: the game on show, the panel beside it, and any dialog in front of them."""

    def __init__(self, setup: Setup, sources: Sources, run: Runner) -> None:
        self.sources, self.run = sources, run
        self.options = Options()
        self.files = Files(setup.cave)
        self.dialog: Dialog | None = None
        self.closed = False
        self.practice = Practice()
        self.show(Session(setup, run))

    def show(self, session: Session) -> None:
        """Put that game on show, from its start."""
        self.session, self.playback, self.adviser = session, Playback(session), Adviser(session)
        self.turns = Turns(self.playback, self.files.put_aside.append)
        self.panel, self.camera = Panel(), Camera()
        self.browser = Browser(lambda *where: self.adviser.listing(self.playback.settled, *where))
        self.editor: Editor | None = None
        self.notice = ""
        self.aiming = False  # the next click picks the way to shoot
        self.practising = False  # a puzzle is on show, and the game waits
        self.notes = Marks()  # in pencil, for a blind game
        self.holds_pencil = False  # a click then makes a note, and does not walk
        self.options.truth = False

    @property
    def cave(self) -> Cave:
        return self.editor.cave if self.editor else self.session.setup.cave

    @property
    def cave_is_unsaved(self) -> bool:
        return self.cave != self.files.saved_cave

    @property
    def revealed(self) -> bool:
        """Is the whole truth of the cave on show?"""
        return self.options.truth or self.playback.over or bool(self.editor)

    @property
    def extent(self) -> Size:
        """The columns and the rows that the board has."""
        if self.practising:
            return self.practice.attempt.puzzle.cave.size
        return self.cave.size if self.revealed else self.playback.settled.extent

    @property
    def question(self) -> Question | None:
        """The question whose answer is on show, if there is one."""
        return self.panel.question if self.panel.tab is Tab.WHY and not self.options.blind else None

    @property
    def browsing(self) -> bool:
        """Is the list of the knowledge base on show?"""
        return self.panel.tab is Tab.BASE and not self.options.blind

    @property
    def selected(self) -> Cell | None:
        """The cell whose answer or whose sentences are on show, if there is one."""
        if self.browsing:
            return self.browser.cell
        about = self.question.about if self.question else None
        return about if isinstance(about, tuple) else None

    @property
    def takes_notes(self) -> bool:
        """Can pencil notes be made and seen? They stand in for the help that is hidden."""
        return self.options.blind and not (self.revealed or self.practising)

    @property
    def moving(self) -> bool:
        """Will the next frame differ, even if the user does nothing?"""
        if self.editor or self.dialog or self.practising:
            return False
        return self.playback.moving or bool(self.question and self.question.unfolding)

    def odds(self, step: GameStep) -> dict[Cell, Risk]:
        """The odds to draw at that step: none if they are hidden, or not yet worked out."""
        playback, options = self.playback, self.options
        too_fast = playback.playing and playback.speed > FASTEST_WITH_ODDS and playback.moving
        if too_fast or options.blind or not options.odds:
            return {}
        odds = self.adviser.odds(step)
        return odds if isinstance(odds, dict) else {}

    def hinted_plan(self) -> Plan | None:
        hint = self.adviser.hint(self.panel.hinted) if self.panel.hinted else None
        return hint if isinstance(hint, Plan) else None

    def tick(self, seconds: float) -> None:
        """Let that much time pass."""
        playback, panel = self.playback, self.panel
        if self.editor or self.dialog or self.practising:
            seconds = 0
        was_over, skipping = playback.over, playback.to_the_end and panel.tab is Tab.REASONING
        playback.show_reasoning(not self.options.blind)
        playback.tick(seconds)
        if self.session.remarks:
            self.notice = "; ".join(self.session.remarks)
            self.session.remarks.clear()
        if panel.hinted is not playback.step or self.options.blind:
            panel.hinted = None
        played_to_the_end = not was_over and playback.goal >= playback.number
        if playback.over and (skipping or played_to_the_end):
            turn = playback.step.turn
            if self.options.blind or not (turn and (turn.traceback or turn.false)):
                panel.open(Tab.REVIEW)  # unless it would cover what went wrong in a user's agent
        if question := self.question:
            answer = question.tick(seconds)
            if isinstance(answer, Refused) and not self.selected:
                panel.typing = True  # after a mistake, or the S of a correction would shoot

    def move(self, player: Player) -> None:
        """Make a move by hand, from the step on show."""
        if self.playback.over:
            raise InputError("the game is over. Z takes a step back, and N deals a new cave.")
        self.turns.move(player)
        self.files.loading = None
        self.camera.follows = True
        self.panel.open(Tab.REASONING)

    def practise(self, on: bool = True) -> None:
        """Show the puzzles in place of the game, or the game again."""
        self.practising, self.panel.scroll = on, None

    def note(self, cell: Cell) -> None:
        """Change the pencil note on a cell that has not been visited."""
        if not self.session.known.at(cell).felt:
            self.notes.cycle(cell)

    def aim(self) -> None:
        """Wait for a click that says which way to shoot."""
        self.turns.hold()
        if not self.playback.settled.game.has_arrow:
            raise InputError("you have no arrow left.")
        self.aiming = self.camera.follows = True

    def hand_over(self) -> None:
        """Let the agent play on from the step on show."""
        self.turns.hand_over(players.agent(self.sources.agent, self.sources.open_agent))
        self.panel.open(Tab.REASONING)

    def ask(self, about: Cell | str, whole: bool = False) -> None:
        """Stop, and answer a question about a cell or a formula. A `whole` proof shows at once."""
        self.turns.hold()
        playback, adviser = self.playback, self.adviser
        question = Question(
            about,
            lambda: adviser.why(playback.settled, about),
            lambda method: adviser.working(playback.settled, about, method),
            self.panel.method,
        )
        question.unfolded = inf if whole else 1
        self.panel.show_answer(question)

    def show_base(self, cell: Cell | None) -> None:
        """List the sentences that name the cell, or all of them."""
        self.panel.open(Tab.BASE)
        self.browser.filter(cell)

    def select(self, cell: Cell) -> None:
        """Filter the base by the cell, if that is on show. Otherwise ask about the cell."""
        if self.browsing:
            self.show_base(cell)
        else:
            self.ask(cell)

    def click_walks_to(self, cell: Cell) -> bool:
        """Does a click on the cell walk there? If not, it selects the cell."""
        deadly = self.session.known.at(cell).ok is Answer.REFUTED
        asking = self.turns.watching or self.playback.over or self.panel.tab in (Tab.WHY, Tab.BASE)
        return self.options.blind or not (deadly or asking)
