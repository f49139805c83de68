"""Exact odds: the models of the built-in theory, each weighed by how likely it was to be dealt.

The odds are those of the real game, whatever axioms the agent was given.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kb import TRUE, Formula, Sentence, Statement, all_of, as_statements
from wumpus.errors import InputError
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.spelling import read_question, without_dead
from wumpus.reasoning.vocabulary import symbols
from wumpus.reasoning.weighing import Weighing
from wumpus.world.grid import MAX_SIDE, Cell


class Risk(NamedTuple):
    """The chances of what a step into a cell meets. A step into a wall meets nothing."""

    pit: float
    wumpus: float  # alive
    either: float


def risks(beliefs: Beliefs) -> dict[Cell, Risk]:
    """The risk of each cell that is next to a visited one and not proved OK."""
    weighing = Weighing(beliefs)
    deals, evidence = weighing.posterior(), weighing.evidence

    def risk(cell: Cell) -> Risk:
        here, hits = symbols(cell), evidence.hits(cell)
        by_deal = []
        for models, _ in deals:
            pit, wumpus = models.chance(here.pit), 0.0
            if evidence.living:
                wumpus = max(0.0, models.chance(here.wumpus) - sum(map(models.chance, hits)))
            by_deal.append(Risk(pit, wumpus, pit + (1 - pit) * wumpus))  # they are independent
        shares = [share for _, share in deals]
        return Risk(*(_mean(chances, shares) for chances in zip(*by_deal, strict=True)))

    return {cell: risk(cell) for cell in beliefs.unproved.values()}


def probability(beliefs: Beliefs, query: Statement, given: Iterable[Statement] = ()) -> float:
    """The chance of any formula about the cave, also about cells that are not in view."""
    return probabilities(beliefs, [_read(query, beliefs)], given)[0]


def probabilities(
    beliefs: Beliefs, formulas: Sequence[Formula], given: Iterable[Statement] = ()
) -> list[float]:
    """The chance of each formula. This is quicker than asking for them one at a time."""
    supposed = [_read(statement, beliefs) for statement in as_statements(given)]
    weighing = Weighing(beliefs, all_of(*formulas, *supposed).symbols())
    deals = weighing.posterior()

    def chance(formula: Formula) -> float:
        chances = [models.probability(formula, weighing.given) for models, _ in deals]
        return _mean(chances, [share for _, share in deals])

    if not supposed:
        return [chance(formula) for formula in formulas]
    beliefs.ask(TRUE, [Sentence.of(one, "given") for one in supposed])  # they may contradict
    if not (chance_of_supposed := chance(all_of(*supposed))):
        raise InputError("what is supposed has no chance under these rules")
    return [min(1.0, chance(all_of(one, *supposed)) / chance_of_supposed) for one in formulas]


def count_caves(beliefs: Beliefs, query: Formula) -> int:
    """The ways to place the pits and the wumpuses that fit the percepts and the query."""
    if not beliefs.rules.size and MAX_SIDE in beliefs.size:
        raise InputError("caves cannot be counted while their size is hidden")
    query = _read(query, beliefs)
    weighing = Weighing(beliefs, query.symbols())
    way = weighing.way
    given = [*weighing.given, *weighing.evidence.supposed(way.in_view), Sentence.of(query)]
    if not way.kb.satisfiable(given):
        return 0
    ways = way.kb.count(given, totals=weighing.totals(way.size, way.hiding_places(way.size)))
    if beliefs.rules.pit_count is None:
        ways *= 2 ** weighing.unnamed_pits(way.size)  # each such cell has a pit or has none
    return ways


def _read(statement: Statement, beliefs: Beliefs) -> Formula:
    """The statement in the symbols of the built-in theory, whichever the beliefs have."""
    formula = read_question(statement, beliefs.size)
    return without_dead(formula) if beliefs.rules.wumpuses == 1 else formula


def _mean(values: Sequence[float], shares: Sequence[float]) -> float:
    """The weighted mean. The shares add up to 1 but for rounding, which must not spoil a 1."""
    return sum([value * share for value, share in zip(values, shares, strict=True)]) / sum(shares)
