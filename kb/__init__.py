"""A knowledge base for propositional logic. It knows nothing of caves."""

from typing import TYPE_CHECKING, Any

from kb.answer import Answer
from kb.copying import detached
from kb.counting.totals import Total
from kb.counting.weights import EVEN, Weight, WeightedModels
from kb.dimacs import Cnf, from_dimacs, read_dimacs, to_dimacs
from kb.display.tables import Block, Figure, Row, Table
from kb.engines import ENGINES
from kb.errors import Contradiction, LimitError, LogicError, ParseError
from kb.inquiry import Inquiry
from kb.knowledge_base import KnowledgeBase
from kb.proof import Explanation, Line, Rule, Step
from kb.proof.explanation import MORE, model_rows
from kb.proof.export import EXPORTS, to_data
from kb.proof.facts import opposite
from kb.proof.normal_form import operands
from kb.sentence import (
    Model,
    Schema,
    Sentence,
    Statement,
    as_formula,
    as_statements,
    fact,
    to_sympy,
)
from kb.syntax.formula import (
    COUNTING,
    FALSE,
    TRUE,
    Formula,
    Op,
    all_of,
    any_of,
    at_most,
    at_most_one,
    bounds,
    exactly,
    exactly_one,
    literal,
    symbol,
    with_bounds,
)
from kb.syntax.printer import quoted
from kb.working import WORKINGS, CnfWorking, Dpll, TruthTable, Working, WorkingStep

if TYPE_CHECKING:
    from kb.checking import Fault, MarkedProof, check_proof, read_proof

__all__ = [
    "COUNTING",
    "ENGINES",
    "EVEN",
    "EXPORTS",
    "FALSE",
    "MORE",
    "TRUE",
    "WORKINGS",
    "Answer",
    "Block",
    "Cnf",
    "CnfWorking",
    "Contradiction",
    "Dpll",
    "Explanation",
    "Fault",
    "Figure",
    "Formula",
    "Inquiry",
    "KnowledgeBase",
    "LimitError",
    "Line",
    "LogicError",
    "MarkedProof",
    "Model",
    "Op",
    "ParseError",
    "Row",
    "Rule",
    "Schema",
    "Sentence",
    "Statement",
    "Step",
    "Table",
    "Total",
    "TruthTable",
    "Weight",
    "WeightedModels",
    "Working",
    "WorkingStep",
    "all_of",
    "any_of",
    "as_formula",
    "as_statements",
    "at_most",
    "at_most_one",
    "bounds",
    "check_proof",
    "detached",
    "exactly",
    "exactly_one",
    "fact",
    "from_dimacs",
    "literal",
    "model_rows",
    "operands",
    "opposite",
    "quoted",
    "read_dimacs",
    "read_proof",
    "symbol",
    "to_data",
    "to_dimacs",
    "to_sympy",
    "with_bounds",
]


def __getattr__(name: str) -> Any:
    """Import the proof checker only when it is asked for, so that other commands start sooner."""
    if name not in ("Fault", "MarkedProof", "check_proof", "read_proof"):
        raise AttributeError(f"module 'kb' has no attribute {name!r}")
    from kb import checking

    return getattr(checking, name)
