"""The textbook way to keep a base: all its clauses in one incremental solver."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import Self

from kb.engines import Engine
from kb.engines.sat import Sat
from kb.sentence import Literal, Model, Numbers, Sentence, clauses_of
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
        """Is there a model in which the assumed literals are true?

        The `definitions` say what their helper variables mean, and nothing about the other ones.
        So they can stay in the solver for good.
        """
        for definition in definitions:
            if definition.symbols[0] not in self._numbers:
                self.add([definition])
        self._engine = self._engine or self._new_engine(self._clauses)
        return self._engine.satisfiable(self._numbered(assumed))

    def model(
        self,
        assumed: Sequence[Literal],
        definitions: Sequence[Sentence],
        usually_true: Callable[[str], bool] | None = None,
    ) -> Model | None:
        """A model in which the assumed literals are true. It may leave out free symbols."""
        if not self.satisfiable(assumed, definitions):
            return None
        solver = self._solver()
        names = {name: n for name, n in self._numbers.items() if isinstance(name, str)}
        if usually_true:
            solver.prefer([n if usually_true(name) else -n for name, n in names.items()])
        if usually_true or solver is not self._engine:
            solver.satisfiable(self._numbered(assumed))
        true = set(solver.model())
        return {name: number in true for name, number in names.items()}

    def fork(self) -> Self:
        """A copy, which will make a solver of its own."""
        twin = copy(self)
        twin._numbers, twin._clauses = Numbers(self._numbers), self._clauses.copy()
        return twin

    def __getstate__(self) -> dict[str, object]:
        """What a copy takes: not the solver, which can be neither shared nor copied."""
        return vars(self) | {"_engine": None}

    def _solver(self) -> Sat:
        """PySAT, holding all the clauses."""
        if self._new_engine is Sat and not self._engine:
            self._engine = Sat(self._clauses)
        return self._engine if isinstance(self._engine, Sat) else Sat(self._clauses)

    def _numbered(self, literals: Sequence[Literal]) -> list[int]:
        return [self._numbers[v] if value else -self._numbers[v] for v, value in literals]


def all_models(sentences: Sequence[Sentence], names: Sequence[str]) -> Iterator[Model]:
    """Each way to give the names values that fits the sentences, found with blocking clauses."""
    numbers = Numbers()
    wanted = {name: numbers[name] for name in names}
    solver = Sat(clauses_of(sentences, numbers))
    while solver.satisfiable():
        true = set(solver.model())
        yield {name: number in true for name, number in wanted.items()}
        solver.add([[-number if number in true else number for number in wanted.values()]])
