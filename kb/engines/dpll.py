"""DPLL: a depth-first search for a model, which guesses only when no value is plain."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.errors import LimitError

MAX_CLAUSES = 20_000_000  # looked at, in all the steps together

Open = dict[int, frozenset[int]]  # the clauses not yet true, by index, less their false literals


class Move(NamedTuple):
    """One step of the search."""

    kind: str  # "pure", "unit" or "guess" make a literal true; "conflict" or "model" end a branch
    depth: int  # the guesses in force, this one included
    literal: int | None = None
    clause: int | None = None  # the index of the unit clause, or of the one that is false


def dpll(clauses: Sequence[Sequence[int]], limit: int = MAX_CLAUSES) -> Iterator[Move]:
    """Yield the steps of the textbook's DPLL. If the clauses have a model, the last one says so."""
    start = {index: frozenset(clause) for index, clause in enumerate(clauses)}
    to_try = [(move, start) for move in reversed(_next_moves(start, 0))]
    looked_at = 0
    while to_try:
        move, before = to_try.pop()
        yield move
        if move.kind == "model":
            return
        if move.literal is not None:
            looked_at += len(before)
            if looked_at > limit:
                raise LimitError(f"DPLL passed the limit of {limit:,} clauses looked at")
            after = _assign(move.literal, before)
            to_try += [(option, after) for option in reversed(_next_moves(after, move.depth))]


def _next_moves(clauses: Open, depth: int) -> list[Move]:
    """The one step that comes next, or the two sides of a guess."""
    if not clauses:
        return [Move("model", depth)]
    index = min(clauses, key=lambda index: len(clauses[index]))
    shortest = clauses[index]
    if not shortest:
        return [Move("conflict", depth, clause=index)]
    literals = frozenset().union(*clauses.values())
    if pure := [literal for literal in literals if -literal not in literals]:
        return [Move("pure", depth, min(pure, key=abs))]
    literal = min(shortest, key=abs)
    if len(shortest) == 1:
        return [Move("unit", depth, literal, index)]
    return [Move("guess", depth + 1, abs(literal)), Move("guess", depth + 1, -abs(literal))]


def _assign(literal: int, clauses: Open) -> Open:
    """What is left to satisfy once the literal is true."""
    return {
        index: clause - {-literal} if -literal in clause else clause
        for index, clause in clauses.items()
        if literal not in clause
    }


def satisfiable(clauses: Sequence[Sequence[int]]) -> bool:
    """Does DPLL find a model?"""
    return any(move.kind == "model" for move in dpll(clauses, MAX_CLAUSES))
