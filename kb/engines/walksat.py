"""WalkSAT: a local search for a model. It may find one, but it cannot show that there is none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

NOISE = 0.5  # the chance that a flip is random, and not greedy


class Flip(NamedTuple):
    """One step of the search."""

    kind: str  # "start", "random" or "greedy"
    literals: tuple[int, ...]  # made true: one for each variable at the start, and then just one
    clause: int | None  # the index of the false clause that the flip makes true
    false_clauses: int  # afterwards; 0 means that the values are a model


def walksat(clauses: Sequence[Sequence[int]], flips: int, random: Random) -> Iterator[Flip]:
    """Yield the steps of the textbook's WALKSAT, until it has a model or has made all its flips."""
    containing = defaultdict(set)
    for index, clause in enumerate(clauses):
        for literal in clause:
            containing[literal].add(index)
    start = [random.choice([n, -n]) for n in sorted(set(map(abs, containing)))]
    true = set(start)
    false = {index for index, clause in enumerate(clauses) if true.isdisjoint(clause)}
    yield Flip("start", tuple(start), None, len(false))

    def broken_by(literal: int) -> set[int]:
        """The clauses that become false if the literal is made true."""
        needing = containing[-literal] - containing[literal]
        return {index for index in needing if len(true.intersection(clauses[index])) == 1}

    def gain(literal: int) -> int:
        return len(false & containing[literal]) - len(broken_by(literal))

    for _ in range(flips):
        if not false:
            return
        index = random.choice(sorted(false))
        if not clauses[index]:
            return  # no flip makes the empty clause true
        if random.random() < NOISE:
            kind, literal = "random", random.choice(clauses[index])
        else:
            kind, literal = "greedy", max(clauses[index], key=gain)
        false = (false - containing[literal]) | broken_by(literal)
        true ^= {literal, -literal}
        yield Flip(kind, (literal,), index, len(false))
