"""The values that DPLL or a possible world gives to the symbols, written on their cells."""

from collections import defaultdict
from collections.abc import Mapping

from pygame import FRect

from wumpus.reasoning.vocabulary import cell_of, kind_of
from wumpus.session.game.steps import UNSEEN, Known
from wumpus.view.board.grid import Grid
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.world.grid import Cell

SMALLEST_WITH_TRUE, SMALLEST_WITH_FALSE = 28, 64  # points to a cell


def draw(pen: Pen, grid: Grid, values: Mapping[str, bool], known: Mapping[Cell, Known]) -> None:
    """A tag such as P or ¬W for each symbol, in rows on its cell.

    A small cell has room only for the symbols that are true.
    """
    if grid.unit < SMALLEST_WITH_TRUE:
        return
    roomy = grid.unit >= SMALLEST_WITH_FALSE
    tags: dict[Cell, list[tuple[str, bool]]] = defaultdict(list)
    for name, value in values.items():
        if (value or roomy) and (cell := cell_of(name)):
            tags[cell].append((kind_of(name), value))
    in_a_row = 3 if roomy else 2
    width = 0.9 * grid.unit / in_a_row
    height = 0.63 * width
    for cell, kinds in tags.items():
        inner = grid.square(cell).inflate(-0.1 * grid.unit, -0.1 * grid.unit)
        visited = known.get(cell, UNSEEN).felt is not None
        for index, (kind, value) in enumerate(kinds):
            row, column = divmod(index, in_a_row)
            # A visited cell has its percepts at the top, and any other has words at the foot.
            top = inner.bottom - (row + 1) * height if visited else inner.top + row * height
            tag = FRect(inner.x + column * width, top, width - 1, height - 1)
            colour = theme.SYMBOLS.get(kind, theme.TEXT)
            pen.box(tag, colour if value else theme.BACKGROUND, 4, colour)
            words, ink = (kind, theme.BACKGROUND) if value else (f"¬{kind}", colour)
            size = width * min(0.42, 1.1 / len(words))
            pen.text(words, size, ink, True, center=tag.center)
