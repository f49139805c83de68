"""The many ways to type a cave's symbols: P22, P2,2, P_2_2, P_{2,2} and p[2, 2] are all P[2,2]."""

import re
from difflib import get_close_matches

from kb import Formula, Statement, as_formula, symbol
from wumpus.errors import InputError
from wumpus.reasoning.vocabulary import ALIVE, cell_of, kind_of, name_of
from wumpus.world.grid import MAX_SIDE, Cell, Size, inside

_KINDS = {"pit": "P", "wumpus": "W", "breeze": "B", "stench": "S", "safe": "OK", "dead": "Dead"}
_STEMS = {kind.lower(): kind for kind in _KINDS.values()}
_OF_AN_ARROW = re.compile(r"(Hit|Past)\[\d+,\d+,\d+\]")  # these appear in proofs
_KNOWN = "the symbols are P[x,y], W[x,y], B[x,y], S[x,y], OK[x,y], Dead[x,y] and Alive"
# A kind of symbol, and then either a column and a row, or the digits of both run together.
_NAME = re.compile(r"([A-Za-z]*)_?[\[{]?(?:(-?\d{1,9})[,_](-?\d{1,9})|(\d{2,9}))[\]}]?")


def read_question(statement: Statement, size: Size) -> Formula:
    """The statement as a formula about a cave of at most this size, in our own spelling."""
    formula = as_formula(statement)
    names = {name: spelt_out(name, size) for name in formula.symbols()}
    return formula if list(names) == list(names.values()) else formula.renamed(names)


def without_dead(formula: Formula) -> Formula:
    """The formula for a theory of one wumpus, in which Dead[x,y] is said as W[x,y] ∧ ¬Alive."""

    def meaning(name: str) -> Formula:
        if kind_of(name) == "Dead" and (cell := cell_of(name)):
            return symbol(name_of("W", cell)) & ~symbol(ALIVE)
        return symbol(name)

    return formula.substituted(meaning)


def spelt_out(name: str, size: Size) -> str:
    """The symbol that the name means in a cave of at most this size."""
    if name.lower() == ALIVE.lower():
        return ALIVE
    if _OF_AN_ARROW.fullmatch(name):
        return name
    match = _NAME.fullmatch(name)
    if not match or match[1].lower() not in _STEMS:
        raise InputError(f"{name[:40]} is not a symbol of the cave; {_advice(name, size)}")
    kind, readings = _STEMS[match[1].lower()], _readings(match)
    fitting = [name_of(kind, cell) for cell in readings if inside(cell, size)]
    if not fitting:
        nearest = name_of(kind, _nearest(readings[0], size))
        raise InputError(f"{name} is outside {_the_cave(size)}; the nearest is {nearest}")
    if fitting[1:]:
        raise InputError(f"{name} is ambiguous; write {' or '.join(fitting)}")
    return fitting[0]


def beyond_the_walls(name: str, size: Size) -> str | None:
    """The symbol that the name means, if its cell lies outside a cave of this size."""
    match = _NAME.fullmatch(name)
    if not match or match[1].lower() not in _STEMS:
        return None
    readings = _readings(match)
    if any(inside(cell, size) for cell in readings):
        return None
    return name_of(_STEMS[match[1].lower()], readings[0])


def _readings(match: re.Match[str]) -> list[Cell]:
    """The cells that a name may mean: P112 is P[1,12] or P[11,2]."""
    if not (digits := match[4]):
        return [(int(match[2]), int(match[3]))]
    cuts = [cut for cut in range(1, len(digits)) if digits[cut] != "0"] or [1]
    return [(int(digits[:cut]), int(digits[cut:])) for cut in cuts]


def _advice(name: str, size: Size) -> str:
    stem = re.split("[^a-z]", name.lower())[0]
    words = _KINDS | _STEMS | {"alive": ALIVE}
    close = get_close_matches(stem[:40], words, n=1)
    if not close:
        return _KNOWN
    if words[close[0]] == ALIVE:
        return f"did you mean {ALIVE}?"
    if match := _NAME.fullmatch(name):
        return f"did you mean {name_of(words[close[0]], _nearest(_readings(match)[0], size))}?"
    return f"give a column and a row, as in {name_of(words[close[0]], (1, 1))}"


def _nearest(cell: Cell, size: Size) -> Cell:
    return min(max(cell[0], 1), size[0]), min(max(cell[1], 1), size[1])


def _the_cave(size: Size) -> str:
    return "the cave" if MAX_SIDE in size else f"the {size[0]}×{size[1]} cave"
