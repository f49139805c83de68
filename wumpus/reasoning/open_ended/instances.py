"""One instance of a built-in axiom at a time, since grounding the whole cave would take long."""

from collections.abc import Iterable
from functools import cache

from kb import Schema, Sentence, at_most, bounds, symbol
from wumpus.reasoning.axioms import Axiom, Instance
from wumpus.reasoning.vocabulary import cell_of, symbols
from wumpus.world.grid import Cell, Size


def instance_at(axiom: Axiom, cell: Cell, size: Size) -> Instance:
    """The axiom's instance for one cell. The axiom must reach no farther than the neighbours."""
    x, y = cell
    schema, offsets = _template(axiom, x > 1, x < size[0], y > 1, y < size[1])
    names = [
        symbols((x + dx, y + dy))[kind] if kind >= 0 else name for name, kind, dx, dy in offsets
    ]
    return Instance(axiom, schema, tuple(names), cell)


def count_among(axiom: Axiom, cells: Iterable[Cell]) -> Sentence:
    """What the number of wumpuses says of some cells, when they may also be in others."""
    _, most = bounds(axiom.formula)
    schema = Schema(at_most(most, *(symbol(symbols(cell).wumpus) for cell in cells)), axiom.origin)
    return Instance(axiom, schema, schema.places, ())


@cache
def _template(
    axiom: Axiom, west: bool, east: bool, south: bool, north: bool
) -> tuple[Schema, list[tuple[str, int, int, int]]]:
    """Cells with neighbours on the same sides have the same instance, shifted.

    So it is grounded once, in a cave just large enough. Each of its symbols is kept as its place
    in `Symbols` and its distance from the cell, or, if it is about no cell, as its name and -1.
    """
    x, y = 1 + west, 1 + south
    (instance,) = [one for one in axiom.instances((x + east, y + north)) if one.about[:2] == (x, y)]
    offsets = []
    for name in instance.symbols:
        if cell := cell_of(name):
            offsets.append(("", symbols(cell).index(name), cell[0] - x, cell[1] - y))
        else:
            offsets.append((name, -1, 0, 0))
    return instance.schema, offsets
