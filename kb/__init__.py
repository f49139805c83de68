"""A knowledge base for propositional logic. It knows nothing of caves."""

from kb.answer import Answer
from kb.errors import Contradiction, LimitError, LogicError, ParseError
from kb.formula import Formula
from kb.knowledge_base import KnowledgeBase
from kb.sentence import Sentence, as_formula

__all__ = [
    "Answer",
    "Contradiction",
    "Formula",
    "KnowledgeBase",
    "LimitError",
    "LogicError",
    "ParseError",
    "Sentence",
    "as_formula",
]
