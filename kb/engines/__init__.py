"""Engines decide whether clauses can be satisfied.

`sat` is PySAT, which does the real work. The other files hold the textbook's algorithms, written
to be read. Each is a generator of its own steps, which `kb.working` shows.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Protocol

from kb.errors import LogicError

ENGINES = ("sat", "truth-table", "resolution", "dpll")  # those that decide every question

# Takes clauses such as [[1, -2], [2]]. Returns True or a model, or else False or None.
EngineFunction = Callable[[list[list[int]]], object]


class Engine(Protocol):
    """Clauses, ready to be asked about."""

    def __init__(self, clauses: Sequence[Sequence[int]]) -> None: ...

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        """Is there a model in which these literals hold? They may be of variables in no clause."""


@lru_cache
def engine_named(engine: str | EngineFunction) -> type[Engine]:
    """The engine with that name, or one that calls the function. It is imported only now."""
    if callable(engine):
        return _engine_calling(engine)
    if engine not in ENGINES:
        raise LogicError(f"no engine is named {engine!r}; choose from {', '.join(ENGINES)}")
    module = import_module(f"kb.engines.{engine.replace('-', '_')}")
    found: type[Engine] = module.Sat if engine == "sat" else _engine_calling(module.satisfiable)
    return found


def _engine_calling(function: EngineFunction) -> type[Engine]:
    class FunctionEngine:
        def __init__(self, clauses: Sequence[Sequence[int]]) -> None:
            self._clauses = list(clauses)

        def satisfiable(self, assumptions: Sequence[int]) -> bool:
            # The lists are new each time, so the function may change them.
            clauses = [list(clause) for clause in self._clauses] + [[n] for n in assumptions]
            if not clauses:
                return True  # the only model is empty, which would be taken for a no
            result = function(clauses)
            if not isinstance(result, bool | dict | list | set | frozenset | None):
                raise LogicError(
                    "an engine returns True or a model (a dict, list or set) if the clauses can be"
                    f" satisfied, and False or None if not; this one returned {result!r:.60}"
                )
            return bool(result)

    return FunctionEngine
