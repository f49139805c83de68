"""Questions that may name a time. Those that do are put to the theory with time."""

from collections.abc import Iterable
from itertools import islice

from kb import (
    FALSE,
    TRUE,
    Answer,
    Explanation,
    Formula,
    Sentence,
    Statement,
    Working,
    as_formula,
    symbol,
)
from wumpus.errors import InputError
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.questions import Questions
from wumpus.reasoning.temporal import fluents
from wumpus.reasoning.temporal.beliefs import TemporalBeliefs
from wumpus.reasoning.temporal.spelling import names_a_time, read_timed_question
from wumpus.reasoning.temporal.way import check_rules
from wumpus.reasoning.vocabulary import cell_of, kind_of, symbols
from wumpus.reasoning.ways import built_in
from wumpus.world.actions import Action, Percept

History = Iterable[tuple[Action | None, Percept]]  # each action (None at first), then its percept


class TimedQuestions(Questions):
    """Questions about the cave, and about any time of the game so far.

    Answers about a time need beliefs with time, and odds need beliefs without. Whichever kind was
    not given is built from the `history`, when it is first needed.
    """

    def __init__(self, beliefs: Beliefs, history: History) -> None:
        super().__init__(beliefs)
        self._history = history
        self._other: Beliefs | None = None

    def read(self, statement: Statement) -> Formula:
        """The statement in our own spelling, whether or not it names a time."""
        formula = as_formula(statement)
        if not names_a_time(formula):
            return super().read(formula)
        return read_timed_question(formula, self.beliefs.size, self.beliefs.actions_taken)

    def suited_to(self, query: Statement) -> Questions:
        """Plain questions to the beliefs that can answer this one, with what has been told."""
        timed = names_a_time(self._with_told(self.read(query)))
        questions = Questions(self._with_time() if timed else self.beliefs)
        questions.told = self.told
        return questions

    def ask(self, query: Statement) -> Answer:
        return self.suited_to(query).ask(query)

    def explain(self, query: Statement) -> Explanation:
        return self.suited_to(query).explain(query)

    def working(self, query: Statement, engine: str = "resolution") -> Working:
        return self.suited_to(query).working(query, engine)

    def odds(self, query: Statement) -> float:
        return self._timeless_questions().odds(self._timeless(self.read(query)))

    def possible_worlds(self, query: Statement) -> Working:
        """The worlds whose weights add up to the `odds`."""
        return self._timeless_questions().working(self._timeless(self.read(query)), "truth-table")

    def count(self, query: Statement = TRUE) -> int:
        return self._timeless_questions().count(self._timeless(self.read(query)))

    def _timeless_questions(self) -> Questions:
        questions = Questions(self._without_time())
        questions.told = [Sentence.of(self._timeless(one.formula), one.origin) for one in self.told]
        return questions

    def _timeless(self, formula: Formula) -> Formula:
        """The formula with no time in it. All the past is known, except which cells were OK."""

        def known(name: str) -> Formula:
            answer = self._with_time().kb.ask_symbol(name)
            if answer is Answer.UNKNOWN:
                raise InputError(f"there are no odds or counts, as the axioms leave {name} unknown")
            return TRUE if answer is Answer.ENTAILED else FALSE

        def meaning(name: str) -> Formula:
            # The last index of Hit[x,y,n] is no time, but the number of an arrow.
            if not names_a_time(symbol(name)) or (time := fluents.time_of(name)) is None:
                return symbol(name)
            if kind_of(name) == "OK" and (cell := cell_of(name)):
                pit, wumpus = symbol(symbols(cell).pit), symbol(symbols(cell).wumpus)
                return ~pit & ~(wumpus & known(fluents.wumpus_alive(time)))
            return known(name)

        return formula.substituted(meaning)

    def _with_time(self) -> Beliefs:
        beliefs = self.beliefs
        if isinstance(beliefs, TemporalBeliefs):
            return beliefs
        check_rules(beliefs.rules, "a question with a time")
        if beliefs.theory is not built_in(beliefs.rules):
            raise InputError(f"the question names a time, and {beliefs.theory.name} names none")
        return self._replayed(TemporalBeliefs)

    def _without_time(self) -> Beliefs:
        if isinstance(self.beliefs, TemporalBeliefs):
            return self._replayed(Beliefs)
        return self.beliefs

    def _replayed(self, kind: type[Beliefs]) -> Beliefs:
        if not self._other:
            other = kind(self.beliefs.rules)
            for action, percept in islice(self._history, self.beliefs.actions_taken + 1):
                other.update(action, percept)
            self._other = other
        if self._other.contradiction:
            raise InputError(self._other.contradiction)
        return self._other
