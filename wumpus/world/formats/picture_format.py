"""The project's own cave format: a picture of the cave, top row first."""

import csv
import re

from wumpus.errors import InputError, at_line
from wumpus.world.cave import Cave, check_place
from wumpus.world.grid import ENTRANCE, MAX_SIDE, Cell, Size
from wumpus.world.rules import check_size

is_cell = re.compile(r"[.-]?|[pwga]+", re.IGNORECASE).fullmatch

_THINGS = {"P": "a pit", "W": "the wumpus", "G": "the gold", "A": "the entrance"}


def write(cave: Cave) -> str:
    def row(y: int) -> str:
        letters = (
            "A" * ((x, y) == ENTRANCE) + cave.letters((x, y)) for x in range(1, cave.width + 1)
        )
        return " ".join(cell or "." for cell in letters) + "\n"

    return "".join(map(row, range(cave.height, 0, -1)))


def read(lines: list[tuple[int, str]]) -> Cave:
    """The cave in these numbered lines, which are free of comments."""
    rows = _split(lines)
    if not rows:
        raise InputError("there is no cave in the file")
    size = len(rows[0][1]), len(rows)
    found: dict[str, list[Cell]] = {letter: [] for letter in _THINGS}
    for y, (number, row) in zip(range(len(rows), 0, -1), rows, strict=True):
        with at_line(number):
            for word in row:
                if not is_cell(word):
                    raise InputError(
                        f"{word[:20]!r} is not a cell: use . or the letters P, W and G"
                    )
            if len(row) != size[0]:
                raise InputError(
                    f"this row has {len(row)} cells, but line {rows[0][0]} has {size[0]}"
                )
            check_size(*size)
            for x, word in enumerate(row, 1):
                for letter in word.upper().strip(".-"):
                    _place(letter, (x, y), size, found)
    wumpus, gold = (next(iter(found[letter]), None) for letter in "WG")
    return Cave(*size, set(found["P"]), wumpus, gold)


def _place(letter: str, cell: Cell, size: Size, found: dict[str, list[Cell]]) -> None:
    if letter == "A":
        if cell != ENTRANCE:
            raise InputError("the entrance, A, must be at the bottom left")
        return
    if letter != "P" and found[letter]:
        raise InputError(f"{_THINGS[letter]} appears twice; a cave has at most one")
    check_place(_THINGS[letter], cell, size)
    found[letter].append(cell)


def _split(lines: list[tuple[int, str]]) -> list[tuple[int, list[str]]]:
    filled = [(number, line) for number, line in lines if line.strip()]
    check_size(2, len(filled) or 1)
    if any(len(line) > 50 * MAX_SIDE for _, line in lines):
        raise InputError(f"a line is too long for a cave, whose side is at most {MAX_SIDE:,} cells")
    text = "\n".join(line for _, line in filled)
    separator = next((mark for mark in ";,\t" if mark in text), None)
    # Someone who types a dot in every empty cell uses tabs only to line things up.
    typed = [(number, line.split()) for number, line in filled]
    dotted = "." in text or "-" in text
    if separator is None or (separator == "\t" and dotted and _is_typed(lines)):
        return typed
    rows = [
        (
            number,
            [
                cell.strip()
                for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ],
        )
        for number, line in lines
        if line.strip() or separator in line
    ]
    if dotted and all(all(row[:-1]) and not row[-1] for _, row in rows):
        return [(number, row[:-1]) for number, row in rows]
    return rows


def _is_typed(lines: list[tuple[int, str]]) -> bool:
    """A spreadsheet puts as many tabs in every row, and no spaces between cells."""
    tabs = {line.count("\t") for _, line in lines}
    spaced = any(re.search(r"\S +\S", line) for _, line in lines)
    full = (
        all(line.strip() for _, line in lines)
        and len({len(line.split()) for _, line in lines}) == 1
    )
    return len(tabs) > 1 or spaced or full
