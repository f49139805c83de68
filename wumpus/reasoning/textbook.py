"""The textbook way to keep a base about a cave: tell every axiom first, then the evidence."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from kb import KnowledgeBase, Sentence, exactly, symbol
from wumpus.reasoning.axioms import Instance
from wumpus.reasoning.evidence import Evidence
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import Percept
from wumpus.world.grid import Cell, Size, cells


class TextbookWay:
    """A knowledge base that holds the whole theory for the whole cave."""

    def __init__(self, theory: Theory, size: Size, engine: Any, pits: int | None) -> None:
        self.size = size
        self.kb = _told(theory, size, engine, pits).fork()

    def visit(self, cell: Cell, percept: Percept, evidence: Evidence) -> None:
        """Tell the evidence of a first visit to a cell."""
        self.kb.tell_all(evidence.of_visit(cell, percept))

    def shoot(self, evidence: Evidence) -> None:
        """Tell what the last shot showed."""
        self.kb.tell_all(evidence.of_last_shot(self.size))

    def affected(self, names: Iterable[str], frontier: Mapping[str, Cell]) -> dict[str, Cell]:
        """The part of the frontier, by OK symbol, that news about these symbols could change."""
        return dict(frontier)  # any of it

    def rules_about(self, names: Iterable[str]) -> list[Sentence]:
        """The instances of the axioms that mention these symbols."""
        rules = [
            one for name in names for one in self.kb.mentioning(name) if isinstance(one, Instance)
        ]
        return list(dict.fromkeys(rules))

    def untold(self, names: Iterable[str]) -> list[Sentence]:
        """The axioms that a question about these symbols needs, and that the base lacks: none."""
        return []


@lru_cache(maxsize=8)
def _told(theory: Theory, size: Size, engine: Any, pits: int | None) -> KnowledgeBase:
    """A base with just the axioms, which each game copies. It is never asked anything."""
    kb = KnowledgeBase(engine, strict=False)
    kb.tell_all(theory.ground(size))
    if pits is not None:
        kb.tell(
            exactly(pits, *(symbol(symbols(cell).pit) for cell in cells(size))),
            "the number of pits",
        )
    return kb
