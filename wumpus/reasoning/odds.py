"""Exact odds: the models of the built-in theory, each weighed by how likely it was to be dealt.

The odds are those of the real game, whatever axioms the agent was given.
"""

from collections.abc import Iterable, Sequence
from math import exp, inf, log
from typing import NamedTuple

from kb import (
    EVEN,
    TRUE,
    Formula,
    Sentence,
    Statement,
    Weight,
    all_of,
    exactly_one,
    several,
    symbol,
)
from wumpus.errors import InputError
from wumpus.reasoning import evidence
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.layouts import layouts_alike
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.reasoning.spelling import read_question
from wumpus.reasoning.vocabulary import ALIVE, cell_of, cells_named, symbols
from wumpus.reasoning.ways import built_in
from wumpus.world.grid import ENTRANCE, MAX_SIDE, Cell, Size, inside

_NEVER: Weight = (1, 0)
_FARTHER = "the wumpus is in no cell that the question names"  # a symbol


class Risk(NamedTuple):
    """The chances of what a step into a cell meets. A step into a wall meets nothing."""

    pit: float
    wumpus: float  # alive
    either: float


def risks(beliefs: Beliefs) -> dict[Cell, Risk]:
    """The risk of each cell that is next to a visited one and not proved OK."""
    way = _in_components(beliefs)
    weighed = [(way.kb.weighted(deal.weight), p) for deal, p in _posterior(beliefs, way).items()]

    def risk(cell: Cell) -> Risk:
        here = symbols(cell)
        pit, wumpus, either = (
            _mean([(models.chance(name, value), share) for models, share in weighed])
            for name, value in ((here.pit, True), (here.wumpus, True), (here.ok, False))
        )
        return Risk(pit, wumpus if beliefs.wumpus_alive else 0.0, either)

    return {cell: risk(cell) for cell in beliefs.unproved.values()}


def probability(beliefs: Beliefs, query: Statement, given: Iterable[Statement] = ()) -> float:
    """The chance of any formula about the cave, also about cells that are not in view."""
    return probabilities(beliefs, [read_question(query, beliefs.size)], given)[0]


def probabilities(
    beliefs: Beliefs, formulas: Sequence[Formula], given: Iterable[Statement] = ()
) -> list[float]:
    """The chance of each formula. This is quicker than asking for them one at a time."""
    supposed = [read_question(statement, beliefs.size) for statement in several(given)]
    way = _in_components(beliefs)
    rules, hideouts = _rules_for(all_of(*formulas, *supposed), way)
    named = cells_named([*all_of(*formulas, *supposed).symbols(), *_names(rules)])
    deals = _posterior(beliefs, way, named)
    weighed = [(way.kb.weighted(deal.less(hideouts).weight), p) for deal, p in deals.items()]

    def chance(statement: Formula) -> float:
        return _mean([(models.probability(statement, rules), share) for models, share in weighed])

    if not supposed:
        return [chance(formula) for formula in formulas]
    beliefs.ask(TRUE, [Sentence.of(one, "given") for one in supposed])  # they may contradict
    if not (chance_of_supposed := chance(all_of(*supposed))):
        raise InputError("what is supposed has no chance under these rules")
    return [min(1.0, chance(all_of(one, *supposed)) / chance_of_supposed) for one in formulas]


def count_caves(beliefs: Beliefs, query: Formula) -> int:
    """The ways to place the pits and the wumpus that fit all that was perceived, and the query."""
    if not beliefs.rules.size and MAX_SIDE in beliefs.size:
        raise InputError("caves cannot be counted while their size is hidden")
    way = _in_components(beliefs)
    rules, hideouts = _rules_for(query, way)
    given = [*rules, *beliefs.supposed, Sentence.of(query)]

    def models(*more: Formula) -> int:
        return way.kb.count([*given, *more]) if way.kb.satisfiable([*given, *more]) else 0

    if _FARTHER in _names(rules):
        farther = way.hiding_places(way.size) - len(hideouts)
        ways = models(~symbol(_FARTHER)) + models(symbol(_FARTHER)) * farther
    else:
        ways = models()
    named_pits = {name for name in _names(given) if name[0] == "P"}
    unseen_pits = sum(cell not in way.in_view for cell in cells_named(named_pits))
    return ways << (way.size[0] * way.size[1] - len(way.in_view) - unseen_pits)


class _Deal(NamedTuple):
    """One way to deal the cave: all that the weights of the symbols depend on."""

    size: Size
    pit_area: Size
    pit_probability: float
    alive: bool
    hiding_places: float  # on average, if the deal stands for several sizes

    def less(self, hideouts: Sequence[Cell]) -> "_Deal":
        """The deal with the hiding places that have a symbol of their own left out of the count."""
        named = sum(inside(cell, self.size) for cell in hideouts)
        return self._replace(hiding_places=self.hiding_places - named)

    def weight(self, name: str) -> Weight:
        if name == _FARTHER:
            return 1, self.hiding_places
        if name == ALIVE:
            return not self.alive, self.alive
        if name[0] in "PW" and (cell := cell_of(name)):
            if name[0] == "W":
                return EVEN if inside(cell, self.size) else _NEVER
            dealt = inside(cell, self.pit_area) and cell != ENTRANCE
            return (1 - self.pit_probability, self.pit_probability) if dealt else _NEVER
        return EVEN


def _in_components(beliefs: Beliefs) -> OpenEndedWay:
    """The evidence in a base that falls into small components, which counting needs."""
    if isinstance(beliefs.way, OpenEndedWay):
        return beliefs.way
    way, screamed = OpenEndedWay(built_in(beliefs.rules), beliefs.rules), False
    if not beliefs.rules.has_wumpus:
        way.kb.tell(evidence.NEVER_ALIVE)
    for visited, (cell, percept) in enumerate(beliefs.visited.items(), 1):
        way.visit(cell, evidence.of_visit(cell, percept, screamed))
        for shot in beliefs.shots:
            if shot.visited == visited:
                way.shoot(shot)
                screamed = shot.scream
    return way


def _rules_for(query: Formula, way: OpenEndedWay) -> tuple[list[Sentence], list[Cell]]:
    """What the base lacks for counting a query's models, and the hiding places that it names."""
    rules, hideouts = way.unseen(query.symbols())
    members = [symbol(symbols(cell).wumpus) for cell in hideouts]
    if way.suspects:  # the wumpus has been smelt, so it is in view
        rules += [Sentence.of(~member) for member in members]
    elif way.count:
        rules.append(Sentence.of(exactly_one(*members, symbol(_FARTHER))))
    return rules, hideouts


def _posterior(
    beliefs: Beliefs, way: OpenEndedWay, named: Sequence[Cell] = ()
) -> dict[_Deal, float]:
    """The chance of each way to deal the cave, given the evidence, by Bayes' rule."""
    p, alive = beliefs.rules.pit_probability, beliefs.wumpus_alive
    priors = {
        _Deal(size, pit_area, p, alive, hiding_places): weight
        for (size, pit_area, weight), hiding_places in layouts_alike(beliefs, way, named)
    }
    if len(priors) == 1:
        return dict.fromkeys(priors, 1.0)
    # What is settled in the corner that all the deals treat alike is as likely in each.
    width, height = map(min, zip(*(deal.pit_area for deal in priors), strict=True))
    fringe = [(x, y) for x, y in way.in_view if x > width or y > height]
    names = [name for cell in fringe for name in symbols(cell)[:2]]

    def log_likelihood(deal: _Deal) -> float:
        places = deal.hiding_places if way.count and not way.suspects else 1
        return log(places) + way.kb.weighted(deal.weight).log_weight(names) if places else -inf

    logs = {deal: log(prior) + log_likelihood(deal) for deal, prior in priors.items()}
    best = max(logs.values())
    if best == -inf:
        raise InputError("what was perceived has no chance under these rules")
    shares = {deal: share for deal in logs if (share := exp(logs[deal] - best))}
    total = sum(shares.values())
    return {deal: share / total for deal, share in shares.items()}


def _mean(weighted: list[tuple[float, float]]) -> float:
    """Dividing by the total, which is 1 but for rounding, keeps a certainty exact."""
    return sum([value * share for value, share in weighted]) / sum([s for _, s in weighted])


def _names(sentences: Iterable[Sentence]) -> list[str]:
    return [name for sentence in sentences for name in sentence.symbols]
