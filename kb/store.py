"""Where the clauses are kept, in the plainest way: every question goes to the engine, whole."""

from collections.abc import Iterable, Sequence
from typing import Protocol, Self

from kb.components.constraint import Constraint, Literal, Variable, numbered, numbering, unit
from kb.components.store import Shortcuts
from kb.copying import detached
from kb.engines import Engine


class Store(Protocol):
    values: dict[Variable, bool]  # what is settled without asking the engine
    conflict: bool  # the clauses are seen to be unsatisfiable without asking it

    def __init__(self, engine: type[Engine]) -> None: ...

    def add(self, constraints: Iterable[Constraint]) -> None: ...

    def rename(self, old: Variable, new: Variable) -> None: ...

    def fork(self) -> Self: ...

    def consistent(self) -> bool:
        """Is there a model? The methods below may be called only after this said yes."""

    def possible(
        self, variable: Variable, assumed: Sequence[Literal], extra: Sequence[Constraint]
    ) -> tuple[bool, bool]:
        """Can the variable be true, and can it be false, with these literals and constraints?"""

    def changes(self) -> Iterable[Variable]:
        """At least the variables that may have been affected since the last call."""

    def in_parts(self) -> Shortcuts:
        """The same clauses as settled values and independent parts, which counting needs."""


class PlainStore:
    def __init__(self, engine: type[Engine]) -> None:
        self.values: dict[Variable, bool] = {}
        self.conflict = False
        self._engine = engine
        self._constraints: list[Constraint] = []

    def add(self, constraints: Iterable[Constraint]) -> None:
        self._constraints += constraints

    def rename(self, old: Variable, new: Variable) -> None:
        self._constraints = [
            (shape, tuple(new if v == old else v for v in variables))
            for shape, variables in self._constraints
        ]

    def fork(self) -> Self:
        return detached(self)

    def consistent(self) -> bool:
        return self._engine(numbered(self._constraints, numbering())).satisfiable(())

    def possible(
        self, variable: Variable, assumed: Sequence[Literal], extra: Sequence[Constraint]
    ) -> tuple[bool, bool]:
        numbers = numbering()
        units = [unit(*literal) for literal in assumed]
        engine = self._engine(numbered([*self._constraints, *extra, *units], numbers))
        return engine.satisfiable([numbers[variable]]), engine.satisfiable([-numbers[variable]])

    def changes(self) -> Iterable[Variable]:
        return {variable: None for _, variables in self._constraints for variable in variables}

    def in_parts(self) -> Shortcuts:
        store = Shortcuts(self._engine)
        store.add(self._constraints)
        return store.in_parts()
