"""Reasoning as data: what each step told, asked and proved, for narration and the window."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple

from kb import Answer, Explanation, Formula, Sentence, any_of, detached, symbol
from wumpus.reasoning.axioms import Instance
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import Action, Percept
from wumpus.world.grid import ENTRANCE, Cell, Size, neighbours
from wumpus.world.rules import Rules


class Kind(StrEnum):
    """What a claim says of a cell. Each value names a field of `Symbols`."""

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
    """What logic made of one step. It is empty if the step brought no news."""

    told: tuple[Sentence, ...] = ()  # the evidence
    rules: tuple[Sentence, ...] = ()  # the instances of the axioms that matter here
    asked: tuple[tuple[Cell, Answer], ...] = ()  # "is it OK?"
    proved: tuple[Claim, ...] = ()  # new facts
    opened: tuple[Claim, ...] = ()  # new disjunctions
    closed: tuple[Claim, ...] = ()  # disjunctions that have been settled or narrowed


class Observer:
    """Follows any player's game, and says what logic makes of each step."""

    def __init__(self, rules: Rules, engine: Any = "sat", axioms: Theory | None = None) -> None:
        self.beliefs = Beliefs(rules, engine, axioms)
        self.pits: set[Cell] = set()  # proved
        self.wumpus: Cell | None = None  # proved
        self.reach: Size = ENTRANCE  # the furthest column and row visited
        self._open: dict[Cell | None, Claim] = {}  # by breezy cell; the wumpus's is under None
        self._asked: set[Cell] = set()  # ever

    def fork(self) -> "Observer":
        """A copy that can go on by itself."""
        twin = detached(self)
        twin.beliefs = self.beliefs.fork()
        return twin

    def latest_open(self, most: int) -> list[Claim]:
        """The latest few disjunctions that are still open, oldest first."""
        # Up to four breezes can give the same one.
        latest = dict.fromkeys(islice(reversed(self._open.values()), 4 * most))
        return list(latest)[:most][::-1]

    def update(self, action: Action | None, percept: Percept) -> Thought:
        """Take in an action (None at the start) and the percept after it."""
        beliefs = self.beliefs
        size, already_told = beliefs.size, len(beliefs.kb.sentences) if action else 0
        visited = len(beliefs.visited)
        if not beliefs.update(action, percept):
            return Thought()
        self.reach = max(self.reach[0], beliefs.cell[0]), max(self.reach[1], beliefs.cell[1])
        told = [one for one in beliefs.kb.sentences[already_told:] if not isinstance(one, Instance)]
        rules = []
        if len(beliefs.visited) > visited:
            here = symbols(beliefs.cell)
            new_cells = [cell for cell in beliefs.asked if cell not in self._asked]
            self._asked.update(new_cells)
            names = [here.breeze, here.stench, *(symbols(cell).ok for cell in new_cells)]
            rules = beliefs.way.rules_about(names)
        if beliefs.contradiction:
            return Thought(tuple(told), tuple(rules))
        proved = [Claim(Kind.OK, (cell,)) for cell, answer in beliefs.asked.items() if answer]
        proved += self._find_pits() + self._find_wumpus()
        return Thought(
            tuple(told),
            tuple(rules),
            tuple(beliefs.asked.items()),
            tuple(proved),
            *self._revise_open(new_wall=beliefs.size != size),
        )

    def explain(self, claim: Claim) -> Explanation:
        """The proof of something that was proved."""
        return self.beliefs.kb.explain(claim.formula, self.beliefs.given_for(claim.formula))

    def _find_pits(self) -> list[Claim]:
        deadly = [cell for cell, answer in self.beliefs.asked.items() if answer is Answer.REFUTED]
        pits = [c for c in deadly if c not in self.pits and self.beliefs.ask(symbols(c).pit)]
        self.pits.update(pits)
        return [Claim(Kind.PIT, (cell,)) for cell in pits]

    def _find_wumpus(self) -> list[Claim]:
        for cell in () if self.wumpus else self.beliefs.suspects:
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
        if beliefs.suspects:
            suspects = [] if self.wumpus else list(beliefs.suspects)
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
