"""A student's marks, drawn as cards on the cells, so that they do not look like what is proved."""

from pygame import Vector2

from wumpus.exercises.puzzles.puzzle import Verdict
from wumpus.session.state import State
from wumpus.view.board.grid import Grid
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour, mix
from wumpus.world.grid import Cell

SMALLEST_WITH_WORDS = 64  # points to a cell

# For each mark: a short word, its sprites and its colour.
LOOKS: dict[Verdict, tuple[str, list[str], Colour]] = {
    Verdict.SAFE: ("safe", ["safe"], theme.SAFE),
    Verdict.PIT: ("pit", ["pit"], theme.PIT),
    Verdict.WUMPUS: ("wumpus", ["wumpus"], theme.WUMPUS),
    Verdict.BOTH: ("both", ["pit", "wumpus"], theme.WUMPUS),
    Verdict.UNKNOWN: ("cannot tell", [], theme.DIM),
}


def draw_mark(pen: Pen, grid: Grid, cell: Cell, mark: Verdict) -> None:
    """Draw one mark on its cell."""
    (word, sprites, colour), unit = LOOKS[mark], grid.unit
    card = grid.square(cell).inflate(-0.2 * unit, -0.2 * unit)
    pen.box(card, mix(theme.PANEL, colour, 0.14), unit / 14, colour)
    middle = Vector2(card.center)
    if unit >= SMALLEST_WITH_WORDS:
        middle.y -= 0.09 * unit
        pen.text(word, unit * 0.115, colour, True, center=(middle.x, card.bottom - 0.13 * unit))
    side = unit * (0.35 if len(sprites) > 1 else 0.46)
    for index, sprite in enumerate(sprites):
        pen.sprite(sprite, middle + Vector2(side * (index - (len(sprites) - 1) / 2), 0), side)
    if not sprites:
        pen.text("–", unit * 0.36, colour, True, center=middle)


def draw_notes(pen: Pen, grid: Grid, state: State) -> None:
    """Draw the pencil notes of a blind game, on the cells that are not yet visited."""
    columns, rows = grid.visible(state.extent)
    for cell, mark in state.notes.items():
        if cell[0] in columns and cell[1] in rows and not state.session.known.at(cell).felt:
            draw_mark(pen, grid, cell, mark)
