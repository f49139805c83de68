"""The textbook way to keep a base: all its clauses in one incremental solver."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Self

from kb.engines import Engine
from kb.engines.sat import Sat
from kb.sentence import Literal, Model, Numbers, Sentence, Variable, clauses_of
from kb.syntax.cnf import Clause

NewEngine = Callable[[Sequence[Clause]], Engine]


class SolverStore:
    """Turns sentences into numbered clauses, and puts every question to the engine."""

    def __init__(self, new_engine: NewEngine = Sat) -> None:
        self._new_engine = new_engine
        self._numbers = Numbers()
        self._clauses: list[Clause] = []
        self._engine: Engine | None = None  # made when it is first needed

    def add(self, sentences: Iterable[Sentence]) -> bool:
        """Add the sentences' clauses. False means that they are plainly unsatisfiable."""
        clauses = clauses_of(sentences, self._numbers)
        no_conflict = True
        if self._new_engine is Sat:
            no_conflict = self._solver().add(clauses)
        else:
            self._engine = None  # only PySAT can take more clauses; the others start again
        self._clauses += clauses
        return no_conflict

    def satisfiable(self, assumed: Sequence[Literal], definitions: Sequence[Sentence]) -> bool:
        """Is there a model in which the assumed literals are true?"""
        if definitions:
            self._define(definitions)
        self._engine = self._engine or self._new_engine(self._clauses)
        return self._engine.satisfiable(self._numbered(assumed))

    def model(
        self,
        assumed: Sequence[Literal],
        definitions: Sequence[Sentence],
        usually_true: Callable[[str], bool] | None = None,
    ) -> Model | None:
        """A model in which the assumed literals are true. It may leave out free symbols."""
        self._define(definitions)
        return find_model(self._solver(), self._numbers, self._numbered(assumed), usually_true)

    def fork(self) -> Self:
        """A copy, which will make a solver of its own."""
        twin = copy(self)
        twin._numbers, twin._clauses = Numbers(self._numbers), self._clauses.copy()
        return twin

    def __getstate__(self) -> dict[str, object]:
        """What a copy takes: not the solver, which can be neither shared nor copied."""
        return vars(self) | {"_engine": None}

    def _define(self, definitions: Sequence[Sentence]) -> None:
        """Add each `helper ↔ formula` that is new. It limits no symbol, so it can stay."""
        for definition in definitions:
            helper = definition.symbols[0]
            if helper not in self._numbers:
                self.add([definition])

    def _solver(self) -> Sat:
        """PySAT, holding all the clauses."""
        if self._new_engine is Sat and not self._engine:
            self._engine = Sat(self._clauses)
        return self._engine if isinstance(self._engine, Sat) else Sat(self._clauses)

    def _numbered(self, literals: Sequence[Literal]) -> list[int]:
        return [self._numbers[v] if value else -self._numbers[v] for v, value in literals]


def find_model(
    solver: Sat,
    numbers: Mapping[Variable, int],
    assumptions: Sequence[int],
    usually_true: Callable[[str], bool] | None,
) -> Model | None:
    """The values of the symbols in a model that the solver finds, or None if it finds none."""
    symbols = {name: number for name, number in numbers.items() if isinstance(name, str)}
    if usually_true:
        solver.prefer([n if usually_true(name) else -n for name, n in symbols.items()])
    if not solver.satisfiable(assumptions):
        return None
    true = set(solver.model())
    return {name: number in true for name, number in symbols.items()}


def all_models(sentences: Sequence[Sentence], names: Sequence[str]) -> Iterator[Model]:
    """Each way to give the names values that fits the sentences, found with blocking clauses."""
    numbers = Numbers()
    wanted = {name: numbers[name] for name in names}
    solver = Sat(clauses_of(sentences, numbers))
    while solver.satisfiable():
        true = set(solver.model())
        yield {name: number in true for name, number in wanted.items()}
        solver.add([[-number if number in true else number for number in wanted.values()]])
