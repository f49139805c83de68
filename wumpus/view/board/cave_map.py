"""What every map of a cave is drawn with: tiles, walls, numbered axes, and rings round cells."""

from collections.abc import Callable, Iterable

from pygame import FRect, Vector2

from wumpus.view.board.grid import Grid
from wumpus.view.board.tiles import Look, tile
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen, Point
from wumpus.view.widgets.theme import Colour
from wumpus.world.grid import Cell, Size

MARGIN = 26  # points, for the numbers of the columns and rows


def inside_axes(area: FRect) -> FRect:
    """What is left of the area for the cells."""
    return FRect(area.x + MARGIN, area.y + 6, area.w - MARGIN - 6, area.h - MARGIN - 2)


def draw_small(
    pen: Pen,
    area: FRect,
    columns: range,
    rows: range,
    look: Callable[[Cell], Look],
    ringed: Iterable[Cell],
) -> None:
    """Draw a map for the panel, with no walls or axes. Those columns and rows fill the area."""
    middle = Vector2(columns[0] + columns[-1], rows[0] + rows[-1]) / 2
    grid = Grid(area, middle, area.w / len(columns))
    with pen.within(area):
        draw_tiles(pen, grid, (columns[-1], rows[-1]), look)
        for cell in ringed:
            ring(pen, grid, cell, theme.TEXT)


def draw_walls(pen: Pen, grid: Grid, extent: Point, east_wall: bool, north_wall: bool) -> None:
    """A side where no wall has been met is dashed."""
    left, top = grid.point((0.5, extent[1] + 0.5))
    right, bottom = grid.point((extent[0] + 0.5, 0.5))
    cave = FRect(left, top, right - left, bottom - top).clip(grid.area.inflate(60, 60))
    pen.box(cave.inflate(11, 11), theme.WALL, 9)
    hollow = cave.inflate(3, 3)
    if not east_wall:
        hollow.w += 20
    if not north_wall:
        hollow.update(hollow.x, hollow.y - 20, hollow.w, hollow.h + 20)
    pen.box(hollow, theme.BACKGROUND, 5)
    if not north_wall:
        for x in range(round(cave.left), round(cave.right), 14):
            pen.box(FRect(x, cave.top - 5, 7, 3), theme.WALL, 0)
    if not east_wall:
        for y in range(round(cave.top), round(cave.bottom), 14):
            pen.box(FRect(cave.right + 2, y, 3, 7), theme.WALL, 0)


def draw_tiles(pen: Pen, grid: Grid, extent: Point, look: Callable[[Cell], Look]) -> None:
    columns, rows = grid.visible(extent)
    side, (left, top) = round(grid.unit * pen.scale), pen.pixels(grid.square((0, 0))).topleft
    pen.surface.fblits(
        [
            (tile(look((x, y)), side, pen.light), (left + x * side, top - y * side))
            for y in rows
            for x in columns
        ]
    )


def draw_axes(pen: Pen, grid: Grid, extent: Size) -> None:
    columns, rows = grid.visible(extent)
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200, 500) if n * grid.unit >= 28)
    corner = grid.point((0.5, 0.5))
    left, bottom = max(corner.x, grid.area.left), min(corner.y, grid.area.bottom)
    for x in [x for x in columns if x % every == 0]:
        if grid.area.left < (middle := grid.point((x, 0)).x) < grid.area.right - 8:
            pen.text(str(x), 12, theme.FAINT, True, center=(middle, bottom + 15))
    for y in [y for y in rows if y % every == 0]:
        if grid.area.top + 4 < (middle := grid.point((0, y)).y) < grid.area.bottom:
            size = 12 if rows[-1] < 100 else 9
            pen.text(str(y), size, theme.FAINT, True, midright=(left - 9, middle))


def ring(pen: Pen, grid: Grid, cell: Cell, colour: Colour) -> None:
    square = grid.square(cell).inflate(Vector2(max(10 - grid.unit, -0.02 * grid.unit)))
    pen.frame(square, colour, max(1.5, grid.unit / 32), grid.unit / 11)
