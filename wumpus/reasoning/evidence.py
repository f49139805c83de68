"""Evidence: what the explorer has perceived and survived, as sentences. It assumes no axiom."""

from typing import NamedTuple

from kb import Schema, Sentence, any_of, symbol
from wumpus.reasoning.vocabulary import ALIVE, symbols
from wumpus.world.actions import Percept
from wumpus.world.grid import Cell, Pose, Size
from wumpus.world.moves import line_of_fire

P, W, B, S, Alive = map(symbol, ["P", "W", "B", "S", ALIVE])

BREEZE = {True: Schema(B, "a breeze at ({},{})"), False: Schema(~B, "no breeze at ({},{})")}
STENCH = {True: Schema(S, "a stench at ({},{})"), False: Schema(~S, "no stench at ({},{})")}
SURVIVED = Schema(~P & ~W, "stood safely at ({},{})")
DID_NOT_FALL = Schema(~P, "did not fall at ({},{})")
MISSED = Schema(~W, "the arrow flew through ({},{}) with no scream")

SCREAM = Sentence.of(~Alive, "the scream")
NEVER_ALIVE = Sentence.of(~Alive, "this cave has no wumpus")
STILL_ALIVE = Sentence.of(Alive, "no scream so far")  # may stop being true: supposed, never told


class Shot(NamedTuple):
    """An arrow that was shot."""

    pose: Pose
    scream: bool
    visited: int  # how many cells had been visited by then


def of_visit(cell: Cell, percept: Percept, wumpus_dead: bool) -> list[Sentence]:
    """What the explorer learns by standing in a cell."""
    here = symbols(cell)
    return [
        DID_NOT_FALL((here.pit,), cell) if wumpus_dead else SURVIVED((here.pit, here.wumpus), cell),
        BREEZE[percept.breeze]((here.breeze,), cell),
        STENCH[percept.stench]((here.stench,), cell),
    ]


def of_shot(shot: Shot, size: Size) -> list[Sentence]:
    """What a shot shows: that a wumpus was somewhere in its line, or that none was."""
    line = line_of_fire(shot.pose, size)
    if not shot.scream:
        return [MISSED((symbols(cell).wumpus,), cell) for cell in line]
    somewhere = any_of(*(symbol(symbols(cell).wumpus) for cell in line))
    return [SCREAM, Sentence.of(somewhere, "the arrow hit a wumpus")]
