"""Reasoning as data: what each step told, asked and proved, for narration and the window."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from kb import Answer, Formula, Sentence
from kb.copying import detached
from kb.syntax.formula import any_of, symbol
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import Action, Percept
from wumpus.world.grid import ENTRANCE, Cell, Size, neighbours
from wumpus.world.rules import Rules

if TYPE_CHECKING:
    from kb.proof import Explanation


class Kind(StrEnum):
    OK = "ok"
    PIT = "pit"
    WUMPUS = "wumpus"


class Claim(NamedTuple):
    """At least one of the cells is of this kind. With a single cell, it is a plain fact."""

    kind: Kind
    cells: tuple[Cell, ...]

    @property
    def formula(self) -> Formula:
        return any_of(*(symbol(getattr(symbols(cell), self.kind)) for cell in self.cells))

    def __str__(self) -> str:
        return str(self.formula)


class Thought(NamedTuple):
    told: tuple[Sentence, ...] = ()
    asked: tuple[tuple[Cell, Answer], ...] = ()  # "is it OK?"
    proved: tuple[Claim, ...] = ()  # new facts
    opened: tuple[Claim, ...] = ()  # new disjunctions
    closed: tuple[Claim, ...] = ()  # disjunctions that have been settled or narrowed


class Observer:
    """Follows any player's game, and says what logic makes of each step."""

    def __init__(self, rules: Rules, engine: str = "sat") -> None:
        self.beliefs = Beliefs(rules, engine)
        self.pits: set[Cell] = set()  # proved
        self.wumpus: Cell | None = None  # proved
        self.reach: Size = ENTRANCE  # the furthest column and row visited
        self._open: dict[Cell | None, Claim] = {}  # by breezy cell; the wumpus's is under None
        self._smelt = False

    def fork(self) -> "Observer":
        twin = detached(self)
        twin.beliefs = self.beliefs.fork()
        return twin

    def latest_open(self, most: int) -> list[Claim]:
        """Oldest first. Two breezes may mean the same, and no more than four can."""
        latest = dict.fromkeys(islice(reversed(self._open.values()), 4 * most))
        return list(latest)[:most][::-1]

    def update(self, action: Action | None, percept: Percept) -> Thought:
        """Take in an action (None at the start) and the percept after it."""
        beliefs = self.beliefs
        already_told = 0 if action is None else len(beliefs.kb.sentences)
        size = beliefs.size
        if not beliefs.update(action, percept):
            return Thought()
        self._smelt |= percept.stench
        self.reach = max(self.reach[0], beliefs.cell[0]), max(self.reach[1], beliefs.cell[1])
        proved = [Claim(Kind.OK, (cell,)) for cell, answer in beliefs.asked.items() if answer]
        proved += self._find_pits() + self._find_wumpus()
        return Thought(
            tuple(told.as_it_stands() for told in beliefs.kb.sentences[already_told:]),
            tuple(beliefs.asked.items()),
            tuple(proved),
            *self._revise_open(new_wall=beliefs.size != size),
        )

    def explain(self, claim: Claim) -> "Explanation":
        return self.beliefs.kb.explain(claim.formula, self.beliefs.supposed)

    def _find_pits(self) -> list[Claim]:
        deadly = [cell for cell, answer in self.beliefs.asked.items() if answer is Answer.REFUTED]
        pits = [c for c in deadly if c not in self.pits and self.beliefs.ask(symbols(c).pit)]
        self.pits.update(pits)
        return [Claim(Kind.PIT, (cell,)) for cell in pits]

    def _find_wumpus(self) -> list[Claim]:
        for cell in () if self.wumpus else self.beliefs.theory.suspects:
            if self.beliefs.ask(symbols(cell).wumpus):
                self.wumpus = cell
                return [Claim(Kind.WUMPUS, (cell,))]
        return []

    def _revise_open(self, new_wall: bool) -> tuple[tuple[Claim, ...], tuple[Claim, ...]]:
        """Only an open breeze beside a cell just entered or asked about can read differently."""
        beliefs = self.beliefs
        changed = [beliefs.cell, *beliefs.asked]
        nearby = [n for cell in changed for n in neighbours(cell, beliefs.size) if n in self._open]
        if new_wall:
            nearby += filter(None, self._open)
        if beliefs.visited[beliefs.cell].breeze:
            nearby.insert(0, beliefs.cell)
        revised: dict[Cell | None, Claim | None] = {
            cell: self._disjunction(Kind.PIT, neighbours(cell, beliefs.size))
            for cell in dict.fromkeys(nearby)
        }
        if self._smelt:
            suspects = [] if self.wumpus else beliefs.theory.suspects
            revised[None] = self._disjunction(Kind.WUMPUS, suspects)
        before = {self._open.pop(key, None): None for key in revised}
        self._open |= {key: claim for key, claim in revised.items() if claim}
        after = dict.fromkeys(revised.values())
        return (
            tuple(claim for claim in after if claim and claim not in before),
            tuple(claim for claim in before if claim and claim not in after),
        )

    def _disjunction(self, kind: Kind, cells: Sequence[Cell]) -> Claim | None:
        answers = {cell: self.beliefs.ask(getattr(symbols(cell), kind)) for cell in cells}
        possible = [cell for cell, answer in answers.items() if answer is not Answer.REFUTED]
        if not possible or any(answers.values()):
            return None
        return Claim(kind, tuple(sorted(possible, reverse=True)))
