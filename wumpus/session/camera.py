"""Which part of the cave is in view. Places are in cells, and lengths on screen in points."""

from collections.abc import Sequence
from math import floor

LARGEST_UNIT = 170  # points to a cell
SMALLEST_FIT = 30  # a cave whose cells would be smaller is followed instead
FOLLOWING_UNIT = 52
FREE_PLAY = 0.2  # how far from the middle of the board the explorer goes before it scrolls

Pair = Sequence[float]  # x and y


class Camera:
    """Follows the explorer, until the user pans or zooms."""

    def __init__(self) -> None:
        self.unit = 1.0  # the side of a cell
        self.middle = [1.0, 1.0]  # the place at the middle of the board
        self.follows = True
        self._zoomed = False  # by the user

    def frame(self, board: Pair, extent: Pair, subject: Pair | None, scale: float) -> None:
        """Fill a board of that size, with the subject in view. A point is `scale` pixels."""
        fit = min(board[0] / extent[0], board[1] / extent[1], LARGEST_UNIT)
        if not self._zoomed:
            self.unit = fit if fit >= SMALLEST_FIT else FOLLOWING_UNIT
        self.unit = max(fit, min(self.unit, LARGEST_UNIT))
        if self.unit * scale > 8:  # whole pixels, so that tiles join exactly
            self.unit = floor(self.unit * scale + 1e-6) / scale
        for axis in (0, 1):
            span, middle = board[axis] / self.unit, self.middle[axis]
            if self.follows and subject:
                slack = span * FREE_PLAY
                middle = max(subject[axis] - slack, min(middle, subject[axis] + slack))
            spare = max(0, extent[axis] - span) / 2
            centre = (1 + extent[axis]) / 2
            self.middle[axis] = max(centre - spare, min(middle, centre + spare))

    def zoom(self, times: float, about: Pair | None = None) -> None:
        """Make the cells that many times as large. The place `about` stays where it is."""
        times = min(times, LARGEST_UNIT / self.unit)
        self.unit, self._zoomed = self.unit * times, True
        if about:
            self.follows = False
            self.middle = [
                about[axis] + (self.middle[axis] - about[axis]) / times for axis in (0, 1)
            ]

    def pan(self, right: float, down: float) -> None:
        self.follows = False
        self.middle = [self.middle[0] - right / self.unit, self.middle[1] + down / self.unit]

    def reset(self) -> None:
        """Follow the explorer or, if it does so already, show the whole cave."""
        self._zoomed = self.follows and not self._zoomed
        self.unit, self.follows = 1e-3, True
