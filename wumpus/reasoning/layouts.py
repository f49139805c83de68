"""The shapes that a cave may have, and how likely each is before pits and wumpus are weighed."""

from collections.abc import Sequence
from itertools import product
from operator import itemgetter

from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.grid import MAX_SIDE, Cell
from wumpus.world.rules import Layout

UNUSUAL = 0.001  # the chance that a cave was not dealt as the rules say caves usually are


def possible_layouts(beliefs: Beliefs, named: Sequence[Cell]) -> list[Layout]:
    """Those that fit the walls met and the cells visited. Their weights are priors.

    Where no wall says otherwise, one of them holds all that is in view and the named cells.
    """
    rules = beliefs.rules
    if rules.size:
        return rules.layouts
    widths, heights = (_Side(beliefs, named, axis) for axis in (0, 1))
    weights = {
        (size, pit_area): weight * (1 - UNUSUAL)
        for size, pit_area, weight in rules.layouts
        if size[0] in widths.lengths and size[1] in heights.lengths
    }
    for size in product(widths.stand_ins, heights.stand_ins):
        weight = UNUSUAL * widths.stand_ins[size[0]] * heights.stand_ins[size[1]]
        for pit_area in (size, rules.layout(size).pit_area):
            weights[size, pit_area] = weights.get((size, pit_area), 0) + weight / 2
    return [Layout(*shape, weight) for shape, weight in weights.items() if shape[0] != (1, 1)]


class _Side:
    """What is known of the width, or of the height.

    In an unusual cave a side is at least n long with chance 1/n. Two lengths stand in for all:
    the wall is right here, or it is beyond everything in view. A named cell that is farther off
    adds a third, which takes only the chance that the side is so long.
    """

    def __init__(self, beliefs: Beliefs, named: Sequence[Cell], axis: int) -> None:
        along, at_most = itemgetter(axis), beliefs.size[axis]
        reached = at_most if at_most < MAX_SIDE else max(map(along, beliefs.visited))
        self.lengths = range(reached, at_most + 1)
        self.stand_ins = {reached: 1 / reached - 1 / (reached + 1)}
        if reached < at_most:
            beyond = min(max(map(along, beliefs.theory.in_view)) + 1, MAX_SIDE)
            self.stand_ins[beyond] = 1 / (reached + 1)
            if (farthest := max(map(along, named), default=0)) > beyond:
                self.stand_ins[farthest] = 1 / farthest
                self.stand_ins[beyond] -= 1 / farthest
