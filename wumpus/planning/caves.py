"""Thousands of caves that fit the percepts, dealt at once.

A set of these caves is an int with a bit for each, so `pit[cell] & some` asks a question of all
of them in one operation. They depend on the position alone: the same position, the same caves.
"""

from collections import defaultdict
from functools import lru_cache, reduce
from hashlib import shake_128
from math import exp, log
from operator import or_

from wumpus.planning.pits import Groups, clusters, likelihood, simplify, split
from wumpus.planning.position import Position
from wumpus.world.grid import Cell, Size, cells, inside, neighbours
from wumpus.world.sizes import extent

COUNT = 8192
ALL = (1 << COUNT) - 1
DIGITS = 12  # binary digits to which a chance is rounded
MAX_CLUSTER = 12  # breezes explained together: the work can double with each

CavesByCell = defaultdict[Cell, int]  # for each cell, the caves in which something is there


class Caves:
    """A sample of the caves that fit a position, each as often as its chance says.

    Only unvisited cells are dealt. `floor` has the caves in which a cell is not wall, and is empty
    if no cave fits.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self.floor: CavesByCell = defaultdict(int)
        self.gold: CavesByCell = defaultdict(int)
        self.wumpus: CavesByCell = defaultdict(int)
        self.pit: CavesByCell = defaultdict(int)
        self._pitless = position.pitless()
        sources = [set(group) - self._pitless for group in position.breeze_sources()]
        self._suspects = sorted(set().union(*sources))
        bit = {cell: 1 << index for index, cell in enumerate(self._suspects)}
        self._groups = [sum(bit[cell] for cell in group) for group in sources]
        self._deal()

    def beside(self, things: CavesByCell, cell: Cell) -> int:
        """The caves in which a neighbour of the cell holds the thing."""
        return reduce(or_, [things[other] for other in neighbours(cell, self.position.size)])

    def _deal(self) -> None:
        """Each layout gets a run of caves in proportion to its chance, by Bayes' rule."""
        position, layouts = self.position, self.position.layouts
        areas = {area: self._pit_evidence(area) for area in {layout.pit_area for layout in layouts}}
        every_cell = cells(extent([layout.size for layout in layouts]))
        unvisited = [cell for cell in every_cell if cell not in position.visited]
        anywhere = position.wumpus_cells(every_cell) if position.rules.has_wumpus else []
        deals = []
        for (width, height), area, weight in layouts:
            gold_cells = [cell for cell in unvisited if cell[0] <= width and cell[1] <= height]
            wumpus_cells = [cell for cell in anywhere if cell[0] <= width and cell[1] <= height]
            places = width * height - 1
            wumpus_fits = len(wumpus_cells) / places if position.rules.has_wumpus else 1
            weight *= len(gold_cells) / places * wumpus_fits
            if weight and (pits := areas[area]):
                deals.append((log(weight) + pits[0], area, gold_cells, wumpus_cells))
        # The weights are logs, since their products would be too small for a float.
        top = max((deal[0] for deal in deals), default=0)
        total = sum(exp(deal[0] - top) for deal in deals)
        start, by_area = 0.0, defaultdict[Size, int](int)
        for log_weight, area, gold_cells, wumpus_cells in deals:
            length = COUNT * exp(log_weight - top) / total
            by_area[area] |= self._place_gold_and_wumpus(start, length, gold_cells, wumpus_cells)
            start += length
        for area, caves in by_area.items():
            if caves and (pits := areas[area]):
                self._place_pits(caves, area, pits[1])

    def _pit_evidence(self, area: Size) -> tuple[float, list[Groups]] | None:
        """With pits only in the area: the log of the breezes' likelihood, and their clusters."""
        p = self.position.rules.pit_probability
        beyond = sum(1 << i for i, cell in enumerate(self._suspects) if not inside(cell, area))
        parts = list(clusters(simplify(self._groups, beyond), MAX_CLUSTER))
        empty = sum(inside(cell, area) for cell in self._pitless) - 1  # but for the entrance
        factors = [1 - p] * empty + [likelihood(part, p) for part in parts]
        return (sum(map(log, factors)), parts) if all(factors) else None

    def _place_gold_and_wumpus(
        self, start: float, length: float, gold_cells: list[Cell], wumpus_cells: list[Cell]
    ) -> int:
        """Give each cell an equal share of the gold and the wumpus in a run of caves."""
        run = _span(start, start + length)
        if run:
            share = length / len(gold_cells)
            for index, cell in enumerate(gold_cells):
                self.floor[cell] |= run
                self.gold[cell] |= _span(start + index * share, start + (index + 1) * share)
            for index, cell in enumerate(wumpus_cells if self.position.wumpus_alive else ()):
                self.wumpus[cell] |= (_every(len(wumpus_cells)) << index) & run
        return run

    def _place_pits(self, caves: int, area: Size, parts: list[Groups]) -> None:
        """Deal pits by their prior, then add those that explain each cluster of breezes."""
        p = self.position.rules.pit_probability
        for cell in self.floor.keys() - self._pitless:
            if inside(cell, area):
                self.pit[cell] |= _draw_below(cell, p) & caves
        for part in parts:
            pending = {part: caves}  # what is left to explain, and in which caves
            while pending:
                groups = next(iter(pending))
                some = pending.pop(groups)
                bit, with_pit, without = split(groups)
                cell = self._suspects[bit.bit_length() - 1]
                pitted = some & _draw_below(
                    cell, p * likelihood(with_pit, p) / likelihood(groups, p)
                )
                self.pit[cell] |= pitted  # never less likely than by `p`, so this keeps those pits
                for left, rest in (with_pit, pitted), (without, some ^ pitted):
                    if left and rest:
                        pending[left] = pending.get(left, 0) | rest


def _span(start: float, end: float) -> int:
    """The caves numbered from start to end."""
    return (1 << round(end)) - (1 << round(start))


@lru_cache(maxsize=1 << 8)
def _every(period: int) -> int:
    """The caves whose numbers are multiples of the period."""
    return sum(1 << index for index in range(0, COUNT, period))


@lru_cache(maxsize=1 << 13)
def _draw_below(cell: Cell, chance: float) -> int:
    """The caves whose random number for this cell is below the chance, compared digit by digit."""
    threshold, below = round(chance * 2**DIGITS), 0
    if threshold >= 2**DIGITS:
        return ALL
    for digit in range(DIGITS):
        zeros = int.from_bytes(shake_128(f"{cell} {digit}".encode()).digest(COUNT // 8))
        below = (below | zeros) if (threshold >> digit) & 1 else (below & zeros)
    return below
