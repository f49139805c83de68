"""Where each cell is drawn."""

from math import ceil, floor
from typing import NamedTuple

from pygame import FRect, Vector2

from wumpus.view.widgets.pen import Point
from wumpus.world.grid import Cell, Size, inside


class Grid(NamedTuple):
    """Converts between places in the cave and points on screen. Place (2,1) is a cell's middle."""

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

    def cell_at(self, point: Point, extent: Size) -> Cell | None:
        """The cell that is drawn at the point, if there is one."""
        cell = self.cell(point)
        return cell if self.area.collidepoint(point) and inside(cell, extent) else None

    def visible(self, extent: Point) -> tuple[range, range]:
        """The columns and the rows."""
        left, bottom = self.cell(self.area.bottomleft)
        right, top = self.cell(self.area.topright)
        return (
            range(max(1, left), min(right, ceil(extent[0])) + 1),
            range(max(1, bottom), min(top, ceil(extent[1])) + 1),
        )
