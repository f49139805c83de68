"""From one game to another. A person's game that is over, or handed over, is put aside."""

from collections.abc import Callable

from wumpus.agents import agent_for
from wumpus.session.background import Refused, result
from wumpus.session.forms import Dialog
from wumpus.session.game.session import Session
from wumpus.session.game.setup import Setup
from wumpus.session.panel import Tab
from wumpus.session.state import Loading, State


def load(state: State, make: Callable[[], Setup]) -> None:
    """Start the game once it is dealt or read. A cancel, an edit or a move calls that off."""
    session = state.run(lambda: Session(make(), state.run))
    state.files.loading = Loading(session, state.dialog, state.cave)
    state.notice = "Opening the cave…"


def finish_loading(state: State) -> None:
    """Show the game that was being loaded, if it is ready and still wanted."""
    if not (state.files.loading and state.files.loading.session.done()):
        return
    future, dialog, cave = state.files.loading
    state.files.loading, state.notice = None, ""
    if dialog is not state.dialog or cave is not state.cave:
        return
    if isinstance(session := result(future), Refused):
        state.dialog = dialog or Dialog("That cannot be opened")
        state.dialog.error = session.cause
        return
    handed_over, speed = state.turns.handed_over, state.playback.speed
    state.dialog, state.files.saved_cave = None, session.setup.cave
    if session.setup.own_axioms:
        state.sources = state.sources._replace(agent=agent_for(session.setup.own_axioms))
    start(state, session)
    state.playback.speed = speed
    if session.setup.recording:
        state.playback.play()
    elif handed_over:
        state.hand_over()


def start(state: State, session: Session) -> None:
    """Show a new game, and put the one before it aside."""
    left = _leave(state)
    state.files.put_aside += left
    state.show(session)
    if left and len(state.files.put_aside) == 1:
        state.notice = "P brings back the game that you have just played."


def bring_back(state: State) -> None:
    """Show the game that was last put aside. The one on show goes to the back of the queue."""
    session = state.files.put_aside.pop()
    state.files.put_aside[:0] = _leave(state)
    state.show(session)
    state.files.saved_cave = state.cave
    state.playback.seek(session.last)
    state.panel.open(Tab.REVIEW if state.playback.over else Tab.REASONING)


def to_put_aside(state: State) -> list[Session]:
    """The game on show, if it has to be kept. One in the middle has been asked about instead."""
    return [state.session] if state.session.unsaved and not state.turns.in_mid_game else []


def _leave(state: State) -> list[Session]:
    state.session.cut(state.session.last)
    return to_put_aside(state)
