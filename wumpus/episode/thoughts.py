"""Reasoning as data: what each step told, asked and proved, for narration and the window."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple

from kb import Answer, Explanation, Formula, Sentence, any_of, detached, symbol
from wumpus.reasoning.axioms import Instance
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.temporal import fluents
from wumpus.reasoning.temporal.fluents import State
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import Action, Percept
from wumpus.world.grid import ENTRANCE, Cell, Size, inside, neighbours
from wumpus.world.moves import in_line, line_of_fire
from wumpus.world.rules import Rules


class Kind(StrEnum):
    """What a claim says of a cell. Each value names a field of `Symbols`."""

    OK = "ok"
    PIT = "pit"
    WUMPUS = "wumpus"
    DEAD = "dead"  # claimed only by a theory that has `Dead[x,y]`


class Claim(NamedTuple):
    """At least one of the cells is of this kind. With a single cell, it is a plain fact."""

    kind: Kind
    cells: tuple[Cell, ...]

    @property
    def formula(self) -> Formula:
        """The claim as a disjunction of symbols."""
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
    state: State | None = None  # the fluents, by a theory with time

    def ok(self, cell: Cell) -> str:
        """The symbol by which the base was asked whether the cell is OK."""
        return fluents.ok(cell, self.state.time) if self.state else symbols(cell).ok


class Observer:
    """Follows any player's game, and says what logic makes of each step."""

    beliefs_class = Beliefs

    def __init__(self, rules: Rules, engine: Any = "sat", axioms: Theory | None = None) -> None:
        self.beliefs = self.beliefs_class(rules, engine, axioms)
        self.pits: set[Cell] = set()  # proved
        self.wumpuses: set[Cell] = set()  # proved, dead or alive
        self._killed: set[Cell] = set()  # proved `Dead`
        self.reach: Size = ENTRANCE  # the furthest column and row visited
        self._open: dict[tuple[Kind, Cell], Claim] = {}  # by the breeze or the stench that says so
        self._smelly: dict[Cell, None] = {}
        self._asked: set[Cell] = set()  # ever

    def fork(self) -> "Observer":
        """A copy that can go on by itself."""
        copy = detached(self)
        copy.beliefs = self.beliefs.fork()
        return copy

    @property
    def dead(self) -> set[Cell]:
        """Those of the proved wumpuses that are proved dead."""
        return self._killed if self.beliefs.wumpus_alive else self.wumpuses

    def latest_open(self, most: int) -> list[Claim]:
        """The latest few disjunctions that are still open, oldest first."""
        # Up to four breezes or stenches can give the same one.
        latest = dict.fromkeys(islice(reversed(self._open.values()), 4 * most))
        return list(latest)[:most][::-1]

    def update(self, action: Action | None, percept: Percept) -> Thought:
        """Take in an action (None at the start) and the percept after it."""
        beliefs = self.beliefs
        already_told = len(beliefs.kb.sentences) if action else 0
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
        opened, closed = self._revise_open(everywhere=len(beliefs.visited) == visited)
        proved += self._find_hazards(closed)
        return Thought(
            tuple(told),
            tuple(rules),
            tuple(beliefs.asked.items()),
            tuple(proved),
            opened,
            closed,
        )

    def explain(self, claim: Claim) -> Explanation:
        """The proof of something that was proved."""
        beliefs, query = self.beliefs, claim.formula
        return beliefs.kb.explain(query, beliefs.lemmas(query) + beliefs.given_for(query))

    def _find_hazards(self, closed: Sequence[Claim]) -> list[Claim]:
        """The pits and wumpuses newly proved: in a deadly cell, or by settling a disjunction."""
        beliefs = self.beliefs
        deadly = [cell for cell, answer in beliefs.asked.items() if answer is Answer.REFUTED]
        suspects = [cell for claim in closed if claim.kind is Kind.WUMPUS for cell in claim.cells]
        suspects = [cell for cell in suspects if inside(cell, beliefs.size)]  # a wall may be new
        if beliefs.visited[beliefs.cell].stench:
            suspects += [beliefs.cell, *neighbours(beliefs.cell, beliefs.size)]
        if beliefs.theory.has_dead:  # a scream can give one away that is beyond the frontier
            screams = [s for s in beliefs.shots if s.scream and s.visited == len(beliefs.visited)]
            suspects += [cell for s in screams for cell in line_of_fire(s.pose, beliefs.size)]
        found = self._prove(Kind.PIT, deadly, self.pits)
        found += self._prove(Kind.WUMPUS, deadly + suspects, self.wumpuses)
        if beliefs.theory.has_dead and beliefs.evidence.living < beliefs.rules.wumpuses:
            shot_at = [
                c for c in sorted(self.wumpuses) if any(in_line(s.pose, c) for s in beliefs.shots)
            ]
            found += self._prove(Kind.DEAD, shot_at, self._killed)
        return found

    def _prove(self, kind: Kind, cells: Sequence[Cell], proved: set[Cell]) -> list[Claim]:
        """Add to `proved` those of the cells that are now proved to be of this kind."""
        claims = [Claim(kind, (cell,)) for cell in dict.fromkeys(cells) if cell not in proved]
        claims = [claim for claim in claims if self.beliefs.ask(claim.formula)]
        proved.update(cell for claim in claims for cell in claim.cells)
        return claims

    def _revise_open(self, everywhere: bool) -> tuple[tuple[Claim, ...], tuple[Claim, ...]]:
        """The disjunctions opened and closed. A visit changes those near what it asked about."""
        beliefs = self.beliefs
        percept = beliefs.visited[beliefs.cell]
        felt = {Kind.PIT: percept.breeze, Kind.WUMPUS: percept.stench}
        sources = [(kind, beliefs.cell) for kind in felt if felt[kind]]
        changed = [beliefs.cell, *beliefs.asked]
        near = [other for cell in changed for other in neighbours(cell, beliefs.size)]
        sources += [(kind, cell) for cell in near for kind in felt if (kind, cell) in self._open]
        if everywhere:
            sources += self._open
        elif beliefs.rules.wumpuses == 1:  # all its stenches say the same, so they change together
            sources += [(Kind.WUMPUS, c) for c in self._smelly if (Kind.WUMPUS, c) in self._open]
        if percept.stench:
            self._smelly[beliefs.cell] = None
        revised = {
            (kind, cell): self._disjunction(kind, (cell, *neighbours(cell, beliefs.size)))
            for kind, cell in dict.fromkeys(sources)
        }
        before = {self._open.pop(source, None): None for source in revised}
        self._open |= {source: claim for source, claim in revised.items() if claim}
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
