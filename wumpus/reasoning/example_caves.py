"""From the two models of an unknown answer to two caves that fit everything perceived."""

from collections.abc import Iterator
from itertools import compress

from kb.proof.explanation import Model
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.unseen import cells_named
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.cave import Cave
from wumpus.world.grid import MAX_SIDE, Cell, Size, inside
from wumpus.world.moves import in_line, line_of_fire


def example_caves(beliefs: Beliefs, models: list[Model], named: list[Cell]) -> list[Cave]:
    """One for each model, all of one size that holds the named cells. Gold only if it was seen."""
    contents = [_hazards(model, beliefs.theory) for model in models]
    filled = [cell for pits, wumpus in contents for cell in (*pits, wumpus) if cell]
    size = _size_to_hold([*named, *filled], beliefs)
    gold = next((cell for cell, felt in beliefs.visited.items() if felt.glitter), None)
    return [Cave(*size, set(pits), wumpus, gold) for pits, wumpus in contents]


def _hazards(model: Model, theory: Theory) -> tuple[list[Cell], Cell | None]:
    true = [name for name in compress(model, model.values()) if name[0] in "PW"]
    pits, lairs = (cells_named(name for name in true if name[0] == kind) for kind in "PW")
    if lairs or not theory.has_wumpus:
        return pits, lairs[0] if lairs else None
    unseen = (cell for cell in _hiding_places(theory) if cell not in theory.in_view)
    return pits, next(cell for cell in unseen if symbols(cell).wumpus not in model)


def _hiding_places(theory: Theory) -> Iterator[Cell]:
    """Where the arrow leaves room for the wumpus, from the entrance outwards."""
    if theory.shot and theory.screamed:
        yield from line_of_fire(theory.shot, theory.size)
        return
    for side in range(1, max(theory.size) + 1):
        for other in range(side, 0, -1):
            for cell in ((side, other), (other, side)):
                if inside(cell, theory.size) and not (theory.shot and in_line(theory.shot, cell)):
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
