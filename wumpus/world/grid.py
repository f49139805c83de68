"""Cells, headings and poses. They are plain tuples, because a cave may have a million."""

from functools import lru_cache
from operator import index

from wumpus.errors import InputError

Cell = tuple[int, int]  # (column, row), from (1, 1) at the bottom left
Size = tuple[int, int]  # (width, height)
Heading = tuple[int, int]  # one step, as (dx, dy)
Pose = tuple[Cell, Heading]

MAX_SIDE = 1000

EAST, NORTH, WEST, SOUTH = (1, 0), (0, 1), (-1, 0), (0, -1)
HEADINGS = {EAST: "east", NORTH: "north", WEST: "west", SOUTH: "south"}
LEFT_OF = {EAST: NORTH, NORTH: WEST, WEST: SOUTH, SOUTH: EAST}
RIGHT_OF = {left: heading for heading, left in LEFT_OF.items()}

ENTRANCE: Cell = (1, 1)  # in the classic game; `Rules.entrance` says where it is in any
START: Pose = (ENTRANCE, EAST)


def cells(size: Size) -> list[Cell]:
    """Every cell, row by row from the bottom left."""
    return [(x, y) for y in range(1, size[1] + 1) for x in range(1, size[0] + 1)]


def inside(cell: Cell, size: Size) -> bool:
    """Is the cell within a cave of that size?"""
    return 1 <= cell[0] <= size[0] and 1 <= cell[1] <= size[1]


def room_in(area: Size, entrance: Cell) -> int:
    """How many cells of the area can be dealt a pit, a wumpus or a gold: all but the entrance."""
    total = area[0] * area[1]
    return total - 1 if inside(entrance, area) else total


def ahead(cell: Cell, heading: Heading) -> Cell:
    """The next cell in that direction."""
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
    """The Manhattan distance: the steps from one cell to the other."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def out_of_line(a: Cell, b: Cell) -> int:
    """The steps from one cell to the row or the column of the other."""
    return min(abs(a[0] - b[0]), abs(a[1] - b[1]))


def label(cell: Cell) -> str:
    """The cell as it is printed, such as "(2,1)"."""
    return f"({cell[0]},{cell[1]})"


def check_size(width: object, height: object) -> None:
    """Refuse a size that no cave can have."""
    for side in (width, height):
        if type(side) is not int or not 1 <= side <= MAX_SIDE:
            raise InputError(f"a cave's side is from 1 to {MAX_SIDE:,} cells, not {side!r}")
    if width == height == 1:
        raise InputError("a cave needs at least one cell besides the entrance")


def cell_within(thing: str, cell: Cell, size: Size | None) -> Cell:
    """The cell of a thing, refused if it is outside a cave whose size is known.

    It comes back as a tuple, since a list such as [1, 3] would equal no cell that is entered.
    """
    try:
        x, y = map(index, cell)
    except (TypeError, ValueError):
        raise InputError(f"{thing} is at a cell such as (3, 1), not at {cell!r}") from None
    if size and not inside((x, y), size):
        raise InputError(f"{thing} at {label((x, y))} is outside the {size[0]}×{size[1]} cave")
    return x, y
