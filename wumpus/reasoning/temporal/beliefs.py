"""Beliefs that keep no position of their own: the knowledge base is asked for it at every step."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from kb import Answer, Contradiction, Formula, Sentence, Statement, symbol
from wumpus.errors import InputError
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.temporal import evidence, fluents
from wumpus.reasoning.temporal.fluents import State
from wumpus.reasoning.temporal.spelling import read_timed_question
from wumpus.reasoning.temporal.way import TemporalWay, TheoryFailed
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import ALIVE, kind_of, symbols
from wumpus.reasoning.ways import theory_for
from wumpus.world.actions import Action, Percept
from wumpus.world.grid import Cell, Pose, cells
from wumpus.world.rules import Rules


class TemporalBeliefs(Beliefs):
    """What the explorer knows by a theory with time: `temporal`, unless other axioms are given.

    If the theory fails, `contradiction` says how, and the beliefs stay as they were.
    """

    way: TemporalWay

    def update(self, action: Action | None, percept: Percept) -> bool:
        """TELL the action and the percept, and deduce the new state. Is there any news?"""
        if self.contradiction or (action is None and self.way.states):
            return False
        try:
            self.way.step(action, percept)
        except Contradiction as contradiction:
            self.contradiction = self.theory.blame(contradiction.sentences)
        except TheoryFailed as failure:
            self.contradiction = str(failure)
        else:
            return super().update(action, percept)
        return False

    @property
    def state(self) -> State:
        """The fluents at the present time, as deduced."""
        return self.way.states[-1]

    @property
    def time(self) -> int:
        """The present time. Each action takes one step."""
        return self.actions_taken

    def given_for(self, query: Formula, given: Iterable[Sentence] = ()) -> list[Sentence]:
        """What to suppose with a query: the given sentences, and what their symbols mean now."""
        given = list(given)
        names = [*(name for sentence in given for name in sentence.symbols), *query.symbols()]
        return [*given, *self._links_to_now(names)]

    def lemmas(self, query: Formula) -> list[Sentence]:
        """Fluents that were deduced, so that a proof need not follow the game from its start.

        A question about a fluent is proved from the time before, and never from itself.
        """
        times = {name: fluents.time_of(name) or 0 for name in query.symbols()}
        asked = {time for name, time in times.items() if kind_of(name) in fluents.STATE_KINDS}
        last = max(times.values()) if asked else self.time
        lemmas = []
        for time in range(1, last + 1):
            if time not in asked:
                values = self.way.values_at(time, in_full=time + 1 in asked)
                lemmas += evidence.facts(values, f"deduced at time {time}")
        return lemmas

    def supposed(self, about: Iterable[Cell] | None = None) -> list[Sentence]:
        """What Alive, and OK of these cells or of all, mean at the present time."""
        wanted = cells(self.size) if about is None else about
        return self._links_to_now([ALIVE, *(symbols(cell).ok for cell in wanted)])

    def _choose_way(
        self, engine: Any, axioms: str | Path | Theory | None
    ) -> tuple[Theory, TemporalWay]:
        theory = theory_for(self.rules, "temporal" if axioms is None else axioms)
        if not theory.has_time:
            raise InputError(
                f"{theory.name} names no time, so it cannot say where the explorer is; "
                "it is a theory for --agent logic"
            )
        if engine != "sat":
            raise InputError(f"reasoning with time needs the sat engine; {engine} is too slow")
        self._axioms_use_present = any(
            term.kind in ("OK", ALIVE) and not term.time
            for axiom in theory.axioms
            for term in axiom.terms.values()
        )
        return theory, TemporalWay(theory, self.rules)

    def _spelt_out(self, statement: Statement) -> Formula:
        return read_timed_question(statement, self.size, self.time)

    def _pose_after(self, action: Action | None, percept: Percept) -> Pose:
        return self.state.pose

    def _is_ok(self, cell: Cell) -> Answer:
        return self.kb.ask_symbol(fluents.ok(cell, self.time), self._links_to_now([]))

    def _links_to_now(self, names: Collection[str]) -> list[Sentence]:
        """Sentences that tie a symbol with no time to the present, such as OK[2,1] ↔ OK[2,1,5].

        There is one for each such symbol among the names, or for all if the axioms use any.
        """
        if not (names or self._axioms_use_present):
            return []
        return [
            Sentence.of(symbol(name).iff(symbol(fluent)), f"it is now time {self.time}")
            for name, fluent in fluents.present(self.size, self.time).items()
            if self._axioms_use_present or name in names
        ]


def beliefs_by(rules: Rules, engine: Any = "sat", axioms: Theory | None = None) -> Beliefs:
    """New beliefs of the kind that the axioms call for: with time or without."""
    kind = TemporalBeliefs if axioms and axioms.has_time else Beliefs
    return kind(rules, engine, axioms)
