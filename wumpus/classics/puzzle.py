"""Sliding tiles on a board of any shape. An action is the way that the gap moves."""

import re
from collections.abc import Callable
from itertools import combinations
from math import isqrt
from operator import getitem

from wumpus.classics.classic import Classic, require_between
from wumpus.errors import InputError

Board = bytes  # the tiles row by row, a byte each, since a search holds very many boards
GAP = 0
MAX_SQUARES = 256
HEURISTICS: dict[str, Callable[[int], int]] = {  # what a tile counts for, this far from home
    "manhattan": lambda distance: distance,
    "misplaced": lambda distance: min(distance, 1),
}


class Puzzle(Classic[Board, str]):
    """The sliding-tile puzzle, such as the 8-puzzle."""

    def __init__(
        self, start: Board, goal: Board, width: int | None = None, heuristic: str = "manhattan"
    ) -> None:
        """The board is square unless its `width` is given."""
        size = len(start)
        if len(goal) != size:
            raise InputError(f"the start has {size} squares but the goal has {len(goal)}")
        if width is None and isqrt(size) ** 2 != size:
            raise InputError(f"{size} squares do not make a square board: give its width")
        self.width = width = isqrt(size) if width is None else width
        if width < 2 or size % width or size == width:
            raise InputError(f"{size} squares do not make 2 or more rows and columns, {width} wide")
        self.initial, self.goal = start, goal

        self.shift = {"up": -width, "down": width, "left": -1, "right": 1}
        self.moves = [self._moves(gap) for gap in range(size)]
        self.penalty = [self._penalties(square, HEURISTICS[heuristic]) for square in range(size)]
        if not self.solvable():
            self.why_unsolvable = f"the start and the goal, {self.describe(goal)}, differ in parity"

    def _moves(self, gap: int) -> list[str]:
        adjacent = [square for square in range(len(self.goal)) if self.distance(gap, square) == 1]
        return [way for way, shift in self.shift.items() if gap + shift in adjacent]

    def _penalties(self, square: int, penalty: Callable[[int], int]) -> list[int]:
        """What each tile adds to the heuristic when it is on this square."""
        tiles = range(1, len(self.goal))
        return [0, *(penalty(self.distance(square, self.goal.index(tile))) for tile in tiles)]

    def actions(self, state: Board) -> list[str]:
        return self.moves[state.index(GAP)]

    def result(self, state: Board, action: str) -> Board:
        tiles = bytearray(state)
        gap = state.index(GAP)
        target = gap + self.shift[action]
        tiles[gap], tiles[target] = tiles[target], GAP
        return bytes(tiles)

    def is_goal(self, state: Board) -> bool:
        return state == self.goal

    def heuristic(self, state: Board) -> float:
        """The sum of the tiles' penalties, each looked up by its square."""
        return sum(map(getitem, self.penalty, state))

    def distance(self, one: int, other: int) -> int:
        """The Manhattan distance between two squares."""
        width = self.width
        return abs(one // width - other // width) + abs(one % width - other % width)

    def solvable(self) -> bool:
        """Can the goal be reached? This is the parity test.

        A move is one swap and one step of the gap, so the two counts are both odd or both even.
        """
        homes = [self.goal.index(tile) for tile in self.initial]
        swaps = sum(first > second for first, second in combinations(homes, 2))
        return swaps % 2 == self.distance(self.initial.index(GAP), self.goal.index(GAP)) % 2

    def describe(self, state: Board) -> str:
        rows = (state[start : start + self.width] for start in range(0, len(state), self.width))
        return " / ".join(" ".join(map(str, row)) for row in rows)


def parse_board(text: str) -> Board:
    """Read a board like "1 2 3 0", "1,2/3,_" or, with tiles below ten, "1230"."""
    tiles = [tile for row in _rows(text) for tile in row]
    require_between("the number of squares", len(tiles), 4, MAX_SQUARES)
    for tile in map(str, range(len(tiles))):
        if tile not in tiles:
            raise InputError(
                f"{text!r} lacks tile {tile}: it must hold each of 0 (the gap) to {len(tiles) - 1}"
            )
    return bytes(map(int, tiles))


def typed_width(*boards: str, width: int | None = None) -> int | None:
    """The one width that the rows of the boards and `width` agree on, if any of them tells."""
    widths = {width} if width is not None else set()
    for rows in map(_rows, boards):
        if 1 < len(rows) < sum(map(len, rows)):
            widths.update(map(len, rows))
    if len(widths) > 1:
        raise InputError(f"the board cannot be both {min(widths)} and {max(widths)} squares wide")
    return min(widths, default=None)


def _rows(text: str) -> list[list[str]]:
    text = text.replace("_", "0")
    one_digit_each = sum(map(str.isdigit, text)) <= 10  # then tiles need no spaces between them
    tile = r"[^\s,\[(]" if one_digit_each else r"[^\s,\[(]+"
    rows = (re.findall(tile, row) for row in re.split(r"[/;\n\])]", text))
    return [row for row in rows if row]
