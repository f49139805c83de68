"""Cells, headings and poses. They are plain tuples, because a cave may have a million."""

from functools import lru_cache

Cell = tuple[int, int]  # (column, row), from (1, 1) at the bottom left
Size = tuple[int, int]  # (width, height)
Heading = tuple[int, int]  # one step, as (dx, dy)
Pose = tuple[Cell, Heading]

MAX_SIDE = 1000

EAST, NORTH, WEST, SOUTH = (1, 0), (0, 1), (-1, 0), (0, -1)
HEADINGS = {EAST: "east", NORTH: "north", WEST: "west", SOUTH: "south"}
LEFT_OF = {EAST: NORTH, NORTH: WEST, WEST: SOUTH, SOUTH: EAST}
RIGHT_OF = {left: heading for heading, left in LEFT_OF.items()}

ENTRANCE: Cell = (1, 1)
START: Pose = (ENTRANCE, EAST)


def cells(size: Size) -> list[Cell]:
    """Every cell, row by row from the entrance."""
    return [(x, y) for y in range(1, size[1] + 1) for x in range(1, size[0] + 1)]


def inside(cell: Cell, size: Size) -> bool:
    return 1 <= cell[0] <= size[0] and 1 <= cell[1] <= size[1]


def ahead(cell: Cell, heading: Heading) -> Cell:
    return cell[0] + heading[0], cell[1] + heading[1]


@lru_cache(maxsize=2**10)
def neighbours(cell: Cell, size: Size) -> tuple[Cell, ...]:
    """The adjacent cells: east, north, west, south."""
    x, y = cell
    around = (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)
    if 1 < x < size[0] and 1 < y < size[1]:
        return around
    return tuple(other for other in around if inside(other, size))


def distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def out_of_line(a: Cell, b: Cell) -> int:
    """The steps from one cell to the row or the column of the other."""
    return min(abs(a[0] - b[0]), abs(a[1] - b[1]))


def label(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"
