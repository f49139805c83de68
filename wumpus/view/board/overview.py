"""The board from far away, where a cell is a speck of colour."""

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
from wumpus.world.grid import MAX_SIDE

_DEADLY = Colour((205, 105, 45), (205, 105, 45))
_SPECKS = {
    "safe": Colour((150, 245, 215), (60, 200, 160)),
    "unknown": Colour((70, 110, 215), (40, 70, 170)),
    "wumpus": theme.WUMPUS,
    "pit": _DEADLY,
    "deadly": _DEADLY,
}
_pictures = WeakKeyDictionary[KnownMap, tuple[object, Surface]]()  # each with what it shows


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
    stale = known_map.touched | {cell for cell in (cave.wumpus, cave.gold) if cell}
    drawn_for, picture = _pictures.get(known_map, (None, None))
    if not picture or drawn_for != subject:
        picture = art.blank(MAX_SIDE, MAX_SIDE)
        _pictures[known_map] = subject, picture
        picture.fill(pen.rgb(theme.ROCK))
        pit = pen.rgb(_DEADLY)
        for x, y in cave.pits if revealed else ():
            picture.set_at((x - 1, MAX_SIDE - y), pit)
        stale |= known_map.cells.keys()
    for cell in stale:
        known = UNSEEN if editing else known_map.cells.get(cell, UNSEEN)
        holds = cave.letters(cell) if revealed else ""
        colour = _speck(Known(known.felt) if blind else known, holds, game.wumpus_alive)
        picture.set_at((cell[0] - 1, MAX_SIDE - cell[1]), pen.rgb(colour))
    known_map.touched.clear()
    return picture


def _speck(known: Known, holds: str, wumpus_alive: bool) -> Colour:
    """The kinds of cell differ in lightness as well as in hue."""
    if holds:
        return theme.WUMPUS if "W" in holds else theme.GOLD if "G" in holds else _SPECKS["pit"]
    if known.felt:
        return theme.FLOOR
    return theme.ROCK if known == UNSEEN else _SPECKS[status(known, wumpus_alive).word]
