"""The board from far away, where a cell is a speck of colour."""

import pygame
from pygame import Surface

from wumpus.session.steps import UNSEEN, Known
from wumpus.view import art, theme
from wumpus.view.camera import Grid
from wumpus.view.pen import Pen
from wumpus.view.state import State
from wumpus.view.theme import Colour
from wumpus.view.tiles import status
from wumpus.world.grid import MAX_SIDE

_SPECKS = {"safe": (150, 245, 215), "unknown": (70, 110, 215), "wumpus": theme.WUMPUS}
_SPECKS |= dict.fromkeys(("pit", "deadly"), (205, 105, 45))


def draw(pen: Pen, grid: Grid, state: State) -> None:
    columns, rows = grid.visible(state.extent)
    part = _picture(state).subsurface(columns[0] - 1, MAX_SIDE - rows[-1], len(columns), len(rows))
    target = pen.pixels(
        grid.square((columns[0], rows[-1])).union(grid.square((columns[-1], rows[0])))
    )
    pen.surface.blit(pygame.transform.scale(part, target.size), target)


def _picture(state: State) -> Surface:
    """One pixel to a cell, repainted only where the chart has changed."""
    chart, cave, game = state.session.chart, state.cave, state.playback.step.game
    revealed, blind, editing = state.revealed, state.blind, bool(state.editor)
    subject = cave, revealed, blind, editing
    stale = chart.touched | {cell for cell in (cave.wumpus, cave.gold) if cell}
    if not state.overview or state.overview[0] != subject:
        state.overview = subject, art.blank(MAX_SIDE, MAX_SIDE)
        state.overview[1].fill(theme.ROCK)
        pit, paint = _speck(UNSEEN, "P", True), state.overview[1].set_at
        for x, y in cave.pits if revealed else ():
            paint((x - 1, MAX_SIDE - y), pit)
        stale |= chart.cells.keys()
    for cell in stale:
        known = UNSEEN if editing else chart.cells.get(cell, UNSEEN)
        holds = cave.letters(cell) if revealed else ""
        colour = _speck(Known(known.felt) if blind else known, holds, game.wumpus_alive)
        state.overview[1].set_at((cell[0] - 1, MAX_SIDE - cell[1]), colour)
    chart.touched.clear()
    return state.overview[1]


def _speck(known: Known, holds: str, wumpus_alive: bool) -> Colour:
    """The kinds of cell differ in lightness as well as in hue."""
    if holds:
        return theme.WUMPUS if "W" in holds else theme.GOLD if "G" in holds else _SPECKS["pit"]
    if known.felt:
        return theme.FLOOR
    return theme.ROCK if known == UNSEEN else _SPECKS[status(known, wumpus_alive).word]
