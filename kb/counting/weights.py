"""Count and weigh the models of a base, part by part. Nothing is sampled or cut off."""

from collections.abc import Callable, Sequence, Set
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from functools import lru_cache
from itertools import filterfalse
from math import inf, log, prod
from typing import NamedTuple

from kb.components.constraint import Constraint, numbered
from kb.components.store import Part, Shortcuts
from kb.counting.diagram import Diagram

Weight = tuple[float, float]  # of a variable's being false, and true
EVEN: Weight = (1, 1)

# A product of thousands of probabilities is too small for a float, but not for these decimals.
_UNBOUNDED = Context(prec=30, Emin=MIN_EMIN, Emax=MAX_EMAX)
_SMALL = 500  # nodes in a diagram whose tallies are worth keeping by the thousand


class Tally(NamedTuple):
    log_weight: float  # of all the models together; −inf if they weigh nothing
    chances: Sequence[Weight]  # that each variable is false, and true, in the part's order


def count_models(store: Shortcuts, names: Set[str], extra: Sequence[Constraint]) -> int:
    """Helpers add no models, since each is equivalent to what it names."""
    joined = store.part_around((), extra)
    apart = [part for part in store.parts() if part.numbers.keys().isdisjoint(joined.numbers)]
    unsettled = filterfalse(store.values.__contains__, names)
    free = sum(n not in store.constraints_on and n not in joined.numbers for n in unsettled)
    return prod(map(_count, [joined, *apart])) << free


def _count(part: Part) -> int:
    if part.memo.models is None:
        diagram = _diagram(part)
        counts: dict[int, list[int]] = {}  # a child's are dropped once used: they may be huge
        for level in reversed(range(len(diagram.nodes))):
            below = [counts.pop(child) for child in diagram.children[level]]
            counts[level] = [
                sum(prod(map(list.__getitem__, below, b)) for b in node if b is not None)
                for node in diagram.nodes[level]
            ]
        part.memo.models = counts[0][0]
    return part.memo.models


def weigh(part: Part, weights: Sequence[Weight]) -> Tally:
    """A model weighs the product of its variables' weights, given in the order of the part's."""
    diagram = _diagram(part)
    tally = _small_tally if sum(map(len, diagram.nodes)) <= _SMALL else _large_tally
    return tally(diagram, tuple(weights))


def _diagram(part: Part) -> Diagram:
    if part.memo.diagram is None:
        part.memo.diagram = Diagram(numbered(part.constraints, part.numbers), len(part.numbers))
    return part.memo.diagram


def _tally(diagram: Diagram, weights: tuple[Weight, ...]) -> Tally:
    weight_of = dict(enumerate(weights, 1))
    with localcontext(_UNBOUNDED):
        total, splits = _weigh_upwards(diagram, lambda variable: weight_of.get(variable, EVEN))
        if not total:
            return Tally(-inf, [(0, 0)] * len(weights))
        log_weight = log(total.scaleb(-total.adjusted())) + total.adjusted() * log(10)
    chances = _share_downwards(diagram, splits)
    return Tally(log_weight, [chances[variable] for variable in weight_of])


_small_tally, _large_tally = lru_cache(2**14)(_tally), lru_cache(2)(_tally)


def _weigh_upwards(
    diagram: Diagram, weight_of: Callable[[int], Weight]
) -> tuple[Decimal, list[list[Weight]]]:
    """The weight of all models, and how that of each node splits between its two branches."""
    totals: dict[int, list[Decimal]] = {}
    splits: list[list[Weight]] = [[] for _ in diagram.nodes]
    for level in reversed(range(len(diagram.nodes))):
        below = [totals.pop(child) for child in diagram.children[level]]
        weights = [Decimal.from_float(w) for w in weight_of(diagram.variables[level])]
        totals[level] = []
        for node in diagram.nodes[level]:
            false, true = (
                Decimal() if b is None else prod(map(list.__getitem__, below, b), start=weight)
                for b, weight in zip(node, weights, strict=True)
            )
            totals[level].append(total := false + true)
            splits[level].append((float(false / total), float(true / total)) if total else (0, 0))
    return totals[0][0], splits


def _share_downwards(diagram: Diagram, splits: list[list[Weight]]) -> dict[int, Weight]:
    """Pour all the probability in at the top, and see how much takes each branch."""
    inflows = [[0.0] * len(nodes) for nodes in diagram.nodes]
    inflows[0][0] = 1.0
    chances = {}
    for level, nodes in enumerate(diagram.nodes):
        flows = [0.0, 0.0]
        for node, inflow, split in zip(nodes, inflows[level], splits[level], strict=True):
            for value, branch in enumerate(node):
                flows[value] += (flow := inflow * split[value])
                for child, index in zip(diagram.children[level], branch or (), strict=False):
                    inflows[child][index] += flow
        chances[diagram.variables[level]] = flows[False] / sum(flows), flows[True] / sum(flows)
    return chances
