"""What takes the timeline's place while a question is worked: the same controls, for its steps."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wumpus.session import commands
from wumpus.session.panel import Question
from wumpus.session.state import State
from wumpus.view.widgets.layout import cut_left, cut_right
from wumpus.view.widgets.pen import Pen, Spot
from wumpus.view.widgets.theme import ACCENT, CARD, DIM, GOLD, LINE, TEXT, Colour, mix


def draw(pen: Pen, state: State, question: Question, area: FRect) -> None:
    def drag(line: int) -> None:
        question.unfold(line + 1 - question.lines_shown)
        state.panel.scroll = None

    transport(pen, state, area, question.unfolding, ("pageup", "enter"), GOLD)
    lines, shown = question.lines, question.lines_shown
    words = f"line {shown} of {lines}"
    if question.moment:  # a working has an opening and a conclusion around its steps
        ends = {1: "the start", lines: "the result"}
        words = ends.get(shown, f"{shown - 1} of {lines - 2}")
    counter = cut_right(area, pen.width_of("line 200 of 200", 13))
    pen.text(words, 13, DIM, midright=counter.midright)
    slider(pen, area, "steps", shown - 1, lines - 1, drag, GOLD)


def transport(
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


def slider(
    pen: Pen,
    area: FRect,
    name: str,
    value: float,
    last: int,
    move: Callable[[int], object],
    colour: Colour = ACCENT,
) -> None:
    """A knob that can be dragged along a track, from 0 to `last`."""
    track = FRect(area.x + 10, area.centery - 3, area.w - 20, 6)

    def drag(share: float) -> None:
        move(round((share * area.w - 10) / track.w * last))

    pen.spots.append(Spot(pen.pixels(area), name, drag=drag))
    done = track.w * value / max(1, last)
    pen.box(track, mix(CARD, LINE, 0.5), 3)
    pen.box(FRect(track.x, track.y, done, track.h), mix(CARD, colour, 0.7), 3)
    pen.dot((track.x + done, track.centery), 8, TEXT)
