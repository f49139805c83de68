"""A puzzle solved by listing every way to place each hazard. It shares no code with the product.

Pits and wumpuses are placed independently and perceived apart, so each has a list of its own. A
placement is a number with a bit for each cell of a 4×4 cave.
"""

from itertools import combinations, product

import numpy as np

CELLS = list(product(range(1, 5), repeat=2))
BIT = {cell: 1 << index for index, cell in enumerate(CELLS)}
ANY_NUMBER = np.arange(1 << 16)
EXACTLY_ONE = np.array(list(BIT.values()))


def beside(cell):
    return [other for other in CELLS if abs(other[0] - cell[0]) + abs(other[1] - cell[1]) == 1]


class Solution:
    def __init__(self, cave, visited):
        self.cave, self.visited = cave, list(visited)
        self.frontier = {other for cell in visited for other in beside(cell)} - set(visited)
        self.survived = sum(map(BIT.get, visited))
        self.any_number = ANY_NUMBER[ANY_NUMBER & self.survived == 0]
        self.pits = self.fitting(self.any_number, cave.pits, visited)
        self.wumpuses = self.fitting(EXACTLY_ONE, cave.wumpuses, visited)

    def fitting(self, placements, truth, clues):
        placements = placements[placements & self.survived == 0]
        for clue in clues:
            felt = any(other in truth for other in beside(clue))
            placements = placements[(placements & sum(map(BIT.get, beside(clue))) != 0) == felt]
        return placements

    def verdict(self, cell, pits=None, wumpuses=None):
        pit = (self.pits if pits is None else pits) & BIT[cell] != 0
        wumpus = (self.wumpuses if wumpuses is None else wumpuses) & BIT[cell] != 0
        if not pit.any() and not wumpus.any():
            return "safe"
        proved = [name for name, there in (("pit", pit), ("wumpus", wumpus)) if there.all()]
        return " and ".join(proved) or "cannot tell"

    def level_of(self, cell):
        verdict = self.verdict(cell)
        if verdict == "cannot tell":
            return 1
        for count in 1, 2:
            for clues in combinations(self.visited, count):
                pits = self.fitting(self.any_number, self.cave.pits, clues)
                wumpuses = self.fitting(self.any_number, self.cave.wumpuses, clues)
                if self.verdict(cell, pits, wumpuses) == verdict:
                    return count
        return 3

    def risk(self, cell):
        counts = sum(self.pits & bit != 0 for bit in BIT.values())
        weights = 0.2**counts * 0.8 ** (15 - counts)
        no_pit = weights[self.pits & BIT[cell] == 0].sum() / weights.sum()
        return 1 - no_pit * (self.wumpuses & BIT[cell] == 0).mean()

    @property
    def safest(self):
        risks = {cell: round(self.risk(cell), 9) for cell in self.frontier}
        least = min(risks.values(), default=0)
        best = [cell for cell in risks if risks[cell] == least]
        return best[0] if len(best) == 1 and 0 < least < 1 else None

    @property
    def level(self):
        return 4 if self.safest else max(map(self.level_of, self.frontier), default=1)
