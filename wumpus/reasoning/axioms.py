"""The logic of the cave: its symbols, and a schema for each kind of sentence."""

from functools import lru_cache

from kb.sentence import Schema, Sentence
from kb.syntax.formula import Formula, any_of, symbol
from wumpus.reasoning.vocabulary import cell_of as cell_of
from wumpus.reasoning.vocabulary import symbols as symbols
from wumpus.world.grid import Cell

ALIVE = "Alive"
ELSEWHERE = "W[elsewhere]"  # the wumpus is in a cell that has not come into view


# Symbols and sentences are values, so the cells that are met again and again can share them.
recent = lru_cache(maxsize=2**10)


def _sign_of(causes: int) -> Formula:
    return symbol("sign").iff(any_of(*(symbol(f"cause{n}") for n in range(causes))))


P, W, B, S, OK, Alive = map(symbol, ["P", "W", "B", "S", "OK", ALIVE])

# Rules. The first two come in one version for each number of cells that they mention.
BREEZE_RULE = {n: Schema(_sign_of(n), "the breeze rule for ({},{})") for n in range(1, 5)}
STENCH_RULE = {n: Schema(_sign_of(n), "the stench rule for ({},{})") for n in range(2, 6)}
SAFETY_RULE = Schema(OK.iff(~P & ~(W & Alive)), "the safety rule for ({},{})")
ALL_IN_VIEW = Schema(~W, "every cell that could hide the wumpus is in view")((ELSEWHERE,))
NO_WUMPUS = Schema(~W, "this cave has no wumpus")
NEVER_ALIVE = Schema(~Alive, "this cave has no wumpus")((ALIVE,))

# Evidence.
BREEZE = {True: Schema(B, "a breeze at ({},{})"), False: Schema(~B, "no breeze at ({},{})")}
STENCH = {True: Schema(S, "a stench at ({},{})"), False: Schema(~S, "no stench at ({},{})")}
SURVIVED = Schema(~P & ~W, "stood safely at ({},{})")
DID_NOT_FALL = Schema(~P, "did not fall at ({},{})")
STILL_ALIVE = Schema(Alive, "no scream so far")((ALIVE,))  # supposed, never told
SCREAM = Schema(~Alive, "the scream")((ALIVE,))
NOT_HIT = Schema(~W, "the arrow flew through ({},{}) with no scream")
HIT_ELSEWHERE = Schema(~W, "the arrow that killed did not pass ({},{})")
BEYOND_WALL = Schema(~P & ~W, "a bump showed that ({},{}) is outside the cave")


@recent
def visit(
    cell: Cell, around: tuple[Cell, ...], breeze: bool, stench: bool, screamed: bool
) -> tuple[Sentence, ...]:
    """What the explorer learns by standing in the cell, and what it means."""
    here = symbols(cell)
    return (
        Sentence(DID_NOT_FALL, (here.pit,), cell)
        if screamed
        else Sentence(SURVIVED, (here.pit, here.wumpus), cell),
        Sentence(BREEZE[breeze], (here.breeze,), cell),
        Sentence(STENCH[stench], (here.stench,), cell),
        *sign_rules(cell, around),
    )


def sign_rules(cell: Cell, around: tuple[Cell, ...]) -> tuple[Sentence, Sentence]:
    """What a breeze and a stench in the cell mean."""
    here = symbols(cell)
    breeze, stench = [here.breeze], [here.stench, here.wumpus]
    for there in map(symbols, around):
        breeze.append(there.pit)
        stench.append(there.wumpus)
    return (
        Sentence(BREEZE_RULE[len(around)], tuple(breeze), cell),
        Sentence(STENCH_RULE[len(around) + 1], tuple(stench), cell),
    )


@recent
def safety_rule(cell: Cell) -> Sentence:
    here = symbols(cell)
    return Sentence(SAFETY_RULE, (here.ok, here.pit, here.wumpus, ALIVE), cell)
