"""One instance of a built-in axiom at a time, since grounding the whole cave would take long."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from operator import itemgetter

from kb import Schema, Sentence, at_most, bounds, symbol
from wumpus.reasoning.axioms import Axiom, Instance
from wumpus.reasoning.vocabulary import ALIVE, symbols, symbols_near
from wumpus.world.grid import Cell, Size

Pick = Callable[[tuple[str, ...]], tuple[str, ...]]  # some of the names, by their positions


def instances_at(axioms: Iterable[Axiom], cell: Cell, size: Size) -> list[Sentence]:
    """Each axiom's instance for one cell. It may name that cell, and the P and W of neighbours."""
    x, y = cell
    names = (*symbols_near(cell, size), ALIVE)
    instances: list[Sentence] = []
    for axiom in axioms:
        schema, pick = _template(axiom, x > 1, x < size[0], y > 1, y < size[1])
        instances.append(Instance(axiom, schema, pick(names), cell))
    return instances


def count_among(axiom: Axiom, cells: Iterable[Cell]) -> Sentence:
    """That these cells hold at most as many wumpuses as the axiom counts in the whole cave."""
    names = tuple(dict.fromkeys(symbols(cell).wumpus for cell in cells))
    return Instance(axiom, _upper_bound(axiom, len(names)), names, ())


@lru_cache
def _upper_bound(axiom: Axiom, members: int) -> Schema:
    _, most = bounds(axiom.formula)
    return Schema(at_most(most, *(symbol(f"W{n}") for n in range(members))), axiom.origin)


@cache
def _template(
    axiom: Axiom, west: bool, east: bool, south: bool, north: bool
) -> tuple[Schema, Pick]:
    """The instance for any cell with neighbours on these sides, and how to find its symbols.

    It is grounded once, in a cave just large enough. Around every such cell, the symbols of the
    instance have the same positions among those that are near.
    """
    x, y = (2 if west else 1), (2 if south else 1)
    size = (x + 1 if east else x), (y + 1 if north else y)
    instance, near = axiom.instance((x, y), size), [*symbols_near((x, y), size), ALIVE]
    return instance.schema, itemgetter(*map(near.index, instance.symbols))
