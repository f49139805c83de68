"""The knowledge base as a list to read, a page at a time, and any sentence's way to CNF."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kb import CnfWorking, Formula, Line, Sentence, any_of, literal
from wumpus.reasoning.beliefs import Beliefs
from wumpus.session.game.walkthrough import shortened
from wumpus.world.grid import Cell

PAGE_LENGTH = 100  # sentences
MOST_CLAUSES = 40


class Listing(NamedTuple):
    """One page of the sentences, the latest first. They are numbered in the order told."""

    lines: list[Line]  # those numbered above `told` are only supposed, with each question
    first: int  # how many come before this page
    matching: int  # on all pages
    told: int  # in the whole base


class Conversion(NamedTuple):
    """A sentence's steps to CNF, and its first few clauses."""

    steps: list[tuple[str, Formula]]  # each rule, and what it gives
    conclusion: str
    clauses: list[Formula]
    more_clauses: int


def listing(beliefs: Beliefs, cell: Cell | None, page: int) -> Listing:
    """That page (or the last) of the sentences that name the cell, or of all if it is None."""
    told = beliefs.kb.sentences
    sentences = [*told, *beliefs.supposed()]
    positions: Sequence[int] = range(len(sentences) - 1, -1, -1)
    if cell:
        positions = [at for at in positions if _names(sentences[at], cell)]
    first = min(page, max(0, len(positions) - 1) // PAGE_LENGTH) * PAGE_LENGTH
    lines = []
    for at in positions[first : first + PAGE_LENGTH]:
        sentence = sentences[at]
        lines.append(Line(at + 1, shortened(sentence.formula), sentence.origin, (), 0, sentence))
    return Listing(lines, first, len(positions), len(told))


def conversion(sentence: Sentence) -> Conversion:
    """The sentence, rewritten by the textbook's rules."""
    working = CnfWorking(sentence)
    steps = [(step.reason, shortened(step.formula)) for step in working.steps]
    first = list(map(shortened, working.clauses[:MOST_CLAUSES]))
    return Conversion(steps, working.conclusion, first, len(working.clauses) - len(first))


@lru_cache(maxsize=256)
def clauses(sentence: Sentence) -> list[Formula]:
    """The clauses that the solver gets, or none if they have helper variables, which are hidden."""
    names = sentence.symbols
    if sentence.schema.helpers:
        return []
    return [
        any_of(*(literal(names[abs(n) - 1], n > 0) for n in clause))
        for clause in sentence.schema.clauses
    ]


def _names(sentence: Sentence, cell: Cell) -> bool:
    """Searching the names as text is ten times as quick as reading the cell from each."""
    names, start = "".join(sentence.symbols), f"[{cell[0]},{cell[1]}"
    return f"{start}]" in names or f"{start}," in names
