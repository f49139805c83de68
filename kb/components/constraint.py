"""Constraints: a few clauses over numbered places, together with the variable in each place.

The same pattern of clauses recurs all over a large base, so it is simplified once for all.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from kb.sentence import Schema, Sentence, Variable, renumbered
from kb.syntax.cnf import Clause

_MOST_PLACES = 8  # in a pattern of several clauses; a wider sentence is kept clause by clause


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    """Clauses over the places 1, 2, 3 and so on."""

    clauses: tuple[Clause, ...]


Constraint = tuple[Pattern, tuple[Variable, ...]]  # a pattern, and a distinct variable per place

_pattern = lru_cache(maxsize=2**12)(Pattern)  # equal patterns are one object, and compare at once


@dataclass(frozen=True, slots=True)
class Simplified:
    """What is left of a pattern once some places have values. Indices of places count from 0."""

    forced: tuple[tuple[int, bool], ...]  # the places that must now have a value, each with it
    rest: Pattern | None  # the clauses that are still open
    places: tuple[int, ...]  # of the old pattern, one for each place of `rest`


def constraints_of(sentences: Iterable[Sentence]) -> list[Constraint]:
    """The sentences as constraints."""
    constraints: list[Constraint] = []
    for sentence in sentences:
        if whole := _whole_pattern(sentence.schema):
            constraints.append((whole, sentence.symbols))
        else:
            variables = sentence.variables()
            for clause in sentence.schema.clauses:
                pattern, places = _compact([clause])
                constraints.append((pattern, tuple([variables[place] for place in places])))
    return constraints


def unit(variable: Variable, value: bool) -> Constraint:
    """The constraint that the variable has this value."""
    return _pattern(((1 if value else -1,),)), (variable,)


def numbered(constraints: Iterable[Constraint], numbers: Mapping[Variable, int]) -> list[Clause]:
    """The constraints as clauses for a solver, in which each variable is its number."""
    clauses = []
    for pattern, variables in constraints:
        clauses += renumbered(pattern.clauses, [numbers[variable] for variable in variables])
    return clauses


@lru_cache(maxsize=2**16)
def simplify(pattern: Pattern, *values: bool | None) -> Simplified | None:
    """Simplify a pattern, given a value or None for each place. None means it cannot be true."""
    true = {n if value else -n for n, value in enumerate(values, 1) if value is not None}
    outcome = propagate(pattern.clauses, true)
    if outcome is None:
        return None
    forced = tuple((abs(n) - 1, n > 0) for n in outcome[0])
    rest = _without_subsumed(outcome[1])
    return Simplified(forced, *_compact(rest)) if rest else Simplified(forced, None, ())


def propagate(clauses: Iterable[Clause], true: set[int]) -> tuple[list[int], list[Clause]] | None:
    """Unit propagation: the literals that the true ones force, and the clauses that are left.

    None means a conflict.
    """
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


@lru_cache(maxsize=2**10)
def _whole_pattern(schema: Schema) -> Pattern | None:
    """All the schema's clauses as one pattern, if that is narrow."""
    narrow = not schema.helpers and len(schema.places) <= _MOST_PLACES
    return _pattern(tuple(schema.clauses)) if narrow else None


def _compact(clauses: list[Clause]) -> tuple[Pattern, tuple[int, ...]]:
    """The clauses as a pattern, and for each of its places the index of the variable there."""
    used = dict.fromkeys(abs(n) for clause in clauses for n in clause)
    place = {variable: number for number, variable in enumerate(used, 1)}
    compact = [tuple([place[n] if n > 0 else -place[-n] for n in clause]) for clause in clauses]
    return _pattern(tuple(compact)), tuple([variable - 1 for variable in used])


def _without_subsumed(clauses: list[Clause]) -> list[Clause]:
    """Drop each clause that contains another. It says nothing, but would link its variables."""
    sets = [frozenset(clause) for clause in clauses]
    return [c for c, own in zip(clauses, sets, strict=True) if not any(s < own for s in sets)]
