"""TELL and ASK: what follows from the actions and percepts so far, whoever chose the actions."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kb import Answer, Contradiction, Formula, Sentence, Statement, detached
from wumpus.errors import InputError
from wumpus.reasoning.evidence import Shot
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.reasoning.spelling import read_question, without_dead
from wumpus.reasoning.textbook import TextbookWay
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import cells_named, kind_of, symbols, symbols_near
from wumpus.reasoning.ways import choose_way, evidence_for
from wumpus.world.actions import GRAB, SHOOT, Action, Percept
from wumpus.world.grid import EAST, MAX_SIDE, Cell, Pose, Size, neighbours
from wumpus.world.moves import pose_after
from wumpus.world.rules import Rules


class Beliefs:
    """What the explorer knows: where it is, what it has perceived, and which cells are proved safe.

    `update` tells the knowledge base each new piece of evidence, and asks it which cells of the
    frontier are OK. The base holds the built-in `axioms`, unless others are given.
    """

    def __init__(
        self, rules: Rules, engine: Any = "sat", axioms: str | Path | Theory | None = None
    ) -> None:
        self.rules = rules
        self.theory, self.way = self._choose_way(engine, axioms)
        self.kb, self.evidence = self.way.kb, evidence_for(rules, self.theory)
        self.size: Size = rules.size or (MAX_SIDE, MAX_SIDE)  # if hidden: the most it can be
        self.cell, self.heading = rules.entrance, EAST
        self.actions_taken = 0
        self.golds_held = 0
        self.golds: list[Cell] = []  # seen to glitter, and not yet grabbed
        self.visited: dict[Cell, Percept] = {}
        self.suspects: dict[Cell, None] = {}  # the cells that were unvisited and beside a stench
        self.safe: set[Cell] = set()  # visited, or proved OK
        self.unexplored: set[Cell] = set()  # proved OK, and not yet visited
        self.unproved: dict[str, Cell] = {}  # the rest of the frontier, by OK symbol
        self.asked: dict[Cell, Answer] = {}  # "is it OK?", in the latest update
        self.contradiction: str | None = None  # in words; only a user's axioms can lead to one
        self.kb.tell_all(self.evidence.at_start())

    def update(self, action: Action | None, percept: Percept) -> bool:
        """Take in an action (None at the start) and the percept after it. Is there any news?"""
        self.asked = {}
        if action:
            self.actions_taken += 1
        self.cell, self.heading = self._pose_after(action, percept)
        if action == GRAB and self.cell in self.golds:
            self.golds.remove(self.cell)
            self.golds_held += 1
        if self.cell not in self.visited:
            self._visit(percept)
        elif action == SHOOT and self.has_arrow:
            self._shoot(percept.scream)
        elif percept.bump:
            self._bump()
        else:
            return False
        return True

    def read(self, statement: Statement) -> Formula:
        """The statement as a formula about this cave, in our own spelling."""
        formula = self._spelt_out(statement)
        for name in formula.symbols():
            if kind_of(name) in ("Hit", "Past") and not self.kb.mentioning(name):
                raise InputError(f"{name} means nothing here: no sentence of the base mentions it")
        return formula if self.theory.has_dead else without_dead(formula)

    def ask(self, query: Statement, given: Iterable[Sentence] = ()) -> Answer:
        """Does a formula about the cave follow from what the explorer knows?"""
        formula = self.read(query)
        return self.kb.ask(formula, self.given_for(formula, given))

    def given_for(self, query: Formula, given: Iterable[Sentence] = ()) -> list[Sentence]:
        """The sentences to suppose with a question: untold axioms, `given`, and who is alive."""
        given = list(given)
        names = [*(name for sentence in given for name in sentence.symbols), *query.symbols()]
        return [*self.way.untold(names), *given, *self.supposed(cells_named(names))]

    def lemmas(self, query: Formula) -> list[Sentence]:
        """Earlier results that a proof of the query may cite. Only beliefs with time have any."""
        return []

    def supposed(self, about: Iterable[Cell] | None = None) -> list[Sentence]:
        """Which wumpuses are alive now, as far as that bears on some cells or on all in view."""
        if about is None:
            about = [*self.safe, *self.unproved.values()]
        return self.evidence.supposed(about)

    def _visit(self, percept: Percept) -> None:
        """TELL the percept of a new cell, and ASK which cells are now OK."""
        cell, around = self.cell, neighbours(self.cell, self.size)
        self.visited[cell] = percept
        self.safe.add(cell)
        self.unexplored.discard(cell)
        self.unproved.pop(symbols(cell).ok, None)
        if percept.glitter:
            self.golds.append(cell)
        if percept.stench:
            self.suspects |= {other: None for other in around if other not in self.visited}

        questions = {symbols(other).ok: other for other in around if other not in self.safe}
        # This comes first, since a TELL may settle the symbols that link those cells to this one.
        questions |= self.way.affected(symbols_near(cell, self.size), self.unproved)
        self.way.visit(cell, percept, self.evidence)  # TELL
        self._ask_if_ok(questions)  # ASK

    def _shoot(self, scream: bool) -> None:
        """TELL what the arrow showed, and ASK about the cells where a wumpus might have been."""
        self.evidence = self.evidence.after(Shot(self.pose, scream, len(self.visited)))
        questions = self._affected(self.suspects)
        self.way.shoot(self.evidence)
        self._ask_if_ok(questions)

    def _bump(self) -> None:
        """A bump is news only if the size is hidden: the cells beyond that wall do not exist."""
        if isinstance(self.way, OpenEndedWay) and (outside := self.way.beyond_wall(self.pose)):
            self.safe.difference_update(outside)
            self.unexplored.difference_update(outside)
            for cell in outside:
                self.unproved.pop(symbols(cell).ok, None)
                self.suspects.pop(cell, None)
            questions = self._affected(outside)
            self.size = self.way.bump(self.pose)
            self._ask_if_ok(questions)

    def _affected(self, cells: Iterable[Cell]) -> dict[str, Cell]:
        """The frontier cells to ask about again, once news about these cells has been told."""
        return self.way.affected([name for cell in cells for name in symbols(cell)], self.unproved)

    def _ask_if_ok(self, questions: dict[str, Cell]) -> None:
        """ASK about each cell, and file it as safe or as unproved."""
        try:
            if not questions:
                self.kb.check(self.supposed([]))
            for ok, cell in questions.items():
                self.asked[cell] = answer = self._is_ok(cell)
                if answer is Answer.ENTAILED:
                    self.safe.add(cell)
                    self.unexplored.add(cell)
                    self.unproved.pop(ok, None)
                else:
                    self.unproved[ok] = cell
        except Contradiction as contradiction:
            self.contradiction = self.theory.blame(contradiction.sentences)

    def _is_ok(self, cell: Cell) -> Answer:
        return self.kb.ask_symbol(symbols(cell).ok, self.evidence.supposed([cell]))

    def _spelt_out(self, statement: Statement) -> Formula:
        """The statement in our own spelling. Beliefs with time also take the fluents so far."""
        return read_question(statement, self.size)

    def _pose_after(self, action: Action | None, percept: Percept) -> Pose:
        """Where the explorer is now. Beliefs with time override this, and deduce it."""
        return pose_after((self.cell, self.heading), action, percept.bump)

    def _choose_way(
        self, engine: Any, axioms: str | Path | Theory | None
    ) -> tuple[Theory, TextbookWay | OpenEndedWay]:
        """The theory, and the way to tell it. Beliefs with time override this too."""
        return choose_way(self.rules, engine, axioms)

    @property
    def pose(self) -> Pose:
        return self.cell, self.heading

    @property
    def gold(self) -> Cell | None:
        """A gold that has been seen and not yet grabbed."""
        return self.golds[-1] if self.golds else None

    @property
    def has_gold(self) -> bool:
        return self.golds_held > 0

    @property
    def has_all_gold(self) -> bool:
        return self.golds_held >= self.rules.golds

    @property
    def shots(self) -> tuple[Shot, ...]:
        return self.evidence.shots

    @property
    def has_arrow(self) -> bool:
        return len(self.shots) < self.rules.arrows

    @property
    def wumpus_alive(self) -> bool:
        return self.evidence.living > 0

    def fork(self) -> "Beliefs":
        """A copy to try things on."""
        twin = detached(self)
        twin.way = detached(self.way)
        twin.kb = twin.way.kb = self.kb.fork()
        return twin
