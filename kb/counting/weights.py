"""Weighted model counting: exact probabilities. Nothing is sampled or cut off."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from math import inf, log, prod
from numbers import Real
from typing import NamedTuple

from kb.components.store import Component, ComponentStore
from kb.counting.counts import diagram_of
from kb.counting.diagram import Diagram
from kb.errors import LogicError
from kb.sentence import Sentence, Statement, Variable, as_literal
from kb.syntax.formula import symbol

Weight = tuple[float, float]  # of a variable's being false, and true
EVEN: Weight = (1, 1)

# A product of thousands of probabilities is too small for a float, but not for these decimals.
_UNBOUNDED = Context(prec=30, Emin=MIN_EMIN, Emax=MAX_EMAX)
_MOST_TALLIES = 256  # that are remembered for one shape of component


class Tally(NamedTuple):
    """The result of weighing one component."""

    log_weight: float  # of all the models together; −inf if they weigh nothing
    chances: Sequence[Weight]  # that each variable is false, and true, in the component's order


class WeightedModels:
    """The models of a base. Each weighs the product of the weights of its symbols' values."""

    def __init__(self, store: ComponentStore, weight_of: Callable[[str], Weight]) -> None:
        self._store, self._weight_of = store, weight_of
        self._tallies: dict[Component, Tally] = {}

    def probability(self, query: Statement, given: Iterable[Sentence] = ()) -> float:
        """The share of the weight that is on models of the query, among the models of `given`."""
        extra = list(given)
        return self.chance(*as_literal(query, extra), extra)

    def chance(self, variable: Variable, value: bool, given: Sequence[Sentence] = ()) -> float:
        """The probability that one symbol has this value."""
        if variable in self._store.values and not given:
            return float(self._store.values[variable] == value)
        component = self._store.component_with(variable, given)
        return self._tally(component).chances[component.numbers[variable] - 1][value]

    def log_weight(self, names: Iterable[str]) -> float:
        """The logarithm of the total weight. Of the settled symbols, only those named count."""
        values = self._store.values
        factors = [self._weight_of(name)[values[name]] for name in names if name in values]
        if not all(factors):
            return -inf
        still_open = sum(self._tally(one).log_weight for one in self._store.components())
        return sum(map(log, factors)) + still_open

    def _tally(self, component: Component) -> Tally:
        if component not in self._tallies:
            weights = [
                self._weight_of(v) if isinstance(v, str) else EVEN for v in component.numbers
            ]
            known = component.found.setdefault("tallies", {})
            if (key := tuple(weights)) not in known:
                if len(known) > _MOST_TALLIES:
                    known.clear()
                known[key] = _weigh(diagram_of(component), weights)
            self._tallies[component] = known[key]
        return self._tallies[component]


def weights_of(priors: Mapping[str, float]) -> dict[str, Weight]:
    """The weights of symbols that are true with these chances."""
    for name, chance in priors.items():
        if not (isinstance(chance, Real) and 0 <= float(chance) <= 1):
            raise LogicError(f"the prior of {symbol(name)} is a number from 0 to 1, not {chance!r}")
    return {name: (1 - float(chance), float(chance)) for name, chance in priors.items()}


def certainties(weights: Mapping[str, Weight]) -> list[Sentence]:
    """What the priors of 0 and 1 say, as sentences."""
    return [
        Sentence.of(symbol(name) if chance else ~symbol(name), f"a prior of {chance:g}")
        for name, (_, chance) in weights.items()
        if chance in (0, 1)
    ]


def _weigh(diagram: Diagram, weights: Sequence[Weight]) -> Tally:
    """One pass up the diagram finds the total weight, and one pass down each variable's share."""
    weight_of = dict(enumerate(weights, 1))
    with localcontext(_UNBOUNDED):
        total, splits = _weigh_upwards(diagram, lambda variable: weight_of.get(variable, EVEN))
        if not total:
            return Tally(-inf, [(0, 0)] * len(weights))
        log_weight = log(total.scaleb(-total.adjusted())) + total.adjusted() * log(10)
    chances = _share_downwards(diagram, splits)
    return Tally(log_weight, [chances[variable] for variable in weight_of])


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
