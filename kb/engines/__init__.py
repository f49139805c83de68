"""Engines decide whether clauses can be satisfied. Each is imported when it is first used."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Protocol

from kb.errors import LogicError
from kb.syntax.cnf import Clause

ENGINES = {"sat": "Sat", "truth-table": "TruthTable", "resolution": "Resolution", "dpll": "Dpll"}


class Engine(Protocol):
    def __init__(self, clauses: Sequence[Clause]) -> None: ...

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        """Is there a model in which these literals hold? They may be of variables in no clause."""


@cache
def engine_named(name: str) -> type[Engine]:
    if name not in ENGINES:
        raise LogicError(f"no engine is named {name!r}; choose from {', '.join(ENGINES)}")
    module = import_module(f"kb.engines.{name.replace('-', '_')}")
    engine: type[Engine] = getattr(module, ENGINES[name])
    return engine
