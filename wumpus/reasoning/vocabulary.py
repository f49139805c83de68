"""The symbols in which we speak of a cave."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wumpus.world.grid import Cell, Size, neighbours

ALIVE = "Alive"  # a wumpus is, at the present moment

# What may stand in the brackets of each kind of symbol: a column x, a row y, a time t.
INDICES = {
    **dict.fromkeys(["P", "W", "B", "S", "Dead", "In"], ("xy",)),
    "OK": ("xy", "xyt"),
    ALIVE: ("",),
    "L": ("xyt",),
    **dict.fromkeys(["FacingEast", "FacingNorth", "FacingWest", "FacingSouth"], ("t",)),
    **dict.fromkeys(["HaveArrow", "WumpusAlive"], ("t",)),
    **dict.fromkeys(["Stench", "Breeze", "Glitter", "Bump", "Scream"], ("t",)),
    **dict.fromkeys(["Forward", "TurnLeft", "TurnRight", "Grab", "Shoot", "Climb"], ("t",)),
}


class Symbols(NamedTuple):
    """The names of one cell's symbols, such as P[3,1] and W[3,1]."""

    pit: str
    wumpus: str
    breeze: str
    stench: str
    ok: str
    dead: str  # only where there may be several wumpuses

    @property
    def hazards(self) -> tuple[str, str]:
        return self.pit, self.wumpus


@lru_cache(maxsize=2**10)
def symbols(cell: Cell) -> Symbols:
    """The symbols of a cell."""
    at = f"[{cell[0]},{cell[1]}]"
    return Symbols("P" + at, "W" + at, "B" + at, "S" + at, "OK" + at, "Dead" + at)


@lru_cache(maxsize=2**10)
def symbols_near(cell: Cell, size: Size) -> tuple[str, ...]:
    """The symbols of a cell, and then the P and the W of each neighbour."""
    names: tuple[str, ...] = symbols(cell)
    for other in neighbours(cell, size):
        names += symbols(other).hazards
    return names


def name_of(kind: str, cell: Cell) -> str:
    """The symbol of one kind for a cell, such as P[3,1]."""
    return f"{kind}[{cell[0]},{cell[1]}]"


def kind_of(name: str) -> str:
    """A symbol's name without its indices, such as P."""
    return name.partition("[")[0]


def cell_of(name: str) -> Cell | None:
    """The cell that a symbol is about, if any."""
    indices = name.partition("[")[2].rstrip("]").split(",")
    return (int(indices[0]), int(indices[1])) if len(indices) > 1 else None


def cells_named(names: Iterable[str]) -> list[Cell]:
    """The cells that the symbols are about, each once."""
    return list(dict.fromkeys(filter(None, map(cell_of, names))))
