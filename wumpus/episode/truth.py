"""The value that each of our symbols really has in a game."""

from collections.abc import Iterable, Sequence

from wumpus.reasoning.temporal import fluents
from wumpus.reasoning.vocabulary import ALIVE, symbols
from wumpus.world.actions import Action
from wumpus.world.game import Game
from wumpus.world.grid import HEADINGS, Cell

MOST_FACTS = 8  # that are quoted to show that a sentence is false


def static_values(game: Game, cells: Iterable[Cell]) -> dict[str, bool]:
    """The true values of the symbols with no time.

    A breeze in a pit and a stench on a living wumpus are left out, since textbooks differ there.
    """
    cave = game.cave
    values = {ALIVE: game.wumpus_alive}
    for cell in cells:
        here, pit, wumpus = symbols(cell), cell in cave.pits, cell in cave.wumpuses
        living = wumpus and cell not in game.dead
        values |= {here.pit: pit, here.wumpus: wumpus, here.ok: not (pit or living)}
        values[here.dead] = cell in game.dead
        if not pit:
            values[here.breeze] = cave.breezy(cell)
        if not living:
            values[here.stench] = cave.smelly(cell)
    return values


def fluent_values(
    action: Action | None, game: Game, time: int, cells: Sequence[Cell]
) -> dict[str, bool]:
    """The symbols that name this time, and the action that led to it."""
    now = static_values(game, cells)
    values = {fluents.ok(cell, time): now[symbols(cell).ok] for cell in cells}
    values |= {fluents.at(cell, time): cell == game.cell for cell in cells}
    values |= {fluents.facing(heading, time): heading == game.heading for heading in HEADINGS}
    values |= {fluents.have_arrow(time): game.has_arrow, fluents.wumpus_alive(time): now[ALIVE]}
    values |= fluents.perceived(game.percept, time)
    if action:
        values |= {fluents.taken(other, time - 1): other == action for other in Action}
    return values
