"""A knob that is dragged along a track, to choose a step, a line or a page."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect, Vector2

from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import ACCENT, CARD, LINE, TEXT, Colour, mix

MARGIN = 10  # points at each end, for the knob


class Slider(NamedTuple):
    """A slider that fills the area, and goes from 0 to `last`."""

    name: str
    area: FRect
    last: int

    def x_of(self, value: float) -> float:
        return self.area.x + MARGIN + (self.area.w - 2 * MARGIN) * value / max(1, self.last)

    def draw(
        self, pen: Pen, value: float, move: Callable[[int], object], colour: Colour = ACCENT
    ) -> None:
        """Draw the knob at that value. `move` is given the one that it is dragged to."""
        area, knob = self.area, self.x_of(value)
        track = FRect(area.x + MARGIN, area.centery - 3, area.w - 2 * MARGIN, 6)

        def drag(at: Vector2) -> None:
            move(round((at.x * area.w - MARGIN) / track.w * self.last))

        pen.draggable(area, self.name, drag)
        pen.box(track, mix(CARD, LINE, 0.5), 3)
        pen.box(FRect(track.x, track.y, knob - track.x, track.h), mix(CARD, colour, 0.7), 3)
        pen.dot((knob, track.centery), 8, TEXT)
