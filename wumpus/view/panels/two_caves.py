"""Two caves side by side that both fit the percepts, to show that a question is open."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect, Vector2

from wumpus.view.board.cave_map import draw_small
from wumpus.view.board.grid import Grid
from wumpus.view.board.tiles import Look
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell

MOST_SIDE = 7  # cells; of a larger cave, the part around the focus is shown
GAP, TITLE = 16, 26  # points


def write(
    page: Page,
    caves: dict[str, Cave],
    look: Callable[[Cave, Cell], Look],
    ringed: Sequence[Cell],
    focus: Cell,
) -> None:
    """Draw the caves, each under its title."""
    pen, size = page.pen, next(iter(caves.values())).size
    columns, rows = (min(side, MOST_SIDE) for side in size)
    width, height = (page.width - GAP) / 2, max(110, min(page.room - page.height - 50, 240))
    unit = pen.whole_pixels(min(width / columns, height / rows))
    middle = Vector2(_middle(focus[0], columns, size[0]), _middle(focus[1], rows, size[1]))

    def paint(area: FRect) -> None:
        for index, (title, cave) in enumerate(caves.items()):
            centre = area.x + width / 2 + index * (width + GAP)
            pen.text(title, 14, bold=True, width=width, midtop=(centre, area.y))
            place = FRect(centre - unit * columns / 2, area.y + TITLE, unit * columns, unit * rows)
            pen.box(place.inflate(4, 4), theme.BACKGROUND, 5)
            draw_small(pen, Grid(place, middle, unit), size, partial(look, cave), ringed)

    page.add(TITLE + unit * rows + 2, paint, 8)


def _middle(focus: int, shown: int, side: int) -> float:
    """The middle of that many columns or rows around the focus, all inside the cave."""
    first = max(1, min(focus - shown // 2, side - shown + 1))
    return first + (shown - 1) / 2
