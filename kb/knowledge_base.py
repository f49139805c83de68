"""TELL and ASK."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any

from kb.answer import Answer
from kb.components.store import ComponentStore
from kb.counting.counts import count_models
from kb.counting.diagram import Progress
from kb.counting.totals import Total, count_under
from kb.counting.weights import EVEN, Weight, WeightedModels, certainties, weights_of
from kb.display.tables import cut, sentence_table, to_html
from kb.engines import engine_named
from kb.errors import Contradiction, LogicError
from kb.index import Index
from kb.proof import Explanation, prove
from kb.sentence import Literal, Model, Sentence, Statement, as_formula, as_literal, as_statements
from kb.store import SolverStore, all_models
from kb.syntax.formula import Op
from kb.unsat_core import first_contradiction
from kb.working import Working, bearing_on, working_named

_SMALL_BASE = 50  # sentences; the working of a larger one starts from those that bear on the query


class KnowledgeBase:
    """Sentences of propositional logic, and what follows from them.

    A statement is text, a `Formula` or a sympy expression. `given` statements are supposed for one
    question only. No question changes the base.

    Every clause is kept in one solver, which answers every question. With `shortcuts`, the engine
    sees only the component that a question touches. The answers are the same. That is the default
    for the engines other than `sat`, which could not take a large base whole.

    A `strict` base refuses a sentence that plainly contradicts it. Any other keeps all it is told.
    """

    def __init__(self, engine: Any = "sat", shortcuts: bool | None = None, strict: bool = True):
        self.engine, self.strict = engine, strict
        self.shortcuts = engine != "sat" if shortcuts is None else shortcuts
        self._counting_store: ComponentStore | None = None
        self._start_again([])

    def tell(self, statement: Statement, origin: str = "") -> None:
        """Add a sentence. Its `origin` is a note that proofs and errors cite."""
        self.tell_all([Sentence.of(statement, origin)])

    def tell_all(self, sentences: Iterable[Statement]) -> None:
        """Add several sentences. If that raises an error, none of them is added."""
        sentences = tuple(map(Sentence.of, as_statements(sentences)))
        try:
            if not self._store.add(sentences) and self.strict:
                raise self._contradiction(sentences)
        except BaseException:
            self._start_again(self.sentences)
            raise
        self.sentences += sentences
        self._counting_store = None

    def ask(self, query: Statement, given: Iterable[Statement] = ()) -> Answer:
        """Is the query true in every model (entailed), in none (refuted), or in some (unknown)?"""
        definitions: list[Sentence] = []
        return self._decide(as_literal(query, definitions), as_statements(given), definitions)

    def ask_symbol(self, name: str, given: Iterable[Statement] = ()) -> Answer:
        """Ask about the symbol of that name, with nothing to parse."""
        return self._decide((name, True), as_statements(given), [])

    def check(self, given: Iterable[Statement] = ()) -> None:
        """Raise `Contradiction` if there is no model."""
        if not self.satisfiable(given := as_statements(given)):
            raise self._contradiction(given)

    def satisfiable(self, given: Iterable[Statement] = ()) -> bool:
        """Is there a model?"""
        return self._store.satisfiable(*_as_literals(given))

    def model(
        self, given: Iterable[Statement] = (), usually_true: Callable[[str], bool] | None = None
    ) -> Model | None:
        """A value for every symbol that makes every sentence true, or None if there is no model.

        Where there is a choice, `usually_true` says which value to give a symbol.
        """
        given = _as_sentences(given)
        found = self._store.model(*_as_literals(given), usually_true)
        if found is None:
            return None
        free = usually_true or (lambda name: False)
        return {name: found[name] if name in found else free(name) for name in self.symbols(given)}

    def models(
        self, given: Iterable[Statement] = (), over: Iterable[str] | None = None
    ) -> Iterator[Model]:
        """Every model, one at a time. With `over`, every way to give just those symbols values."""
        given = _as_sentences(given)
        if over is None:
            names = self.symbols(given)
        else:
            names = [_name(statement, "`over`") for statement in as_statements(over)]
        return all_models([*self.sentences, *given], names)

    def explain(
        self,
        query: Statement,
        given: Iterable[Statement] = (),
        usually_true: Callable[[str], bool] = lambda name: False,
    ) -> Explanation:
        """The answer, with a proof if it is settled and with two models if it is not."""
        query, given = as_formula(query), _as_sentences(given)
        answer = self.ask(query, given)
        if answer is not Answer.UNKNOWN:
            return prove(query, answer, self._index, given)
        example = self.model([*given, query], usually_true)
        counterexample = self.model([*given, ~query], usually_true)
        return Explanation(query, answer, example=example, counterexample=counterexample)

    def working(
        self,
        query: Statement | None = None,
        engine: str = "resolution",
        given: Iterable[Statement] = (),
        relevant_only: bool = False,
    ) -> Working:
        """The steps that the named algorithm takes on the query, or on whether there is a model.

        In a large base, or with `relevant_only`, it takes the sentences that bear on the query.
        """
        algorithm, given = working_named(engine), _as_sentences(given)
        if query is None:
            return algorithm([*self.sentences, *given])
        query = as_formula(query)
        answer, total = self.ask(query, given), len(self.sentences) + len(given)
        if total <= _SMALL_BASE and not relevant_only:
            return algorithm([*self.sentences, *given], query, answer)
        sentences = bearing_on(query, self._index, given, lambda asked: self.ask(asked, given))
        note = f"The sentences that bear on the question ({len(sentences):,} of {total:,}):"
        return algorithm(sentences, query, answer, [note])

    def count(
        self,
        given: Iterable[Statement] = (),
        progress: Progress | None = None,
        totals: Sequence[Total] = (),
    ) -> int:
        """How many models there are, over the symbols told so far and those in `given`."""
        if not self.satisfiable():
            return 0
        self.check(given := _as_sentences(given))
        models = count_models(self._components(), self.symbols(given), given, progress)
        return count_under(totals, models, self._components(), given) if totals else models

    def probability(
        self,
        query: Statement,
        priors: Mapping[Statement, float] | None = None,
        given: Iterable[Statement] = (),
    ) -> float:
        """The share of the models, by weight, in which the query is true.

        `priors` has the chance of each symbol before anything was told. Without one, it is even.
        """
        weights = weights_of(
            {_name(key, "a prior"): chance for key, chance in (priors or {}).items()}
        )
        self.check(given := [*certainties(weights), *_as_sentences(given)])
        return self.weighted(lambda name: weights.get(name, EVEN)).probability(query, given)

    def weighted(
        self, weight_of: Callable[[str], Weight], totals: Sequence[Total] = ()
    ) -> WeightedModels:
        """The models, each weighed by its symbols' values. It holds until the next `tell`."""
        self.check()
        return WeightedModels(self._components(), weight_of, totals)

    def symbols(self, also: Iterable[Sentence] = ()) -> list[str]:
        """The names in the sentences told, and in any others, in order of first appearance."""
        others = dict.fromkeys(name for sentence in also for name in sentence.symbols)
        return self._index.names() + [name for name in others if not self._index.positions(name)]

    def mentioning(self, name: str) -> list[Sentence]:
        """The sentences in which a symbol appears; of a very common symbol, the first 50."""
        return [self.sentences[position] for position in self._index.positions(name)]

    def linked(self, names: Iterable[str]) -> list[str]:
        """The symbols whose answers could change if something were told about these names."""
        return self._components().linked(names)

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

    def fork(self) -> "KnowledgeBase":
        """A copy to try things on, made in less time than it takes to tell it all again."""
        twin = copy(self)
        twin.sentences, twin._store = self.sentences.copy(), self._store.fork()
        twin._index, twin._counting_store = self._index.fork(twin.sentences), None
        return twin

    def _decide(
        self, query: Literal, given: Sequence[Statement], definitions: list[Sentence]
    ) -> Answer:
        """Proof by refutation: the query is entailed just when KB ∧ ¬query is unsatisfiable."""
        variable, sign = query
        assumed = [as_literal(statement, definitions) for statement in given]
        can_be_true = self._store.satisfiable([(variable, sign), *assumed], definitions)
        can_be_false = self._store.satisfiable([(variable, not sign), *assumed], definitions)
        if can_be_true and can_be_false:
            return Answer.UNKNOWN
        if can_be_true:
            return Answer.ENTAILED
        if can_be_false:
            return Answer.REFUTED
        raise self._contradiction(given)

    def _contradiction(self, given: Iterable[Statement]) -> LogicError:
        """The error for when the engine finds no model. PySAT finds the sentences to blame."""
        if blamed := first_contradiction([*self.sentences, *_as_sentences(given)]):
            return Contradiction(blamed)
        return LogicError("the engine is wrong: it found no model of clauses that have one")

    def _repr_html_(self) -> str:
        """How Jupyter shows a base."""
        told = sentence_table(self.sentences) if self.sentences else "Nothing has been told."
        return to_html(cut([told]))

    def _start_again(self, sentences: list[Sentence]) -> None:
        """Make a new store for the sentences, since a solver cannot forget a clause."""
        store = (ComponentStore if self.shortcuts else SolverStore)(engine_named(self.engine))
        store.add(sentences)
        self.sentences, self._store, self._index = sentences, store, Index(sentences)
        self._counting_store = None

    def _components(self) -> ComponentStore:
        """The base in independent components, which is how its models are counted."""
        if isinstance(self._store, ComponentStore):
            return self._store
        if not self._counting_store:
            store = ComponentStore(engine_named("sat"))
            store.add(self.sentences)
            self._counting_store = store
        return self._counting_store


def _as_sentences(given: Iterable[Statement]) -> list[Sentence]:
    return [Sentence.of(statement, "given") for statement in as_statements(given)]


def _as_literals(given: Iterable[Statement]) -> tuple[list[Literal], list[Sentence]]:
    """A literal for each statement, and the definitions of the helper variables that this takes."""
    definitions: list[Sentence] = []
    return [as_literal(statement, definitions) for statement in as_statements(given)], definitions


def _name(statement: Statement, purpose: str) -> str:
    formula = as_formula(statement)
    if formula.op is not Op.SYMBOL:
        raise LogicError(f"{purpose} takes single symbols, and {formula} is not one")
    return formula.name
