"""Exact odds: the models of the knowledge base, each weighed by how likely it was to be dealt."""

from collections.abc import Iterable, Sequence
from math import exp, inf, log
from typing import NamedTuple
from weakref import WeakKeyDictionary

from kb.components.constraint import Literal, Variable
from kb.components.store import Part, Shortcuts
from kb.counting.weights import EVEN, Tally, Weight, weigh
from kb.sentence import Statement, as_formula, several
from kb.syntax.formula import all_of
from wumpus.errors import InputError
from wumpus.reasoning.axioms import ALIVE, ELSEWHERE, cell_of, symbols
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.layouts import layouts_alike
from wumpus.reasoning.unseen import Unseen, cells_named
from wumpus.world.grid import ENTRANCE, Cell, Size, inside, label

_NEVER: Weight = (1, 0)


class Risk(NamedTuple):
    """The chances of what a step into a cell meets. A step into a wall meets nothing."""

    pit: float
    wumpus: float  # alive
    either: float


def risks(beliefs: Beliefs) -> dict[Cell, Risk]:
    """The risk of each cell that is next to a visited one and not proved OK."""
    store = beliefs.kb.in_parts()
    deals = _posterior(beliefs, store)
    return {cell: _risk(cell, store, deals) for cell in beliefs.unproved.values()}


def probability(beliefs: Beliefs, query: Statement, given: Iterable[Statement] = ()) -> float:
    """The chance of any formula about the cave, also about cells that are not in view."""
    formula = as_formula(query)
    supposed = [as_formula(s) for s in several(given)]
    names = all_of(formula, *supposed).symbols()
    for cell in cells_named(names):
        if not inside(cell, beliefs.size):
            raise InputError(f"{label(cell)} is outside the cave")
    unseen = Unseen(beliefs, names)
    rules, deals = unseen.given(), _posterior(beliefs, beliefs.kb.in_parts(), unseen.cells)

    def chance(statement: Statement) -> float:
        part, index, sign = beliefs.kb.part_for(statement, rules)
        tallies = [deal.less(unseen).tally(part) for deal in deals]
        chances = [tally.chances[index][sign] for tally in tallies]
        return _mean(list(zip(chances, deals.values(), strict=True)))

    if not supposed:
        return chance(formula)
    beliefs.kb.ask(formula, [*rules, *beliefs.supposed, *supposed])  # raises if they contradict
    if not (evidence := chance(all_of(*supposed))):
        raise InputError("what is supposed has no chance under these rules")
    return min(1.0, chance(all_of(formula, *supposed)) / evidence)


class _Deal(NamedTuple):
    """All that the weights of the symbols depend on."""

    size: Size
    pit_area: Size
    pit_probability: float
    alive: bool
    rest: str  # the symbol that stands for the hiding places
    hiding_places: float  # on average, if the deal stands for several sizes

    def less(self, unseen: Unseen) -> "_Deal":
        """With the lairs that have a symbol of their own taken from the hiding places."""
        named = sum(inside(cell, self.size) for cell in unseen.lairs)
        return self._replace(rest=unseen.rest, hiding_places=self.hiding_places - named)

    def weight(self, variable: Variable) -> Weight:
        if variable == self.rest:
            return 1, self.hiding_places
        if variable == ALIVE:
            return not self.alive, self.alive
        if isinstance(variable, str) and variable[0] in "PW" and (cell := cell_of(variable)):
            if variable[0] == "W":
                return EVEN if inside(cell, self.size) else _NEVER
            dealt = inside(cell, self.pit_area) and cell != ENTRANCE
            return (1 - self.pit_probability, self.pit_probability) if dealt else _NEVER
        return EVEN

    def tally(self, part: Part) -> Tally:
        tallies = _tallies.setdefault(part, {})
        key = self if self.rest in part.numbers else self[:-1]  # the last changes at every step
        if key not in tallies:
            tallies[key] = weigh(part, [*map(self.weight, part.numbers)])
        return tallies[key]


_tallies: WeakKeyDictionary[Part, dict[object, Tally]] = WeakKeyDictionary()


def _risk(cell: Cell, store: Shortcuts, deals: dict[_Deal, float]) -> Risk:
    def chance(name: str, value: bool) -> float:
        if name in store.values:
            return float(store.values[name] == value)
        part = store.part_with(name, ())
        index = part.numbers[name] - 1
        return _mean([(d.tally(part).chances[index][value], share) for d, share in deals.items()])

    here, alive = symbols(cell), next(iter(deals)).alive
    return Risk(chance(here.pit, True), alive * chance(here.wumpus, True), chance(here.ok, False))


def _mean(weighted: list[tuple[float, float]]) -> float:
    """Dividing by the total, which is 1 but for rounding, keeps a certainty exact."""
    return sum([value * share for value, share in weighted]) / sum([s for _, s in weighted])


def _posterior(
    beliefs: Beliefs, store: Shortcuts, named: Sequence[Cell] = ()
) -> dict[_Deal, float]:
    """Bayes' rule over the layouts."""
    p, alive = beliefs.rules.pit_probability, beliefs.wumpus_alive
    priors = {
        _Deal(size, pit_area, p, alive, ELSEWHERE, hiding_places): weight
        for (size, pit_area, weight), hiding_places in layouts_alike(beliefs, named)
    }
    if len(priors) == 1:
        return dict.fromkeys(priors, 1.0)
    facts, parts = _telling_facts(beliefs, store, priors), store.parts()
    logs = {deal: log(priors[deal]) + _log_likelihood(deal, facts, parts) for deal in priors}
    best = max(logs.values())
    if best == -inf:
        raise InputError("what was perceived has no chance under these rules")
    shares = {deal: share for deal in logs if (share := exp(logs[deal] - best))}
    total = sum(shares.values())
    return {deal: share / total for deal, share in shares.items()}


def _telling_facts(beliefs: Beliefs, store: Shortcuts, deals: Iterable[_Deal]) -> list[Literal]:
    """What is settled, except in the corner that all the deals treat alike."""
    width, height = map(min, zip(*(deal.pit_area for deal in deals), strict=True))
    fringe = [(x, y) for x, y in beliefs.theory.in_view if x > width or y > height]
    names = [ELSEWHERE, *(name for cell in fringe for name in symbols(cell)[:2])]
    return [(name, store.values[name]) for name in names if name in store.values]


def _log_likelihood(deal: _Deal, facts: list[Literal], parts: list[Part]) -> float:
    """How likely the percepts are in a cave dealt like this, up to a factor common to all."""
    factors = [deal.weight(name)[value] for name, value in facts]
    if not all(factors):
        return -inf
    return sum(map(log, factors)) + sum(deal.tally(part).log_weight for part in parts)
