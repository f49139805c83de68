"""Resolution: from A ∨ x and B ∨ ¬x follows A ∨ B.

Clauses have no model just when the empty clause can be derived from them in this way.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from kb.errors import LimitError

MAX_PAIRS = 10_000_000  # of clauses compared
FEW_VARIABLES = 8  # with more than these, resolution is ordered


class Derived(NamedTuple):
    """A clause, and the two that it is the resolvent of. One that was given has no parents."""

    clause: frozenset[int]
    parents: tuple[frozenset[int], ...] = ()


def resolution(clauses: Sequence[Sequence[int]], limit: int) -> Iterator[Derived]:
    """Yield clauses until one is empty or nothing new follows: the textbook's PL-RESOLUTION.

    The shortest clause goes first (unit preference). A clause is dropped if it is always true,
    or if it contains another and so says less (subsumption).
    """
    ordered = is_ordered(clauses)
    arrival = count()
    waiting = sorted((len(set(c)), next(arrival), Derived(frozenset(c))) for c in clauses)
    kept: list[frozenset[int]] = []
    pairs = 0
    while waiting:
        _, _, derived = heappop(waiting)
        new = derived.clause
        pairs += len(kept)
        if pairs > limit:
            raise LimitError(f"resolution passed the limit of {limit:,} pairs of clauses")
        negations = {-literal for literal in new}
        if negations & new or any(old <= new for old in kept):
            continue
        yield derived
        if not new:
            return
        kept = [old for old in kept if not new <= old]
        for old in kept:
            for literal in old & negations:
                if not ordered or _in_order(literal, old, new):
                    resolvent = (old - {literal}) | (new - {-literal})
                    step = Derived(resolvent, (old, new))
                    heappush(waiting, (len(resolvent), next(arrival), step))
        kept.append(new)


def is_ordered(clauses: Sequence[Sequence[int]]) -> bool:
    """Are there so many variables that only some pairs of clauses are resolved?"""
    return len({abs(literal) for clause in clauses for literal in clause}) > FEW_VARIABLES


def _in_order(literal: int, a: frozenset[int], b: frozenset[int]) -> bool:
    """Is one a unit clause, or is this the last variable of both? Such steps are enough."""
    return len(a) == 1 or len(b) == 1 or abs(literal) == max(map(abs, a | b))


def satisfiable(clauses: Sequence[Sequence[int]]) -> bool:
    """Does resolution end without the empty clause?"""
    return all(derived.clause for derived in resolution(clauses, MAX_PAIRS))
