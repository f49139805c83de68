"""A knowledge base for propositional logic. It knows nothing of caves."""

from kb.answer import Answer
from kb.engines import ENGINES
from kb.errors import Contradiction, LimitError, LogicError, ParseError
from kb.knowledge_base import KnowledgeBase
from kb.sentence import Schema, Sentence, as_formula, to_sympy
from kb.syntax.dimacs import Cnf, from_dimacs, read_dimacs, to_dimacs
from kb.syntax.formula import Formula

__all__ = [
    "ENGINES",
    "Answer",
    "Cnf",
    "Contradiction",
    "Formula",
    "KnowledgeBase",
    "LimitError",
    "LogicError",
    "ParseError",
    "Schema",
    "Sentence",
    "as_formula",
    "from_dimacs",
    "read_dimacs",
    "to_dimacs",
    "to_sympy",
]
