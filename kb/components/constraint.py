"""Clauses in the form that the base stores: a few of them, apart from the variables they bind.

The same pattern of clauses recurs all over a large base, so work done on one is done for all.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import cast

from kb.syntax.cnf import Clause

Variable = Hashable  # a symbol's name; anything else is a helper


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    """Clauses over the places 1, 2, 3 and so on."""

    clauses: tuple[Clause, ...]


Constraint = tuple[Pattern, tuple[Variable, ...]]  # a pattern, and a distinct variable per place
Literal = tuple[Variable, bool]

pattern = lru_cache(maxsize=2**12)(Pattern)

# What is left of a pattern once some places have values: the places forced, each with its value;
# the pattern of the clauses still open, if any; and the places of that. Indices count from 0.
Residue = tuple[tuple[tuple[int, bool], ...], Pattern | None, tuple[int, ...]]


def compact(clauses: Iterable[Iterable[int]]) -> tuple[Pattern, tuple[int, ...]]:
    """The clauses as a pattern, and for each of its places the index of the variable there."""
    places = numbering()
    renumbered = [tuple([places[n] if n > 0 else -places[-n] for n in c]) for c in clauses]
    return pattern(tuple(renumbered)), tuple([cast(int, number) - 1 for number in places])


@lru_cache(maxsize=2**16)
def simplify(shape: Pattern, *values: bool | None) -> Residue | None:
    """Unit propagation within one pattern. None means that it cannot be satisfied."""
    true = {n if value else -n for n, value in enumerate(values, 1) if value is not None}
    outcome = propagate(shape.clauses, true)
    if outcome is None:
        return None
    forced = tuple((abs(n) - 1, n > 0) for n in outcome[0])
    rest = _without_subsumed(outcome[1])
    return (forced, *compact(rest)) if rest else (forced, None, ())


def _without_subsumed(clauses: list[Clause]) -> list[Clause]:
    """A clause that contains another says nothing, but would tie its variables into one part."""
    sets = [frozenset(clause) for clause in clauses]
    return [c for c, own in zip(clauses, sets, strict=True) if not any(s < own for s in sets)]


def propagate(clauses: Iterable[Clause], true: set[int]) -> tuple[list[int], list[Clause]] | None:
    """The literals that the true ones force, and the clauses left. None means a conflict."""
    forced: list[int] = []
    while True:
        false = {-n for n in true}
        clauses = [
            clause if false.isdisjoint(clause) else tuple([n for n in clause if n not in false])
            for clause in filter(true.isdisjoint, clauses)
        ]
        if () in clauses or not false.isdisjoint(true):
            return None
        units = {clause[0]: None for clause in clauses if len(clause) == 1}
        if not units:
            return forced, clauses
        forced += units
        true = set(units)


def unit(variable: Variable, value: bool) -> Constraint:
    return pattern(((1 if value else -1,),)), (variable,)


def numbering() -> defaultdict[Variable, int]:
    """A table that gives each new variable the next number."""
    return defaultdict(count(1).__next__)


def numbered(constraints: Iterable[Constraint], numbers: Mapping[Variable, int]) -> list[Clause]:
    """The constraints as clauses for a solver."""
    clauses = []
    for shape, variables in constraints:
        at = [0, *map(numbers.__getitem__, variables)]
        clauses += [tuple([at[n] if n > 0 else -at[-n] for n in c]) for c in shape.clauses]
    return clauses
