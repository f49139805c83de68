"""The prior on a hidden size, cut down to caves that are small enough to search."""

from collections import defaultdict
from functools import lru_cache

from wumpus.world.grid import Size
from wumpus.world.rules import Layout, Rules
from wumpus.world.sizes import extent, next_length, possible_layouts

NEAR = 1  # cells from where the usual sizes end, at which what may lie beyond begins to matter


@lru_cache(maxsize=1 << 10)
def searchable_layouts(rules: Rules, at_most: Size, reached: Size) -> tuple[Layout, ...]:
    """The possible layouts, cut off at a horizon. Those that are then alike become one."""
    longest = extent([layout.size for layout in rules.layouts])
    width, height = (
        side if far + NEAR < side else next_length(max(far, side))
        for far, side in zip(reached, longest, strict=True)
    )
    weights = defaultdict[tuple[Size, Size], float](float)
    for (w, h), (pit_w, pit_h), weight in possible_layouts(rules, at_most, reached):
        weights[(min(w, width), min(h, height)), (min(pit_w, width), min(pit_h, height))] += weight
    return tuple(Layout(*key, weight) for key, weight in sorted(weights.items()))
