"""From the two models of an unknown answer to two caves that fit everything perceived."""

from collections.abc import Iterable, Iterator
from itertools import islice

from kb import Model
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.evidence import Shot
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.reasoning.vocabulary import cells_named, kind_of, name_of, symbols
from wumpus.world.cave import Cave
from wumpus.world.grid import MAX_SIDE, Cell, Size, inside
from wumpus.world.moves import first_hit, line_of_fire


def example_caves(beliefs: Beliefs, models: list[Model], named: list[Cell]) -> list[Cave]:
    """A cave for each model, all of one size that holds the named cells. It has the golds seen."""
    rules = beliefs.rules
    contents = [
        (
            _hazards("P", rules.pit_count, model, beliefs),
            _hazards("W", rules.wumpuses, model, beliefs),
        )
        for model in models
    ]
    filled = [cell for pits, wumpuses in contents for cell in (*pits, *wumpuses)]
    size = _size_to_hold([*named, *filled], beliefs)
    golds = [cell for cell, felt in beliefs.visited.items() if felt.glitter]
    return [
        Cave(*size, pits, wumpuses=wumpuses, golds=golds, entrance=rules.entrance)
        for pits, wumpuses in contents
    ]


def is_real(cave: Cave, model: Model, beliefs: Beliefs, named: list[Cell]) -> bool:
    """Does the cave keep to the rules, and to what its model says of the visited and named cells?

    It may not if the base has less than the whole truth: weak axioms, or no count in a large cave.
    """
    rules = beliefs.rules
    if len(cave.wumpuses) != rules.wumpuses or rules.pit_count not in (None, len(cave.pits)):
        return False
    truths: Model = {}
    for cell in (*beliefs.visited, *named):
        here = symbols(cell)
        truths |= {here.breeze: cave.breezy(cell), here.stench: cave.smelly(cell)}
    for cell in named:
        truths[symbols(cell).ok] = not {"P", "W"} & set(letters_after(beliefs.shots, cave, cell))
    return all(model.get(name, truth) == truth for name, truth in truths.items())


def letters_after(shots: Iterable[Shot], cave: Cave, cell: Cell) -> str:
    """What the cell holds, as `Cave.letters`, with w for a wumpus that the shots have killed."""
    letters = cave.letters(cell)
    if "W" not in letters:
        return letters
    living = set(cave.wumpuses)
    for shot in shots:
        living.discard(first_hit(shot.pose, living))
    return letters if cell in living else letters.replace("W", "w")


def _hazards(kind: str, count: int | None, model: Model, beliefs: Beliefs) -> list[Cell]:
    """The pits, or the wumpuses. An open-ended model may leave some to be placed out of view."""
    cells = cells_named(name for name, true in model.items() if true and kind_of(name) == kind)
    if isinstance(way := beliefs.way, OpenEndedWay) and count and len(cells) < count:
        places = _hiding_places(way) if kind == "W" else _outwards(way.size)
        free = (cell for cell in places if name_of(kind, cell) not in model)
        cells += islice(free, count - len(cells))
    return cells


def _hiding_places(way: OpenEndedWay) -> Iterator[Cell]:
    """Where the arrows leave room for a wumpus."""
    screams = [shot for shot in way.shots if shot.scream]
    cells = line_of_fire(screams[0].pose, way.size) if screams else _outwards(way.size)
    return (cell for cell in cells if not way.cleared_by_arrow([cell]))


def _outwards(size: Size) -> Iterator[Cell]:
    """Every cell, those nearest to the bottom left corner first."""
    for side in range(1, max(size) + 1):
        square = [cell for n in range(side, 0, -1) for cell in ((side, n), (n, side))]
        yield from (cell for cell in dict.fromkeys(square) if inside(cell, size))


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
