"""The sizes that the cave may yet turn out to have."""

from collections.abc import Collection
from functools import lru_cache

from wumpus.world.grid import MAX_SIDE, Cell, Size, inside
from wumpus.world.rules import Layout, Rules

DOUBT = 0.1  # the odds that a cave goes on where the usual ones end
FAINT = 1e-9  # a weight that counts only if the percepts rule out everything else


def extent(visited: Collection[Cell]) -> Size:
    return max(visited)[0], max([y for _, y in visited])


def layouts(rules: Rules, at_most: Size, visited: Collection[Cell]) -> list[Layout]:
    if rules.size:
        return rules.layouts
    return _hidden(rules, at_most, extent(visited))


@lru_cache(maxsize=1 << 10)
def _hidden(rules: Rules, at_most: Size, seen: Size) -> list[Layout]:
    """The usual layouts that fit the walls and the cells seen, and one larger, in case none does.

    The larger one is half as large again as what has been seen, and grows with it.
    """
    walls = [side if side < MAX_SIDE else None for side in at_most]
    usual = [
        layout
        for layout in rules.layouts
        if inside(seen, layout.size)
        and all(wall in (None, side) for wall, side in zip(walls, layout.size, strict=True))
    ]
    width, height = (
        wall or min(max(side * 3 // 2 + 2, *seen), MAX_SIDE)
        for wall, side in zip(walls, seen, strict=True)
    )
    at_the_edge = any(
        not walls[axis] and all(layout.size[axis] == seen[axis] for layout in usual)
        for axis in (0, 1)
    )
    weight = DOUBT * sum(layout.weight for layout in usual) * at_the_edge
    return [*usual, Layout((width, height), (width, height), weight or FAINT)]


def gold_chance(cell: Cell, visited: int, possible: list[Layout]) -> float:
    """Roughly, the chance that an unvisited cell exists and holds the gold."""
    chance = sum(
        weight / (width * height - visited)
        for (width, height), _, weight in possible
        if cell[0] <= width and cell[1] <= height
    )
    return chance / sum(layout.weight for layout in possible)
