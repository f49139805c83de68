"""The working of a question: the steps that one of the textbook's algorithms takes on it.

The algorithms are in `kb.engines`, and know only numbers. Each file here runs one of them, and
keeps its steps as formulas with reasons: a `Working`, which a terminal, a window or a notebook
only has to draw.
"""

from kb.errors import LogicError
from kb.working.chaining import BackwardChaining, ForwardChaining
from kb.working.cnf import CnfWorking
from kb.working.dpll import Dpll
from kb.working.relevance import bearing_on
from kb.working.resolution import Resolution
from kb.working.truth_table import TruthTable
from kb.working.walksat import WalkSat
from kb.working.working import Working, WorkingStep

__all__ = [
    "WORKINGS",
    "CnfWorking",
    "Dpll",
    "TruthTable",
    "Working",
    "WorkingStep",
    "bearing_on",
    "working_named",
]

WORKINGS: dict[str, type[Working]] = {
    working.engine: working
    for working in (TruthTable, Resolution, Dpll, ForwardChaining, BackwardChaining, WalkSat)
}


def working_named(engine: str) -> type[Working]:
    """The kind of working that shows this engine's steps."""
    if engine not in WORKINGS:
        raise LogicError(f"{engine!r} shows no working; choose from {', '.join(WORKINGS)}")
    return WORKINGS[engine]
