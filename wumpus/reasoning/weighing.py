"""How the models of a cave are weighed: by the chance that the rules deal each of them."""

from collections.abc import Iterable
from functools import partial
from math import exp, inf, log

from kb import EVEN, Total, Weight, WeightedModels
from wumpus.errors import InputError
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.evidence import Evidence
from wumpus.reasoning.layouts import merged_layouts
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.reasoning.vocabulary import cell_of, cells_named, kind_of, symbols
from wumpus.reasoning.ways import built_in, evidence_for
from wumpus.world.grid import Size, inside
from wumpus.world.rules import Layout

_NEVER: Weight = (1, 0)  # of a symbol that cannot be true


class Weighing:
    """The evidence in a base of small components, ready for questions about some symbols.

    The numbers of wumpuses and pits would tie all the components together, so they are not told.
    They are applied to the counts afterwards, as `totals`.
    """

    def __init__(self, beliefs: Beliefs, names: Iterable[str] = ()) -> None:
        self.beliefs, names = beliefs, list(names)
        self.way, self.evidence = _in_components(beliefs)
        rules, self._named_places = self.way.unseen(names)
        self.given = [*rules, *self.evidence.supposed(cells_named(names))]  # with each question
        self._names = [*names, *(name for rule in rules for name in rule.symbols)]
        pits = cells_named(name for name in self._names if kind_of(name) == "P")
        self._unseen_pits = [cell for cell in pits if cell not in self.way.in_view]

    def posterior(self) -> list[tuple[WeightedModels, float]]:
        """For each layout that the cave may have: its models, and its chance by Bayes' rule."""
        layouts = merged_layouts(self.beliefs, self.way, cells_named(self._names))
        models = [self._models(layout, self.totals(layout.size, n)) for layout, n in layouts]
        if len(layouts) == 1:
            return [(models[0], 1.0)]
        # Bayes' rule needs the chance of the evidence in each layout, up to a common factor. So the
        # settled symbols count only outside the corner that all the layouts have in common.
        width, height = map(min, zip(*(layout.pit_area for layout, _ in layouts), strict=True))
        fringe = [(x, y) for x, y in self.way.in_view if x > width or y > height]
        settled = [name for cell in fringe for name in symbols(cell).hazards]
        suspects = [symbols(cell).wumpus for cell in self.way.suspects]
        logs = []
        for layout, places in layouts:
            evidence = self._models(layout, [Total(suspects, places, self.beliefs.rules.wumpuses)])
            logs.append(log(layout.weight) + evidence.log_weight(settled))
        if max(logs) == -inf:
            raise InputError("what was perceived has no chance under these rules")
        shares = [exp(one - max(logs)) for one in logs]
        return [
            (one, share / sum(shares)) for one, share in zip(models, shares, strict=True) if share
        ]

    def totals(self, size: Size, hiding_places: float) -> list[Total]:
        """The number of wumpuses and, if they are counted, of pits, in a cave of this size."""
        rules, way = self.beliefs.rules, self.way
        wumpuses = [symbols(cell).wumpus for cell in (*way.suspects, *self._named_places)]
        named = sum(inside(cell, size) for cell in self._named_places)
        totals = [Total(wumpuses, hiding_places - named, rules.wumpuses)]
        if rules.pit_count is not None:
            pits = [
                symbols(cell).pit
                for cell in (*sorted(way.in_view - way.visited), *self._unseen_pits)
            ]
            totals.append(
                Total(pits, self.unnamed_pits(rules.layout(size).pit_area), rules.pit_count)
            )
        return totals

    def unnamed_pits(self, area: Size) -> int:
        """How many cells of the area have no P symbol, in the base or in the question."""
        named = sum(inside(cell, area) for cell in (*self.way.in_view, *self._unseen_pits))
        return area[0] * area[1] - named

    def _models(self, layout: Layout, totals: list[Total]) -> WeightedModels:
        return self.way.kb.weighted(partial(self._weight, layout), totals)

    def _weight(self, layout: Layout, name: str) -> Weight:
        """The weights of a symbol's being false and true. Only the hazards are dealt."""
        rules, kind = self.beliefs.rules, kind_of(name)
        if kind not in ("P", "W") or not (cell := cell_of(name)):
            return EVEN
        if not inside(cell, layout.size if kind == "W" else layout.pit_area):
            return _NEVER
        if kind == "W" or rules.pit_count is not None:
            return EVEN
        if cell == rules.entrance:
            return _NEVER
        return 1 - rules.pit_probability, rules.pit_probability


def _in_components(beliefs: Beliefs) -> tuple[OpenEndedWay, Evidence]:
    """The beliefs' own base if it is open-ended, or else a new one that is told the same game."""
    if isinstance(beliefs.way, OpenEndedWay):
        return beliefs.way, beliefs.evidence
    theory = built_in(beliefs.rules)
    way, evidence = OpenEndedWay(theory, beliefs.rules), evidence_for(beliefs.rules, theory)
    way.kb.tell_all(evidence.at_start())
    for visited, (cell, percept) in enumerate(beliefs.visited.items(), 1):
        way.visit(cell, percept, evidence)
        for shot in beliefs.shots:
            if shot.visited == visited:
                way.shoot(evidence := evidence.after(shot))
    return way, evidence
