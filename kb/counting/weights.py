"""Weighted model counting: exact probabilities. Nothing is sampled or cut off."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from functools import cached_property
from math import inf, log, prod
from numbers import Real
from typing import NamedTuple

from kb.components.store import Component, ComponentStore
from kb.counting.counts import diagram_of
from kb.counting.diagram import Diagram, along
from kb.counting.totals import CountedModels, Total
from kb.errors import LogicError
from kb.sentence import Sentence, Statement, Variable, as_literal, fact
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
    """The models that meet the totals. Each weighs the product of its symbols' weights."""

    def __init__(
        self,
        store: ComponentStore,
        weight_of: Callable[[str], Weight],
        totals: Sequence[Total] = (),
    ) -> None:
        self._store, self._weight_of, self._totals = store, weight_of, totals
        self._tallies: dict[Component, Tally] = {}
        self._chances: dict[Component, Sequence[Weight]] = {}  # under the totals

    def probability(self, query: Statement, given: Iterable[Sentence] = ()) -> float:
        """The share of the weight that is on models of the query, among the models of `given`."""
        extra = list(given)
        variable, sign = as_literal(query, extra)
        joined = self._store.component_with(variable, extra)
        with localcontext(_UNBOUNDED):
            counted = self._under_totals(joined) if self._totals else None
            chances = counted.chances(joined) if counted else self._tally(joined).chances
        return chances[joined.numbers[variable] - 1][sign]

    def chance(self, name: str) -> float:
        """The probability that one symbol is true. Asking about many costs little more than one."""
        if name in self._store.values:
            return float(self._store.values[name])
        if component := self._counted.component_of.get(name):
            if component not in self._chances:
                with localcontext(_UNBOUNDED):
                    self._chances[component] = self._counted.chances(component)
            chances = self._chances[component]
        else:
            chances = self._tally(component := self._store.component_with(name)).chances
        return chances[component.numbers[name] - 1][True]

    def log_weight(self, names: Iterable[str]) -> float:
        """The logarithm of the total weight. Of the settled symbols, only those named count."""
        values = self._store.values
        factors = [self._weight_of(name)[values[name]] for name in names if name in values]
        with localcontext(_UNBOUNDED):
            factors.append(float(self._counted.factor()))
        if not all(factors):
            return -inf
        still_open = sum(self._tally(one).log_weight for one in self._store.components())
        return sum(map(log, factors)) + still_open

    @cached_property
    def _counted(self) -> CountedModels:
        with localcontext(_UNBOUNDED):
            return self._under_totals(None)

    def _under_totals(self, joined: Component | None) -> CountedModels:
        def weights(variable: Variable) -> tuple[Decimal, Decimal]:
            false, true = self._weight_of(variable) if isinstance(variable, str) else EVEN
            return Decimal(false), Decimal(true)

        return CountedModels(self._store, weights, self._totals, joined)

    def _tally(self, component: Component) -> Tally:
        """Weigh a component, unless one of its shape has been weighed with the same weights."""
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
        fact(name, chance == 1, f"a prior of {chance:g}")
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
        # The total may be too small for a float, so its power of ten is taken out first.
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
                Decimal() if branch is None else prod(along(branch, below), start=weight)
                for branch, weight in zip(node, weights, strict=True)
            )
            totals[level].append(total := false + true)
            splits[level].append((float(false / total), float(true / total)) if total else (0, 0))
    return totals[0][0], splits


def _share_downwards(diagram: Diagram, splits: list[list[Weight]]) -> dict[int, Weight]:
    """The chance of each variable's values: that of reaching each node, times the node's split."""
    reaching = [[0.0] * len(nodes) for nodes in diagram.nodes]
    reaching[0][0] = 1.0
    chances = {}
    for level, nodes in enumerate(diagram.nodes):
        by_value = [0.0, 0.0]
        for node, reached, split in zip(nodes, reaching[level], splits[level], strict=True):
            for value, branch in enumerate(node):
                by_value[value] += (taken := reached * split[value])
                for child, index in zip(diagram.children[level], branch or (), strict=False):
                    reaching[child][index] += taken
        chances[diagram.variables[level]] = (
            by_value[False] / sum(by_value),
            by_value[True] / sum(by_value),
        )
    return chances
