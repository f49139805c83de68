"""The shapes that a cave may have, and how likely each is before pits and wumpus are weighed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.world.grid import Cell, Size
from wumpus.world.rules import Layout
from wumpus.world.sizes import extent, possible_layouts

Shape = tuple[Size, Size]  # of the cave, and of its pit area


def merged_layouts(
    beliefs: Beliefs, way: OpenEndedWay, named: Sequence[Cell]
) -> list[tuple[Layout, float]]:
    """The layouts that the cave may have, each with its number of hiding places for the wumpus.

    Layouts that differ only beyond the cells in view or named are merged, with their mean number.
    That changes no odds, since the wumpus is as likely in each hiding place.
    """
    rules = beliefs.rules
    if rules.size:
        return [(rules.layouts[0], way.hiding_places(rules.size))]
    layouts = possible_layouts(rules, beliefs.size, extent(beliefs.visited))
    corner = [min(layout.size[axis] for layout in layouts) + 1 for axis in (0, 1)]
    width, height = map(max, zip(corner, *named, strict=True))
    hiding_places = cache(way.hiding_places)
    weights, places = defaultdict[Shape, float](float), defaultdict[Shape, float](float)
    for size, pit_area, prior in layouts:
        (w, h), (pit_w, pit_h) = size, pit_area
        shape = (min(w, width), min(h, height)), (min(pit_w, width), min(pit_h, height))
        weights[shape] += (weight := prior * _chance_of_placing(size, beliefs))
        places[shape] += weight * hiding_places(size)
    return [(Layout(*shape, weight), places[shape] / weight) for shape, weight in weights.items()]


def _chance_of_placing(size: Size, beliefs: Beliefs) -> float:
    """The chance that the gold is dealt where the percepts allow, and the wumpus in one cell."""
    places = size[0] * size[1] - 1
    gold_found = beliefs.has_gold or beliefs.golds
    # A cave from a file may have no gold, so having looked everywhere is not quite impossible.
    gold_places = 1 if gold_found else max(places + 1 - len(beliefs.visited), 1e-9)
    return gold_places / places / (places if beliefs.rules.has_wumpus else 1)
