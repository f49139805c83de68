"""What the window shows of a user's own agent, and whose reasoning it says is on show."""

from wumpus.episode.attribution import NO_BASE, NOT_YOURS, OWN_BASE, disclaimer
from wumpus.episode.own_agent import Turn
from wumpus.session.game.playback import Playback
from wumpus.session.game.steps import GameStep

LOOK_BACK = 200  # steps, for a turn that has something to show


def turn_on_show(playback: Playback) -> Turn | None:
    """The turn that a user's agent took on the percept on show or, at the end, its last one."""
    return _next_step(playback).turn


def latest_busy_turn(playback: Playback) -> Turn | None:
    """The latest turn, up to the one on show, in which the agent printed, told or asked."""
    last = _next_step(playback).number
    steps = playback.session.steps[max(0, last - LOOK_BACK) : last + 1]
    return next((s.turn for s in reversed(steps) if s.turn and s.turn.transcript), None)


def shows_own_base(playback: Playback) -> bool:
    """Are the sentences and questions on show those of a user's agent?"""
    turn = turn_on_show(playback)
    return turn is not None and turn.sentences is not None


def whose_reasoning(playback: Playback) -> str:
    """A note on whose reasoning is on show. It is empty if the player does reason in that way."""
    step = _next_step(playback)
    if step.turn:
        return OWN_BASE if shows_own_base(playback) else NO_BASE
    if step.player:
        return disclaimer(step.player)
    return "" if playback.session.unfinished and not step.number else NOT_YOURS


def _next_step(playback: Playback) -> GameStep:
    """The step that was chosen on the percept on show, or else the last."""
    session = playback.session
    return session.steps[min(playback.settled.number + 1, session.last)]
