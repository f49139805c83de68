"""Other courses' cave files: Washington State's (wsu), UC Irvine's (uci), and dotted maps."""

import re

from wumpus.errors import InputError, at_line
from wumpus.wording import counted
from wumpus.world.cave import Cave, hazard_within
from wumpus.world.formats.picture_format import from_rows
from wumpus.world.grid import ENTRANCE, Cell, Size, cell_within, check_size, inside

Row = tuple[int, list[str]]  # a line's number and its words, in lower case

WSU_WORDS = {"size": "the size", "wumpus": "the wumpus", "gold": "the gold", "pit": "a pit"}


def read_wsu(rows: list[Row]) -> Cave:
    """The cave in lines such as `size 4` and `pit 3 1`."""
    side, pits, once = 0, set(), {}
    for number, (word, *rest) in sorted(rows, key=lambda row: row[1][0] != "size"):
        with at_line(number):
            if word not in WSU_WORDS:
                raise InputError(f"{word[:20]!r} is not one of {', '.join(WSU_WORDS)}")
            if word in once or (word == "size" and side):
                raise InputError(f"{WSU_WORDS[word]} is given twice")
            if word == "size":
                (side,) = _numbers(rest, 1, "the size")
                check_size(side, side)
                continue
            if not side:
                raise InputError("the file has no line `size N`")
            x, y = _numbers(rest, 2, f"the column and row of {WSU_WORDS[word]}")
            _check_place(WSU_WORDS[word], (x, y), (side, side))
            if word == "pit":
                pits.add((x, y))
            else:
                once[word] = x, y
    return Cave(side, side, pits, once.get("wumpus"), once.get("gold"))


def write_wsu(cave: Cave) -> str:
    """The cave as a file of Washington State's simulator."""
    if cave.width != cave.height:
        raise InputError(f"the wsu format holds only square caves, not {cave.width}×{cave.height}")
    wumpus, gold = _classic_contents(cave, "wsu")
    things = [("wumpus", wumpus), ("gold", gold), *(("pit", pit) for pit in sorted(cave.pits))]
    return f"size {cave.width}\n" + "".join(f"{word} {x} {y}\n" for word, (x, y) in things)


def read_uci(rows: list[Row]) -> tuple[Cave, list[str]]:
    """The cave, and a warning for each pit outside it: the course's generator writes such pits."""
    with at_line(rows[0][0]):
        width, height = _numbers(rows[0][1], 2, "a uci cave's columns and rows")
        check_size(width, height)
    if len(rows) < 4:
        raise InputError(f"line {rows[-1][0]}: the file ends before the number of pits")
    with at_line(rows[3][0]):
        (count,) = _numbers(rows[3][1], 1, "the number of pits")
        if count != len(rows) - 4:
            raise InputError(f"{count} pits are announced, but {len(rows) - 4} follow")
    places, warnings = [], []
    things = ["the wumpus", "the gold", *["a pit"] * count]
    for thing, (number, words) in zip(things, rows[1:3] + rows[4:], strict=True):
        with at_line(number):
            x, y = _numbers(words, 2, f"the column and row of {thing}")
            if thing == "a pit" and not inside((x + 1, y + 1), (width, height)):
                warnings.append(
                    f"line {number}: the pit at {x} {y} is outside the cave, and dropped"
                )
            else:
                _check_place(thing, (x + 1, y + 1), (width, height))
                places.append((x + 1, y + 1))
    return Cave(width, height, set(places[2:]), places[0], places[1]), warnings


def write_uci(cave: Cave) -> str:
    """The cave as a file of UC Irvine's simulator, which counts from 0."""
    wumpus, gold, *pits = (
        f"{x - 1}\t{y - 1}" for x, y in (*_classic_contents(cave, "uci"), *sorted(cave.pits))
    )
    return "\n".join([f"{cave.width}\t{cave.height}", wumpus, gold, str(len(pits)), *pits])


def read_dotted(rows: list[Row]) -> Cave:
    """The cave in a map of Ho Chi Minh City's courses: its side, then rows such as `A.B.P.-`."""
    with at_line(rows[0][0]):
        (side,) = _numbers(rows[0][1], 1, "the size")
        check_size(side, side)
    # B and S, a breeze and a stench, only repeat what follows from the other letters.
    picture = [
        (number, re.sub("[BS]", "", "".join(words).upper()).split("."))
        for number, words in rows[1:]
    ]
    cave = from_rows(picture)
    if cave.size != (side, side):
        drawn = f"{cave.width}×{cave.height}"
        raise InputError(f"line {rows[0][0]}: the size is {side}, but the map below is {drawn}")
    return cave


def _classic_contents(cave: Cave, form: str) -> tuple[Cell, Cell]:
    """The one wumpus and the one gold that a course's simulator needs."""
    if len(cave.wumpuses) > 1 or len(cave.golds) > 1 or cave.entrance != ENTRANCE:
        raise InputError(
            f"the {form} format holds only one wumpus, one gold and the entrance at (1,1)"
        )
    if not (cave.wumpus and cave.gold):
        raise InputError(f"the {form} format holds only caves with a wumpus and gold")
    return cave.wumpus, cave.gold


def _check_place(thing: str, cell: Cell, size: Size) -> None:
    if thing == "the gold":  # which may lie on the entrance
        cell_within(thing, cell, size)
    else:
        hazard_within(thing, cell, size)


def _numbers(words: list[str], count: int, what: str) -> list[int]:
    if len(words) != count or not all(re.fullmatch(r"-?\d{1,9}", word) for word in words):
        found = " ".join(words)[:40]
        raise InputError(f"expected {what} ({counted(count, 'whole number')}), found {found!r}")
    return [int(word) for word in words]
