"""Which theory a game is played with, and in which of the two ways it is told."""

from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.reasoning.evidence import Evidence
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.reasoning.several_wumpuses import SeveralWumpuses
from wumpus.reasoning.textbook import TextbookWay
from wumpus.reasoning.theory import MAX_CELLS, Theory, load_axioms, shipped, with_counts
from wumpus.world.rules import Rules

CLASSROOM = 100  # cells; in a larger cave, telling everything would make each question slow


def choose_way(
    rules: Rules, engine: Any, axioms: str | Path | Theory | None
) -> tuple[Theory, TextbookWay | OpenEndedWay]:
    """The textbook way, unless the cave is large, its size hidden, or the engine not PySAT."""
    cells = rules.size[0] * rules.size[1] if rules.size else None
    theory = theory_for(rules, axioms)
    if theory is built_in(rules):
        # Only the textbook way tells the counts above 1, so then it serves any engine.
        counted = rules.wumpuses > 1 or rules.pit_count is not None
        if not cells or cells > CLASSROOM or (engine != "sat" and not counted):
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
    return theory, TextbookWay(theory, rules.size, engine, rules.pit_count)


def theory_for(rules: Rules, axioms: str | Path | Theory | None) -> Theory:
    """The axioms given or else the built-in ones, with the numbers of these rules filled in."""
    if axioms is None:
        axioms = shipped("classic" if rules.wumpuses == 1 else "several")
    return with_counts(load_axioms(axioms), rules.wumpuses, rules.pit_count)


def built_in(rules: Rules) -> Theory:
    """The shipped theory that is true under these rules."""
    return theory_for(rules, None)


def evidence_for(rules: Rules, theory: Theory) -> Evidence:
    """What puts the percepts of a new game into the theory's words."""
    one = rules.wumpuses <= 1 and not theory.has_dead
    return Evidence(rules.wumpuses) if one else SeveralWumpuses(rules.wumpuses)
