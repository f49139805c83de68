"""The project's own cave format: a picture of the cave, top row first."""

import csv
import re

from wumpus.errors import InputError, at_line
from wumpus.world.cave import Cave, hazard_within
from wumpus.world.grid import ENTRANCE, MAX_SIDE, Cell, check_size

is_cell = re.compile(r"[.-]?|[pwga]+", re.IGNORECASE).fullmatch

_OTHER_GAME = re.compile("P_G|H_P|W_H|G_L", re.IGNORECASE)  # gas, a potion, and the signs of each

# An empty cell that touches another. Without one, a word on each line is a cave one cell wide.
_UNSPACED = re.compile(r"[.-]\S|\S[.-]")

# A picture typed in place of a file's name, such as G..W/..../..P./A...
is_one_line = re.compile(r"(?=.*A)(?=.*[./ ])[PWGA./ ]+").fullmatch

Rows = list[tuple[int, list[str]]]  # each line's number, and its cells


def write(cave: Cave) -> str:
    """The picture, with a space between cells."""

    def word(cell: Cell) -> str:
        return "A" + cave.letters(cell) if cell == cave.entrance else cave.letters(cell) or "."

    columns, rows = range(1, cave.width + 1), range(cave.height, 0, -1)
    return "".join(" ".join([word((x, y)) for x in columns]) + "\n" for y in rows)


def write_in_one_line(cave: Cave) -> str:
    """The picture with a / between rows, and with spaces only if they are needed."""
    picture = write(cave)
    if "." in picture and all(len(word) == 1 for word in picture.split()):
        picture = picture.replace(" ", "")
    return "/".join(picture.splitlines())


def read(lines: list[tuple[int, str]]) -> Cave:
    """The cave in these numbered lines, which are free of comments."""
    return from_rows(_split(lines))


def from_rows(rows: Rows) -> Cave:
    """The cave with these cells, top row first. With no A, the entrance is at the bottom left."""
    if not rows:
        raise InputError("there is no cave in the file")
    size = len(rows[0][1]), len(rows)
    found: dict[str, dict[Cell, int]] = {letter: {} for letter in "PWGA"}  # each with its line
    for y, (number, row) in zip(range(len(rows), 0, -1), rows, strict=True):
        with at_line(number):
            for x, word in enumerate(row, 1):
                for letter in _letters(word):
                    found[letter][x, y] = number
            if len(row) != size[0]:
                raise InputError(
                    f"this row has {len(row)} cells, but line {rows[0][0]} has {size[0]}"
                )
            check_size(*size)
            if len(found["A"]) > 1:
                raise InputError("the entrance, A, appears twice; a cave has one")
    entrance = next(iter(found["A"]), ENTRANCE)
    for letter, thing in ("P", "a pit"), ("W", "the wumpus"):
        if entrance in found[letter]:
            with at_line(found[letter][entrance]):
                hazard_within(thing, entrance, size, entrance)
    return Cave(*size, found["P"], wumpuses=found["W"], golds=found["G"], entrance=entrance)


def _letters(word: str) -> str:
    if not is_cell(word):
        if other := _OTHER_GAME.search(word):
            raise InputError(
                f"{other[0]} belongs to another game, with gas and potions; "
                "this one has only pits, wumpuses and gold"
            )
        raise InputError(f"{word[:20]!r} is not a cell: use . or the letters P, W and G")
    letters = word.upper().strip(".-")
    if letters.count("W") > 1 or letters.count("G") > 1:
        raise InputError(f"{word[:20]!r}: a cell holds at most one wumpus and one gold")
    return letters


def _split(lines: list[tuple[int, str]]) -> Rows:
    """The cells of each line, whether spaces, a spreadsheet's separator or nothing parts them."""
    filled = [(number, line) for number, line in lines if line.strip()]
    check_size(2, len(filled) or 1)  # refuse too many rows before any work is done on them
    if any(len(line) > 50 * MAX_SIDE for _, line in lines):
        raise InputError(f"a line is too long for a cave, whose side is at most {MAX_SIDE:,} cells")
    text = "\n".join(line for _, line in filled)
    separator = next((mark for mark in ";,\t" if mark in text), None)
    # Someone who types a dot in every empty cell uses tabs only to line things up.
    typed = [(number, line.split()) for number, line in filled]
    dotted = "." in text or "-" in text
    one_word_each = separator in (None, "\t") and all(len(words) == 1 for _, words in typed)
    if one_word_each and _UNSPACED.search(text):
        return [(number, list(word)) for number, [word] in typed]
    if separator is None or (separator == "\t" and dotted and _is_typed(lines)):
        return typed
    rows = [
        (number, _fields(line, separator))
        for number, line in lines
        if line.strip() or separator in line
    ]
    # Where empty cells have dots, a separator at the end of every row starts no further column.
    if dotted and all(all(row[:-1]) and not row[-1] for _, row in rows):
        return [(number, row[:-1]) for number, row in rows]
    return rows


def _fields(line: str, separator: str) -> list[str]:
    fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [field.strip() for field in fields]


def _is_typed(lines: list[tuple[int, str]]) -> bool:
    """Were the tabs typed? A spreadsheet puts as many in every row, and no spaces."""
    tabs = {line.count("\t") for _, line in lines}
    spaced = any(re.search(r"\S +\S", line) for _, line in lines)
    full = (
        all(line.strip() for _, line in lines)
        and len({len(line.split()) for _, line in lines}) == 1
    )
    return len(tabs) > 1 or spaced or full
