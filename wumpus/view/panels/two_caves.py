"""Two caves side by side that both fit the percepts, to show that a question is open."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from wumpus.reasoning.evidence import Shot
from wumpus.reasoning.example_caves import letters_after
from wumpus.session.game.steps import Known
from wumpus.view.board.cave_map import draw_small
from wumpus.view.board.tiles import Look
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell
from wumpus.world.svg import shown_range

MOST_SIDE = 7  # cells; of a larger cave, the part around the focus is shown
GAP, TITLE = 16, 26  # points


def write(
    page: Page,
    caves: dict[str, Cave],
    known: Callable[[Cell], Known],
    ringed: Sequence[Cell],
    focus: Cell,
    shots: tuple[Shot, ...] = (),
) -> None:
    """Draw the caves, each under its title, with what was felt and what the shots killed."""
    pen, cave = page.pen, next(iter(caves.values()))
    columns = shown_range(cave.width, focus[0], MOST_SIDE)
    rows = shown_range(cave.height, focus[1], MOST_SIDE)
    width, height = (page.width - GAP) / 2, max(110, min(page.room - page.height - 50, 240))
    unit = pen.whole_pixels(min(width / len(columns), height / len(rows)))

    def look(cave: Cave, cell: Cell) -> Look:
        holds = letters_after(shots, cave, cell).replace("G", "")
        return Look(known(cell).felt_only, holds, True, cell == cave.entrance)

    def paint(area: FRect) -> None:
        for index, (title, cave) in enumerate(caves.items()):
            centre = area.x + width / 2 + index * (width + GAP)
            pen.text(title, 14, bold=True, width=width, midtop=(centre, area.y))
            place = FRect(0, area.y + TITLE, unit * len(columns), unit * len(rows))
            place.centerx = centre
            pen.box(place.inflate(4, 4), theme.BACKGROUND, 5)
            draw_small(pen, place, columns, rows, partial(look, cave), ringed)

    page.add(TITLE + unit * len(rows) + 2, paint, 8)
