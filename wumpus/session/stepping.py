"""Moving through what is on show: the phases of a game, a working's steps, or the base."""

from wumpus.errors import InputError
from wumpus.session.game.playback import Phase
from wumpus.session.panel import Tab
from wumpus.session.state import State


def play_or_pause(state: State) -> None:
    """What ▶ does. With nothing to replay it starts the agent, and at the end it starts again."""
    playback = state.playback
    at_the_last = playback.number == state.session.last
    if playback.running:
        playback.pause()
    elif state.question and state.question.lines:
        state.question.play_or_pause()
    elif at_the_last and not (state.turns.watching or playback.over):
        state.hand_over()
    else:
        if at_the_last and not (state.session.unfinished or playback.moving):
            playback.seek(0)
        state.panel.open(Tab.REASONING)
        playback.play()


def advance(state: State, by: int) -> None:
    """Show the next (1) or the previous (-1) line of a working, sentence of the base, or phase."""
    if state.question and state.question.lines:
        state.question.unfold(by)
    elif state.browsing:
        state.browser.unfold_next(by)
    else:
        state.panel.open(Tab.REASONING)
        if by > 0:
            state.playback.next_phase()
        else:
            state.playback.previous_phase()


def go_to_phase(state: State, phase: Phase) -> None:
    """Show that phase of the agent's loop: the latest thinking, or the action that follows it."""
    playback, steps = state.playback, state.session.steps
    thinking = playback.phase > Phase.ACT
    if phase > Phase.ACT:
        number = (playback.step if thinking else playback.before).last_told
    else:
        number = playback.number + 1 if thinking else playback.number
        if number > state.session.last:
            raise InputError("nothing is planned yet. It is your move, or ▶ starts the agent.")
        if phase is Phase.PLAN:
            number -= steps[number].index_in_plan
    state.panel.open(Tab.REASONING)
    playback.seek(number, phase)
    playback.brisk = False  # so that the phase is shown in full
