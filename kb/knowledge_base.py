"""TELL and ASK."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from numbers import Real
from typing import TYPE_CHECKING

from kb.answer import ENTAILED, REFUTED, UNKNOWN, Answer
from kb.components.constraint import Constraint, Variable
from kb.components.store import Part, Shortcuts
from kb.copying import detached
from kb.engines import engine_named
from kb.errors import Contradiction, LogicError
from kb.index import Index
from kb.sentence import (
    SPLIT,
    OneOf,
    Sentence,
    Statement,
    as_formula,
    as_literal,
    constraints_of,
    several,
)
from kb.store import PlainStore, Store
from kb.syntax.formula import TRUE, Op, symbol

if TYPE_CHECKING:
    from kb.proof import Explanation

# By whether the query can be true, and whether it can be false.
_ANSWERS = {(True, False): ENTAILED, (False, True): REFUTED, (True, True): UNKNOWN}


class KnowledgeBase:
    """Sentences of propositional logic, and what follows from them.

    A statement is text, a `Formula` or a sympy expression. With `shortcuts=False` the engine is
    handed every clause for every question; the answers are the same.
    """

    def __init__(self, engine: str = "sat", shortcuts: bool = True) -> None:
        self.sentences: list[Sentence] = []
        self._engine = engine_named(engine)
        self._store: Store = (Shortcuts if shortcuts else PlainStore)(self._engine)
        self._index = Index(self.sentences)

    def tell(self, statement: Statement, origin: str = "") -> None:
        """Add a sentence. A contradiction is raised here or, if subtle, by the next question."""
        self.tell_all([Sentence.of(statement, origin)])

    def tell_all(self, sentences: Iterable[Sentence]) -> None:
        """Add several at once, which is quicker."""
        before, sentences = len(self.sentences), tuple(sentences)
        constraints = constraints_of(sentences)
        try:
            self.sentences += sentences
            self._store.add(constraints)
        except KeyboardInterrupt:
            self._start_again(self.sentences[:before])
            raise
        if self._store.conflict:
            self.check()

    def ask(self, query: Statement, given: Iterable[Statement] = ()) -> Answer:
        """Does the query follow, supposing for the moment that `given` is true as well?"""
        given = several(given)
        definitions: list[Constraint] = []
        assumed = [as_literal(statement, definitions) for statement in given]
        variable, sign = as_literal(query, definitions)
        self.check()
        possible = self._store.possible(variable, assumed, definitions)
        if not any(possible):
            raise _contradiction([*self.sentences, *_sentences(given)])
        return _ANSWERS[possible if sign else possible[::-1]]

    def ask_symbol(self, name: str) -> Answer:
        """`ask` about one symbol, with nothing to parse."""
        self.check()
        return _ANSWERS[self._store.possible(name, (), ())]

    def explain(self, query: Statement, given: Iterable[Statement] = ()) -> "Explanation":
        """The answer, with a proof if it is settled and with two models if it is not."""
        from kb.proof.explain import explain

        return explain(self, as_formula(query), _sentences(given))

    def count(self, given: Iterable[Statement] = ()) -> int:
        """How many models there are, over the symbols told so far and those in `given`."""
        from kb.counting.weights import count_models

        supposed = self._supposed(given)
        names = {name for sentence in (*self.sentences, *supposed) for name in sentence.symbols}
        return count_models(self.in_parts(), names, constraints_of(supposed))

    def probability(
        self,
        query: Statement,
        priors: Mapping[Statement, float] | None = None,
        given: Iterable[Statement] = (),
    ) -> float:
        """The share of the models, by weight, in which the query is true.

        `priors` has the chance of each symbol before anything was told. Without one, it is even.
        """
        from kb.counting.weights import EVEN, Weight, weigh

        chances = _checked(priors or {})
        certain = [
            Sentence.of(symbol(name) if chance else ~symbol(name), f"a prior of {chance:g}")
            for name, chance in chances.items()
            if chance in (0, 1)
        ]
        part, index, sign = self.part_for(query, [*certain, *_sentences(given)])
        weights: dict[Variable, Weight] = {name: (1 - p, p) for name, p in chances.items()}
        tally = weigh(part, [weights.get(variable, EVEN) for variable in part.numbers])
        return tally.chances[index][sign]

    def part_for(self, query: Statement, given: Iterable[Statement] = ()) -> tuple[Part, int, bool]:
        """All that bears on the query, which holds when the variable at the index has the sign."""
        extra = constraints_of(self._supposed(given))
        variable, sign = as_literal(query, extra)
        part = self.in_parts().part_with(variable, extra)
        return part, part.numbers[variable] - 1, sign

    def in_parts(self) -> Shortcuts:
        """The base as settled `values` and independent `parts()`, to be weighed."""
        self.check()
        return self._store.in_parts()

    def _supposed(self, given: Iterable[Statement]) -> list[Sentence]:
        """The suppositions as sentences, once it is certain that they contradict nothing."""
        if supposed := _sentences(given):
            self.ask(TRUE, supposed)
        return supposed

    def check(self) -> None:
        """If the base has no model, drop the sentence that caused it and raise `Contradiction`."""
        if not self._store.consistent():
            contradiction = _contradiction(self.sentences)
            self.retract(contradiction.sentences[-1])
            raise contradiction

    def retract(self, statement: Statement) -> None:
        """Forget a sentence, as it was told. This costs as much as telling all the others again."""
        if isinstance(statement, Sentence):
            kept = [other for other in self.sentences if other is not statement]
        else:
            formula = as_formula(statement)
            kept = [other for other in self.sentences if other.formula != formula]
        if len(kept) == len(self.sentences):
            raise LogicError(f"{as_formula(statement)} cannot be retracted: it was never told")
        self._start_again(kept)

    def _start_again(self, sentences: list[Sentence]) -> None:
        store = type(self._store)(self._engine)
        store.add(constraints_of(sentences))
        self.sentences, self._store, self._index = sentences, store, Index(sentences)

    def fork(self) -> "KnowledgeBase":
        """A copy to try things on, made in far less time than it takes to tell it all again."""
        twin = copy(self)
        twin._store, twin._index = self._store.fork(), detached(self._index)
        twin.sentences = twin._index.sentences = [told.as_it_stands() for told in self.sentences]
        return twin

    def index(self) -> Index:
        """Brought up to date only here, so a base that is never asked why pays nothing."""
        self._index.catch_up()
        return self._index

    def widen(self, one_of: OneOf, member: str) -> bool:
        """Name a new member of a sentence already told. False if it is plainly not the one."""
        one_of.members.append(member)
        if self._store.values.get(member) is False:
            return False
        one_of.candidates.append(member)
        former_rest = object()
        self._store.rename(one_of.rest, former_rest)
        self._store.add(SPLIT.constraints((former_rest, member, one_of.rest)))
        return True

    def changes(self) -> Iterable[Variable]:
        """The symbols that are worth asking about again, since the last call."""
        self.check()
        return self._store.changes()


def _sentences(given: Iterable[Statement]) -> list[Sentence]:
    return [Sentence.of(s, "given") for s in several(given)]


def _checked(priors: Mapping[Statement, float]) -> dict[str, float]:
    chances: dict[str, float] = {}
    for key, chance in priors.items():
        formula = as_formula(key)
        if formula.op is not Op.SYMBOL:
            raise LogicError(f"a prior is the chance of one symbol, and {formula} is not one")
        if not (isinstance(chance, Real) and 0 <= float(chance) <= 1):
            raise LogicError(f"the prior of {formula} is a number from 0 to 1, not {chance!r}")
        chances[formula.name] = float(chance)
    return chances


def _contradiction(sentences: Sequence[Sentence]) -> Contradiction:
    from kb.unsat_core import first_clash

    return Contradiction(first_clash(sentences))
