"""Which part of the cave is on the board, and where each cell is drawn."""

from math import ceil, floor
from typing import NamedTuple

from pygame import FRect, Vector2

from wumpus.view.pen import Point
from wumpus.world.grid import Cell

LARGEST_UNIT = 170  # points to a cell
SMALLEST_FIT = 30  # a cave whose cells would be smaller is followed instead
FOLLOWING_UNIT = 52
FREE_PLAY = 0.2  # how far from the middle of the board the explorer goes before it scrolls


class Grid(NamedTuple):
    """Places are in cells, and may be fractions. A whole number is the middle of a cell."""

    area: FRect
    middle: Vector2
    unit: float

    def point(self, place: Point) -> Vector2:
        x, y = (place - self.middle) * self.unit
        return Vector2(self.area.centerx + x, self.area.centery - y)

    def place(self, point: Point) -> Vector2:
        x, y = (point - Vector2(self.area.center)) / self.unit
        return Vector2(self.middle.x + x, self.middle.y - y)

    def square(self, place: Point) -> FRect:
        return FRect(self.point(place) - Vector2(self.unit / 2), (self.unit, self.unit))

    def cell(self, point: Point) -> Cell:
        x, y = self.place(point)
        return floor(x + 0.5), floor(y + 0.5)

    def visible(self, extent: Point) -> tuple[range, range]:
        """The columns and the rows."""
        (left, bottom), (right, top) = (
            self.cell(self.area.bottomleft),
            self.cell(self.area.topright),
        )
        return (
            range(max(1, left), min(right, ceil(extent[0])) + 1),
            range(max(1, bottom), min(top, ceil(extent[1])) + 1),
        )


class Camera:
    def __init__(self) -> None:
        self.unit: float | None = None  # None leaves it to the camera
        self.middle = Vector2(1, 1)
        self.follows = True
        self.grid = Grid(FRect(0, 0, 1, 1), self.middle, 1)  # as last framed

    def frame(self, area: FRect, extent: Point, subject: Point | None, scale: float) -> Grid:
        fit = min(area.w / extent[0], area.h / extent[1], LARGEST_UNIT)
        unit = self.unit or (fit if fit >= SMALLEST_FIT else FOLLOWING_UNIT)
        unit = max(fit, min(unit, LARGEST_UNIT))
        if unit * scale > 8:
            unit = floor(unit * scale) / scale  # whole pixels, so that tiles join exactly
        for axis in (0, 1):
            span, middle = area.size[axis] / unit, self.middle[axis]
            if self.follows and subject:
                slack = span * FREE_PLAY
                middle = max(subject[axis] - slack, min(middle, subject[axis] + slack))
            spare = max(0, extent[axis] - span) / 2
            centre = (1 + extent[axis]) / 2
            self.middle[axis] = max(centre - spare, min(middle, centre + spare))
        self.grid = Grid(area, self.middle.copy(), unit)
        return self.grid

    def zoom(self, times: float, about: Point | None = None) -> None:
        self.unit = min(self.grid.unit * times, LARGEST_UNIT)
        if about and not self.follows:
            fixed = self.grid.place(about)
            self.middle = fixed + (self.grid.middle - fixed) * self.grid.unit / self.unit
        self.grid = Grid(self.grid.area, self.middle.copy(), self.unit)

    def pan(self, by: Point) -> None:
        self.follows = False
        self.middle -= Vector2(by[0], -by[1]) / self.grid.unit

    def reset(self) -> None:
        """Follow the explorer or, if that is what it does already, show the whole cave."""
        self.unit = 1e-3 if self.follows and self.unit is None else None
        self.follows = True
