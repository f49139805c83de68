"""Which theory a game is played with, and in which of the two ways it is told."""

from functools import cache
from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.reasoning.axioms import EVERY
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.reasoning.textbook import TextbookWay
from wumpus.reasoning.theory import MAX_CELLS, Theory, load_axioms, parse_axioms, shipped
from wumpus.world.rules import Rules

CLASSROOM = 100  # cells; in a larger cave, telling everything would make each question slow


def choose_way(
    rules: Rules, engine: Any, axioms: str | Path | Theory | None
) -> tuple[Theory, TextbookWay | OpenEndedWay]:
    """The textbook way, unless the cave is large, its size hidden, or the engine not PySAT."""
    cells = rules.size[0] * rules.size[1] if rules.size else None
    theory = built_in(rules) if axioms is None else load_axioms(axioms)
    if theory is built_in(rules):
        if not cells or cells > CLASSROOM or engine != "sat":
            return theory, OpenEndedWay(theory, rules, engine)
    elif not cells:
        raise InputError(f"{theory.name} needs the size told, and the {rules.name} rules hide it")
    elif cells > MAX_CELLS:
        raise InputError(f"{theory.name} needs a cave of at most {MAX_CELLS} cells, not {cells:,}")
    elif timed := [axiom for axiom in theory.axioms if axiom.times]:
        raise InputError(
            f"{theory.name}: line {timed[0].line}: this names a time, "
            "and the logic agent has none; use --agent hybrid"
        )
    assert rules.size
    return theory, TextbookWay(theory, rules.size, engine)


def built_in(rules: Rules) -> Theory:
    """The shipped theory that is true under these rules."""
    return shipped("classic") if rules.has_wumpus else _without_wumpus()


@cache
def _without_wumpus() -> Theory:
    classic = shipped("classic")
    (none,) = parse_axioms("~W[x,y]  # no wumpus", classic.name).axioms
    return Theory(classic.name, tuple(none if EVERY in a.variables else a for a in classic.axioms))
