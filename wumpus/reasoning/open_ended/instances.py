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
        name if field is None else symbols((x + dx, y + dy))[field]
        for name, field, dx, dy in offsets
    ]
    return Instance(axiom, schema, tuple(names), cell)


def count_among(axiom: Axiom, cells: Iterable[Cell]) -> Sentence:
    """That these cells hold at most as many wumpuses as the axiom counts in the whole cave."""
    _, most = bounds(axiom.formula)
    schema = Schema(at_most(most, *(symbol(symbols(cell).wumpus) for cell in cells)), axiom.origin)
    return Instance(axiom, schema, schema.places, ())


@cache
def _template(
    axiom: Axiom, west: bool, east: bool, south: bool, north: bool
) -> tuple[Schema, list[tuple[str, int | None, int, int]]]:
    """The instance for a cell with neighbours on these sides, ready to be shifted to any such cell.

    It is grounded once, in a cave just large enough. Each symbol is kept with its field in
    `Symbols` and its distance from the cell. One that is about no cell, as Alive is, has no field.
    """
    x, y = (2 if west else 1), (2 if south else 1)
    size = (x + 1 if east else x), (y + 1 if north else y)
    (instance,) = [one for one in axiom.instances(size) if one.about[:2] == (x, y)]
    offsets: list[tuple[str, int | None, int, int]] = []
    for name in instance.symbols:
        if cell := cell_of(name):
            offsets.append((name, symbols(cell).index(name), cell[0] - x, cell[1] - y))
        else:
            offsets.append((name, None, 0, 0))
    return instance.schema, offsets
