"""From the two models of an unknown answer to two caves that fit everything perceived."""

from collections.abc import Iterator
from itertools import compress

from kb import Model
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.reasoning.vocabulary import cells_named, symbols
from wumpus.world.cave import Cave
from wumpus.world.grid import MAX_SIDE, Cell, Size, inside
from wumpus.world.moves import line_of_fire


def example_caves(beliefs: Beliefs, models: list[Model], named: list[Cell]) -> list[Cave]:
    """A cave for each model, all of one size that holds the named cells. It has gold if seen."""
    contents = [_hazards(model, beliefs) for model in models]
    filled = [cell for pits, wumpus in contents for cell in (*pits, wumpus) if cell]
    size = _size_to_hold([*named, *filled], beliefs)
    gold = next((cell for cell, felt in beliefs.visited.items() if felt.glitter), None)
    return [Cave(*size, set(pits), wumpus, gold) for pits, wumpus in contents]


def _hazards(model: Model, beliefs: Beliefs) -> tuple[list[Cell], Cell | None]:
    """The pits and the wumpus. An open-ended model may leave the wumpus somewhere out of view."""
    true = list(compress(model, model.values()))
    pits, wumpuses = (cells_named(n for n in true if n.startswith(kind)) for kind in ("P[", "W["))
    way = beliefs.way
    if wumpuses or not (isinstance(way, OpenEndedWay) and way.count):
        return pits, wumpuses[0] if wumpuses else None
    return pits, next(cell for cell in _hiding_places(way) if symbols(cell).wumpus not in model)


def _hiding_places(way: OpenEndedWay) -> Iterator[Cell]:
    """Where the arrow leaves room for the wumpus, from the entrance outwards."""
    if way.shot and way.shot.scream:
        yield from line_of_fire(way.shot.pose, way.size)
        return
    for side in range(1, max(way.size) + 1):
        for other in range(side, 0, -1):
            for cell in ((side, other), (other, side)):
                if inside(cell, way.size) and not way.cleared_by_arrow([cell]):
                    yield cell


def _size_to_hold(cells: list[Cell], beliefs: Beliefs) -> Size:
    """A side that is still hidden is made just long enough, but no shorter than is usual."""
    usual = beliefs.rules.layouts[0].size
    width, height = (
        side
        if side < MAX_SIDE
        else max(usual[axis], *(c[axis] for c in (*beliefs.visited, *cells)))
        for axis, side in enumerate(beliefs.size)
    )
    return width, height
