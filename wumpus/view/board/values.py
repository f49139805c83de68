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

SMALLEST_WITH_VALUES = 40  # points to a cell
IN_A_ROW = 3


def draw(pen: Pen, grid: Grid, values: Mapping[str, bool], known: Mapping[Cell, Known]) -> None:
    """A tag such as P or ¬W for each symbol, in rows on its cell."""
    if grid.unit < SMALLEST_WITH_VALUES:
        return
    tags: dict[Cell, list[tuple[str, bool]]] = defaultdict(list)
    for name, value in values.items():
        if cell := cell_of(name):
            tags[cell].append((kind_of(name), value))
    width, height = grid.unit * 0.3, grid.unit * 0.19
    for cell, kinds in tags.items():
        inner = grid.square(cell).inflate(-0.1 * grid.unit, -0.1 * grid.unit)
        visited = known.get(cell, UNSEEN).felt is not None
        for index, (kind, value) in enumerate(kinds):
            row, column = divmod(index, IN_A_ROW)
            # A visited cell has its percepts at the top, and any other has words at the foot.
            top = inner.bottom - (row + 1) * height if visited else inner.top + row * height
            tag = FRect(inner.x + column * width, top, width - 1, height - 1)
            colour = theme.SYMBOLS.get(kind, theme.TEXT)
            pen.box(tag, colour if value else theme.BACKGROUND, 4, colour)
            words, ink = (kind, theme.BACKGROUND) if value else (f"¬{kind}", colour)
            size = grid.unit * min(0.125, 0.33 / len(words))
            pen.text(words, size, ink, True, center=tag.center)
