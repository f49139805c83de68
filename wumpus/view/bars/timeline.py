"""The bottom of the window: the buttons for what can be done now, and the timeline."""

from functools import partial

from pygame import FRect

from wumpus.session import commands
from wumpus.session.game.adviser import Review
from wumpus.session.game.playback import Phase
from wumpus.session.panel import Question, Tab
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.layout import cut_left, cut_right
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.slider import Slider
from wumpus.view.widgets.theme import ACCENT, CARD, DIM, GOLD, LINE, PANEL, TEXT, Colour, mix

MOST_TICKS = 200  # steps, for the timeline to mark those that told the base something

_START = "▶  Let the agent play"


def draw(pen: Pen, state: State, area: FRect) -> None:
    """Draw the controls for the steps of the game or, while one is on show, of a working."""
    if state.question and state.question.lines and not state.playback.running:
        _of_working(pen, state, state.question, area)
    elif state.turns.length or state.turns.watching:
        _of_game(pen, state, area)
    else:
        start = partial(commands.press, state, "space")
        pen.button(cut_right(area, pen.button_width(_START)), _START, start)


def _of_working(pen: Pen, state: State, question: Question, area: FRect) -> None:
    def go_to(line: int) -> None:
        question.unfold(line + 1 - question.lines_shown)
        state.panel.scroll = None

    _buttons(pen, state, area, question.unfolding, ("pageup", "enter"), GOLD)
    lines, shown = question.lines, question.lines_shown
    words = f"line {shown} of {lines}"
    if question.moment:  # a working has an opening and a conclusion around its steps
        ends = {1: "the start", lines: "the result"}
        words = ends.get(shown, f"{shown - 1} of {lines - 2}")
    _counter(pen, area, words, "line 200 of 200")
    Slider("steps", area, lines - 1).draw(pen, shown - 1, go_to, GOLD)


def _of_game(pen: Pen, state: State, area: FRect) -> None:
    playback, turns = state.playback, state.turns

    def go_to(number: int) -> None:
        playback.seek(number)
        state.panel.scroll = None

    _buttons(pen, state, area, playback.running, (",", "."), ACCENT)
    if turns.watching or playback.playing:
        _speed(pen, state, area)
    more = "+" if state.session.unfinished and turns.handed_over else ""
    words = f"step {playback.settled.number:,} of {turns.length:,}{more}"
    _counter(pen, area, words, "step {0:,} of {0:,}+".format(max(turns.length, 10)))
    slider = Slider("timeline", area, turns.length)
    _marks(pen, state, slider)
    slider.draw(pen, max(0, playback.number - 1 + playback.through(Phase.ACT)), go_to)


def _buttons(
    pen: Pen, state: State, area: FRect, running: bool, keys: tuple[str, str], colour: Colour
) -> None:
    """Cut three buttons off the area: back, play or pause, and next. `keys` go back and on."""
    buttons = ("back", keys[0]), ("pause" if running else "play", "space"), ("next", keys[1])
    for icon, key in buttons:
        place = cut_left(area, 32).inflate(4, 0)
        hovered = pen.spot(place, icon, partial(commands.press, state, key))
        fill = mix(CARD, colour, 0.3) if key == "space" else CARD
        pen.box(place, mix(fill, TEXT, 0.1) if hovered else fill, 7)
        pen.sprite(icon, place.center, 17, tint=TEXT)


def _counter(pen: Pen, area: FRect, words: str, longest: str) -> None:
    """Room is cut for the longest words, so that the slider keeps its size."""
    pen.text(words, 13, DIM, midright=cut_right(area, pen.width_of(longest, 13)).midright)


def _speed(pen: Pen, state: State, area: FRect) -> None:
    speed = state.playback.speed  # a GIF's may be any number
    words = f"{speed:.3g}×" if speed < 100 else f"{speed:,.0f}×"
    pen.button(cut_right(area, 28), "+", partial(commands.press, state, "]"), fill=PANEL)
    pen.text(words, min(13, 65 / len(words)), TEXT, True, center=cut_right(area, 32).center)
    pen.button(cut_right(area, 28), "−", partial(commands.press, state, "["), fill=PANEL)


def _marks(pen: Pen, state: State, slider: Slider) -> None:
    """A tick under each step that told the base something and, in the review, over each mistake."""
    middle = slider.area.centery
    if slider.last <= MOST_TICKS:
        for step in state.session.steps:
            if step.thought.told:
                pen.box(FRect(slider.x_of(step.number) - 1, middle + 6, 2, 5), LINE, 0)
    reviewing = state.panel.tab is Tab.REVIEW and not state.options.blind
    if reviewing and isinstance(review := state.adviser.review(), Review):
        for mistake in review.mistakes[-MOST_TICKS:]:
            pen.arrowhead((slider.x_of(mistake.step), middle - 8), (0, 1), 9, theme.PIT)
