"""The chance of pits, in a form that is cheap to imagine: a set of cells is an int, a bit each.

Pits are dealt independently, so percepts say only two kinds of thing about them: these cells
have none, and that group of cells has at least one.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

Groups = tuple[int, ...]  # each holds a pit; sorted, and none contains another


def simplify(groups: Iterable[int], clear: int = 0) -> Groups:
    """The groups without the clear cells. Evidence that means the same comes out equal."""
    kept: list[int] = []
    for group in sorted([group & ~clear for group in groups]):
        for smaller in kept:
            if smaller & group == smaller:  # a pit in the smaller group is a pit in this one
                break
        else:
            kept.append(group)
    return tuple(kept)


def split(groups: Groups) -> tuple[int, Groups, Groups]:
    """A cell of the first group, and the groups left to explain with a pit there and without."""
    cell = groups[0] & -groups[0]  # its lowest bit
    return cell, tuple([group for group in groups if not group & cell]), simplify(groups, cell)


@lru_cache(maxsize=1 << 16)
def likelihood(groups: Groups, pit_probability: float) -> float:
    """The chance that a deal puts a pit in every group."""
    if not groups:
        return 1.0
    if not groups[0]:  # a breeze that no cell can explain
        return 0.0
    _, with_pit, without = split(groups)
    p = pit_probability
    return p * likelihood(with_pit, p) + (1 - p) * likelihood(without, p)


def clusters(groups: Groups, limit: int) -> Iterator[Groups]:
    """The groups in sets that share no cell, except where one would grow beyond the limit."""
    left = list(groups)
    while left:
        cluster = [left.pop()]
        for member in cluster:
            for group in [group for group in left if group & member][: limit - len(cluster)]:
                left.remove(group)
                cluster.append(group)
        yield tuple(sorted(cluster))
