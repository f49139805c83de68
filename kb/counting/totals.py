"""Weighted counting when exactly so many symbols of a group are true, with generating functions.

Told as clauses, "exactly 32 of these 900" would tie the whole base into one component. Instead each
component's models are sorted by how many of the group they make true. That is a polynomial, and
multiplying the polynomials sorts the models of the whole base in the same way.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import comb, prod
from typing import Any, NamedTuple

from kb.components.store import Component, ComponentStore
from kb.counting.counts import diagram_of
from kb.counting.diagram import along
from kb.sentence import Sentence, Variable

Number = Any  # a Decimal for odds, or a Fraction for an exact count
Polynomial = dict[int, Number]  # for each power, the weight of the models with that many true

_BASE = 2**20  # a power holds a count for each group, as its digits in this base


class Total(NamedTuple):
    """Exactly `true` symbols are true among the `members` and some `others` that have no name.

    Two groups must be independent of each other in the base, though a query may join them.
    """

    members: Collection[str]
    others: float
    true: int


class CountedModels:
    """Weighs the models that meet the totals, in the components that hold a member of a group."""

    def __init__(
        self,
        store: ComponentStore,
        weights_of: Callable[[Variable], tuple[Number, Number]],
        totals: Sequence[Total],
        joined: Component | None = None,
    ) -> None:
        """`joined` takes the place of the components whose variables it holds."""
        self._weights_of, self._totals = weights_of, totals
        self._one = type(weights_of(None)[0])(1)
        self._power = {name: _BASE**at for at, t in enumerate(totals) for name in t.members}
        taken = joined.numbers if joined else {}
        rest = [name for name in self._power if name not in taken]
        settled = sum(self._power[name] for name in rest if store.values.get(name))
        self._wanted = [total.true - _digit(settled, at) for at, total in enumerate(totals)]
        open_ones = [store.component_with(name) for name in rest if name not in store.values]
        self.components = list(dict.fromkeys([joined, *open_ones] if joined else open_ones))
        self.component_of = {v: one for one in self.components for v in one.numbers}
        self._inside = {component: self._upwards(component) for component in self.components}
        self._outside = [self._of_the_rest(at) for at in range(len(totals))]

    def factor(self) -> Number:
        """What the totals, and the symbols with no name, multiply the models' weight by."""
        if not self.components:
            return prod((self._ways(at, 0) for at in range(len(self._totals))), start=self._one)
        first = self.components[0]
        own = self._inside[first][0][0]
        meeting = sum(weight * self._rest_for(first, power) for power, weight in own.items())
        return meeting / (sum(own.values()) or self._one)

    def chances(self, component: Component) -> list[tuple[float, float]]:
        """That each of the component's variables is false, and true, by a pass down its diagram."""
        diagram, inside = diagram_of(component), self._inside[component]
        factors = self._factors(component)
        # For each node and power: the weight of all that can go with such a model below the node.
        outside = [[defaultdict[int, Number](int) for _ in nodes] for nodes in diagram.nodes]
        outside[0][0].update({n: self._rest_for(component, n) for n in inside[0][0]})
        chances = {}
        for level, nodes in enumerate(diagram.nodes):
            flows, children = [0, 0], diagram.children[level]
            for node, around in zip(nodes, outside[level], strict=True):
                for value, branch in enumerate(node):
                    if branch is None:
                        continue
                    below = [inside[child][at] for child, at in zip(children, branch, strict=True)]
                    whole = reduce(_times, below, factors[level][value])
                    flows[value] += sum(weight * around[n] for n, weight in whole.items())
                    for i, (child, at) in enumerate(zip(children, branch, strict=True)):
                        beside = reduce(_times, below[:i] + below[i + 1 :], factors[level][value])
                        for n in below[i]:
                            outside[child][at][n] += sum(
                                w * around[n + m] for m, w in beside.items()
                            )
            total = sum(flows) or 1
            chances[diagram.variables[level]] = float(flows[0] / total), float(flows[1] / total)
        return [chances[number] for number in component.numbers.values()]

    def _factors(self, component: Component) -> list[tuple[Polynomial, Polynomial]]:
        """For each level of the diagram, what its variable adds by being false, and true."""
        variable_of = dict(enumerate(component.numbers, 1))
        factors = []
        for variable in map(variable_of.get, diagram_of(component).variables):
            false, true = self._weights_of(variable)
            power = self._power.get(variable, 0) if isinstance(variable, str) else 0
            factors.append(({0: false}, {power: true}))
        return factors

    def _upwards(self, component: Component) -> list[list[Polynomial]]:
        """The polynomial of the models below each node of the diagram."""
        diagram, factors = diagram_of(component), self._factors(component)
        inside: list[list[Polynomial]] = [[] for _ in diagram.nodes]
        for level in reversed(range(len(diagram.nodes))):
            levels = [inside[child] for child in diagram.children[level]]
            for node in diagram.nodes[level]:
                branches = [
                    reduce(_times, along(branch, levels), factor)
                    for branch, factor in zip(node, factors[level], strict=True)
                    if branch is not None
                ]
                inside[level].append(_added(term for one in branches for term in one.items()))
        return inside

    def _of_the_rest(self, group: int) -> dict[Component, Polynomial]:
        """For each component and each count of the group in it: the weight that the rest can have.

        It is the forward-backward algorithm, over the count so far.
        """
        wanted, shares = self._wanted[group], []
        for component in self.components:
            own = self._inside[component][0][0]
            total = sum(own.values()) or self._one
            shares.append(_added((_digit(n, group), weight / total) for n, weight in own.items()))
        before = [{0: self._one}]
        for share in shares:
            before.append({n: w for n, w in _times(before[-1], share).items() if n <= wanted})
        rest: dict[Component, Polynomial] = {}
        after = {n: self._ways(group, n) for n in before[-1]}
        for at in reversed(range(len(shares))):
            share, so_far = shares[at], before[at]
            rest[self.components[at]] = {
                m: sum(w * after.get(n + m, 0) for n, w in so_far.items()) for m in share
            }
            after = {n: sum(w * after.get(n + m, 0) for m, w in share.items()) for n in so_far}
        return rest

    def _rest_for(self, component: Component, power: int) -> Number:
        """The weight of all that completes the totals, if the component has this power."""
        return prod(rest[component][_digit(power, at)] for at, rest in enumerate(self._outside))

    def _ways(self, group: int, true: int) -> Number:
        """The ways to make up the total with unnamed symbols, if so many named ones are true."""
        missing, others = self._wanted[group] - true, self._totals[group].others
        if missing == 1:  # the only case in which `others` may be an average, and not whole
            return type(self._one)(others)
        return self._one * (comb(round(others), missing) if missing >= 0 else 0)


def count_under(
    totals: Sequence[Total], models: int, store: ComponentStore, extra: Sequence[Sentence]
) -> int:
    """How many models meet the totals, given how many the store and the extra sentences have."""
    even = Fraction(1), Fraction(1)
    counted = CountedModels(store, lambda _: even, totals, store.component_around((), extra))
    return int(models * counted.factor())


def _digit(power: int, group: int) -> int:
    """How many symbols of one group a power counts as true."""
    return int(power // _BASE**group % _BASE)


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    return _added((n + m, v * w) for n, v in a.items() for m, w in b.items())


def _added(terms: Iterable[tuple[int, Number]]) -> Polynomial:
    """The polynomial that is the sum of the terms, each a power and a weight."""
    total: Polynomial = {}
    for power, weight in terms:
        total[power] = total.get(power, 0) + weight
    return total
