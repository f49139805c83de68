"""The board from far away, where a cell is a speck of colour."""

from collections.abc import Set
from weakref import WeakKeyDictionary

import pygame
from pygame import Surface

from wumpus.session.game.steps import UNSEEN, Known, KnownMap
from wumpus.session.state import State
from wumpus.view.board.grid import Grid
from wumpus.view.board.tiles import status
from wumpus.view.widgets import art, theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour
from wumpus.world.grid import MAX_SIDE, Cell

_DEADLY = Colour((205, 105, 45), (205, 105, 45))
_SPECKS = {
    "safe": Colour((150, 245, 215), (60, 200, 160)),
    "unknown": Colour((70, 110, 215), (40, 70, 170)),
    "wumpus": theme.WUMPUS,
    "pit": _DEADLY,
    "deadly": _DEADLY,
}
# Each picture comes with what it shows, and with the cells where a wumpus or a gold is gone.
_pictures = WeakKeyDictionary[KnownMap, tuple[object, Set[Cell], Surface]]()


def draw(pen: Pen, grid: Grid, state: State) -> None:
    columns, rows = grid.visible(state.extent)
    part = _picture(pen, state).subsurface(
        columns[0] - 1, MAX_SIDE - rows[-1], len(columns), len(rows)
    )
    target = pen.pixels(
        grid.square((columns[0], rows[-1])).union(grid.square((columns[-1], rows[0])))
    )
    pen.surface.blit(pygame.transform.scale(part, target.size), target)


def _picture(pen: Pen, state: State) -> Surface:
    """One pixel to a cell, repainted only where what is known has changed."""
    known_map, cave, game = state.session.known, state.cave, state.playback.step.game
    revealed, blind, editing = state.revealed, state.options.blind, bool(state.editor)
    subject = cave, revealed, blind, editing, pen.light
    drawn_for, gone_before, picture = _pictures.get(known_map, (None, frozenset(), None))
    gone = game.dead | game.grabbed
    stale = known_map.touched | gone.symmetric_difference(gone_before)
    if not picture or drawn_for != subject:
        picture = art.blank(MAX_SIDE, MAX_SIDE)
        picture.fill(pen.rgb(theme.ROCK))
        pit = pen.rgb(_DEADLY)
        for x, y in cave.pits if revealed else ():
            picture.set_at((x - 1, MAX_SIDE - y), pit)
        stale |= known_map.cells.keys() | cave.wumpuses | cave.golds
    _pictures[known_map] = subject, gone, picture
    for cell in stale:
        known = UNSEEN if editing else known_map.at(cell)
        holds = (cave if editing else game).letters(cell) if revealed else ""
        colour = _speck(known.felt_only if blind else known, holds)
        picture.set_at((cell[0] - 1, MAX_SIDE - cell[1]), pen.rgb(colour))
    known_map.touched.clear()
    return picture


def _speck(known: Known, holds: str) -> Colour:
    """The kinds of cell differ in lightness as well as in hue."""
    if holds not in ("", "w"):
        return theme.WUMPUS if "W" in holds else theme.GOLD if "G" in holds else _SPECKS["pit"]
    if known.felt:
        return theme.FLOOR
    return theme.ROCK if known == UNSEEN else _SPECKS[status(known).word]
