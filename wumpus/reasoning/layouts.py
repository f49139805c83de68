"""The shapes that a cave may have, and how likely each is before pits and wumpus are weighed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from operator import itemgetter

from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.grid import MAX_SIDE, Cell, Size
from wumpus.world.rules import Layout

UNUSUAL = 0.001  # the chance that a cave was not dealt as the rules say caves usually are
_GROWTH = 5  # from one length that stands in for others to the next

Shape = tuple[Size, Size]  # of the cave, and of its pit area


def layouts_alike(beliefs: Beliefs, named: Sequence[Cell]) -> list[tuple[Layout, float]]:
    """The layouts, each with its hiding places for the wumpus and weighed for the gold.

    Those that differ only beyond all cells in view or named are one, cut off there. That changes
    no odds, since the wumpus is as likely in each hiding place.
    """
    theory, layouts = beliefs.theory, _possible_layouts(beliefs)
    if len(layouts) == 1:
        return [(layouts[0], theory.hiding_places)]
    corner = [min(layout.size[axis] for layout in layouts) + 1 for axis in (0, 1)]
    width, height = map(max, zip(corner, *named, strict=True))
    hiding_places = cache(theory.hiding_places_within)
    weights, places = defaultdict[Shape, float](float), defaultdict[Shape, float](float)
    for size, pit_area, prior in layouts:
        (w, h), (pit_w, pit_h) = size, pit_area
        shape = (min(w, width), min(h, height)), (min(pit_w, width), min(pit_h, height))
        weights[shape] += (weight := prior * _chance_of_placing(size, beliefs))
        places[shape] += weight * hiding_places(size)
    return [(Layout(*shape, weight), places[shape] / weight) for shape, weight in weights.items()]


def _chance_of_placing(size: Size, beliefs: Beliefs) -> float:
    """That the gold is dealt where the percepts allow, and the wumpus in one given cell."""
    places = size[0] * size[1] - 1
    gold_found = beliefs.has_gold or beliefs.gold
    # A cave from a file may have no gold, so having looked everywhere is not quite impossible.
    gold_places = 1 if gold_found else max(places + 1 - len(beliefs.visited), 1e-9)
    return gold_places / places / (places if beliefs.rules.has_wumpus else 1)


def _possible_layouts(beliefs: Beliefs) -> list[Layout]:
    """Those that fit the walls met and the cells visited. Their weights are priors."""
    rules = beliefs.rules
    if rules.size:
        return rules.layouts
    widths, heights = (_lengths(beliefs, axis) for axis in (0, 1))
    weights = {
        (size, pit_area): weight * (1 - UNUSUAL)
        for size, pit_area, weight in rules.layouts
        if min(widths) <= size[0] <= max(widths) and min(heights) <= size[1] <= max(heights)
    }
    for size in product(widths, heights):
        weight = UNUSUAL * widths[size[0]] * heights[size[1]]
        for pit_area in (size, rules.layout(size).pit_area):
            weights[size, pit_area] = weights.get((size, pit_area), 0) + weight / 2
    return [Layout(*shape, weight) for shape, weight in weights.items() if shape[0] != (1, 1)]


def _lengths(beliefs: Beliefs, axis: int) -> dict[int, float]:
    """The widths, or the heights, that stand in for all, each with its chance.

    In an unusual cave a side is at least n long with chance 1/n. The wall is right here, or just
    beyond all that is in view, or ever farther off.
    """
    at_most = beliefs.size[axis]
    reached = at_most if at_most < MAX_SIDE else max(map(itemgetter(axis), beliefs.visited))
    chances = {reached: 1 / reached - 1 / (reached + 1)}
    shortest, length = reached + 1, reached + 2
    while shortest <= at_most:
        length = min(length, at_most)
        too_long = length + 1 if length == at_most else min(length * _GROWTH, at_most)
        chances[length] = 1 / shortest - 1 / too_long
        shortest = length = too_long
    return chances
