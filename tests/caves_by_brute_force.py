"""Belief as the set of possible caves: the oracle that the agents' logic is held to.

It shares no code with the product. Pits and the wumpus are dealt independently and perceived
apart, so it is enough to keep the possible pit layouts and the possible lairs.
"""

from itertools import product

import numpy as np


class PossibleCaves:
    def __init__(self, width, height):
        self.size = width, height
        self.cells = list(product(range(1, width + 1), range(1, height + 1)))
        self.bit = {cell: 1 << index for index, cell in enumerate(self.cells)}
        self.layouts = np.arange(0, 1 << len(self.cells), 2)
        self.lairs = self.cells[1:]
        self.alive = True

    def see(self, game, shot=False):
        """Keep the caves that would have given this percept, here, to a living explorer."""
        (x, y), (dx, dy), percept = game.cell, game.heading, game.percept
        if game.cell not in self.bit or ((x + dx, y + dy) in self.bit and percept.bump):
            self.lairs = []
            return
        around = [cell for cell in self.cells if abs(cell[0] - x) + abs(cell[1] - y) == 1]
        breezy = self.layouts & sum(map(self.bit.get, around)) != 0
        self.layouts = self.layouts[
            (breezy == percept.breeze) & (self.layouts & self.bit[x, y] == 0)
        ]
        self.lairs = [w for w in self.lairs if (w in around or w == (x, y)) == percept.stench]
        if shot:
            line = [(x + n * dx, y + n * dy) for n in range(1, max(self.size))]
            self.lairs = [w for w in self.lairs if (w in line) == percept.scream]
            self.alive = not percept.scream
        if self.alive:
            self.lairs = [w for w in self.lairs if w != (x, y)]

    def any(self):
        return bool(self.lairs) and len(self.layouts) > 0

    def unsafe(self):
        pits = np.bitwise_or.reduce(self.layouts)
        return {c for c in self.cells if pits & self.bit[c] or (self.alive and c in self.lairs)}

    def certain_pits(self):
        pits = np.bitwise_and.reduce(self.layouts)
        return {cell for cell in self.cells if pits & self.bit[cell]}
