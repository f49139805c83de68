"""The bottom of the window: the buttons for what can be done now, and the timeline."""

from functools import partial

from pygame import FRect

from wumpus.session import commands, menus
from wumpus.session.game.adviser import Review
from wumpus.session.game.playback import Phase
from wumpus.session.panel import Tab
from wumpus.session.state import State
from wumpus.view.bars import stepper
from wumpus.view.widgets import theme
from wumpus.view.widgets.layout import cut_left, cut_right
from wumpus.view.widgets.pen import Pen, Spot
from wumpus.view.widgets.theme import ACCENT, CARD, DIM, LINE, PANEL, TEXT, mix

MOST_TICKS = 200  # steps, for the timeline to mark those that told the base something

_START = "▶  Let the agent play"


def draw_actions(pen: Pen, state: State, area: FRect) -> None:
    for label, key, run in menus.actions(state):
        cap = commands.cap(key)
        pen.button(cut_left(area, pen.button_width(label, cap)), label, run, cap)


def draw(pen: Pen, state: State, area: FRect) -> None:
    playback, turns = state.playback, state.turns
    if state.question and state.question.lines and not playback.running:
        stepper.draw(pen, state, state.question, area)
        return
    if not (turns.length or turns.watching):  # there is nothing to go through yet
        start = partial(commands.press, state, "space")
        pen.button(cut_right(area, pen.button_width(_START)), _START, start)
        return
    stepper.transport(pen, state, area, playback.running, (",", "."), ACCENT)
    if turns.watching or playback.playing:
        _speed(pen, state, area)
    more = "+" if state.session.unfinished and turns.handed_over else ""
    longest = f"step {max(turns.length, 10):,} of {max(turns.length, 10):,}+"
    counter = cut_right(area, pen.width_of(longest, 13))
    words = f"step {playback.settled.number:,} of {turns.length:,}{more}"
    pen.text(words, 13, DIM, midright=counter.midright)
    _track(pen, state, area.inflate(-20, 0))


def _speed(pen: Pen, state: State, area: FRect) -> None:
    speed = state.playback.speed  # a GIF's may be any number
    words = f"{speed:.3g}×" if speed < 100 else f"{speed:,.0f}×"
    pen.button(cut_right(area, 28), "+", partial(commands.press, state, "]"), fill=PANEL)
    pen.text(words, min(13, 65 / len(words)), TEXT, True, center=cut_right(area, 32).center)
    pen.button(cut_right(area, 28), "−", partial(commands.press, state, "["), fill=PANEL)


def _track(pen: Pen, state: State, area: FRect) -> None:
    playback, last = state.playback, max(1, state.turns.length)

    def x_of(number: float) -> float:
        return area.x + area.w * number / last

    def drag(share: float) -> None:
        state.panel.scroll = None
        playback.seek(round((share * (area.w + 16) - 8) / area.w * last))

    pen.spots.append(Spot(pen.pixels(area.inflate(16, 0)), "timeline", drag=drag))
    now = x_of(max(0, playback.number - 1 + playback.through(Phase.ACT)))
    pen.box(FRect(area.x, area.centery - 3, area.w, 6), mix(CARD, LINE, 0.5), 3)
    pen.box(FRect(area.x, area.centery - 3, now - area.x, 6), mix(CARD, ACCENT, 0.7), 3)
    for step in state.session.steps if last <= MOST_TICKS else ():
        if step.thought.told:
            pen.box(FRect(x_of(step.number) - 1, area.centery + 6, 2, 5), LINE, 0)
    reviewing = state.panel.tab is Tab.REVIEW and not state.options.blind
    review = state.adviser.review() if reviewing else None
    for mistake in review.mistakes[-MOST_TICKS:] if isinstance(review, Review) else ():
        pen.arrowhead((x_of(mistake.step), area.centery - 8), (0, 1), 9, theme.PIT)
    pen.dot((now, area.centery), 8, TEXT)
