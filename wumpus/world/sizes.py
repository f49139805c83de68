"""The prior on a hidden size: which caves an agent may be in, and how likely each is.

A cave is most likely of a size that the rules usually deal, but `--size` or a file can give any
other. Where the usual sizes end, a side goes on with chance `LONGER`. Everything else that the
rules would not deal is `RARE`, and counts only once the percepts have ruled out the rest.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import product

from wumpus.world.grid import MAX_SIDE, Cell, Size, inside
from wumpus.world.rules import Layout, Rules

LONGER = 0.1
RARE = 1e-6


def extent(visited: Collection[Cell]) -> Size:
    """The furthest column and the furthest row among the cells."""
    return max(x for x, _ in visited), max(y for _, y in visited)


@lru_cache(maxsize=1 << 10)
def possible_layouts(rules: Rules, at_most: Size, reached: Size) -> tuple[Layout, ...]:
    """The layouts that fit the walls met and the extent visited. Their weights are priors.

    A side of `at_most` is `MAX_SIDE` until its wall has been met.
    """
    if rules.size:
        return tuple(rules.layouts)
    usual_sizes = [layout.size for layout in rules.layouts]
    longest = extent(usual_sizes)
    weights = defaultdict[tuple[Size, Size], float](float)
    for usual, _, weight in rules.layouts:
        widths, heights = map(_lengths, usual, longest, reached, at_most)
        for size in product(widths, heights):
            chance = weight * widths[size[0]] * heights[size[1]]
            # A cave that the rules did not deal need not keep its pits where they would.
            pits_anywhere = RARE if size in usual_sizes else 0.5
            weights[size, rules.layout(size).pit_area] += chance * (1 - pits_anywhere)
            weights[size, size] += chance * pits_anywhere
    return tuple(Layout(*key, weight) for key, weight in weights.items() if key[0] != (1, 1))


def next_length(reached: int) -> int:
    """The length to suppose for a side that goes on past what is known: half as long again."""
    return min(reached * 3 // 2 + 2, MAX_SIDE)


def gold_chance(cell: Cell, visited: int, layouts: Iterable[Layout]) -> float:
    """Roughly, the chance that an unvisited cell exists and holds a particular gold."""
    chance = total = 0.0
    for (width, height), _, weight in layouts:
        total += weight
        if inside(cell, (width, height)):
            chance += weight / (width * height - visited)
    return chance / total


def _lengths(usual: int, longest: int, reached: int, at_most: int) -> dict[int, float]:
    """The lengths that a side may have, with their chances, if the rules would deal `usual`.

    The chance that a side goes on as far as n falls with the square of n. A few lengths, each five
    times the last, stand in for all those that lie beyond what has been reached.
    """

    def at_least(length: int) -> float:
        if length > MAX_SIDE:
            return 0
        return (LONGER if usual == longest else RARE) * ((longest + 1) / length) ** 2

    if reached > longest:
        chances = {reached: at_least(reached) - at_least(reached + 1)}
    else:
        chances = {reached: RARE, usual: 1 - at_least(longest + 1)}
    if at_most < MAX_SIDE:
        return {at_most: chances.get(at_most, RARE)}
    known = max(reached, longest)
    shortest, length = known + 1, next_length(known)
    while shortest <= MAX_SIDE:
        too_long = length + 1 if length == MAX_SIDE else min(5 * length, MAX_SIDE)
        chances[length] = at_least(shortest) - at_least(too_long)
        shortest = length = too_long
    return {length: chance for length, chance in chances.items() if length >= reached}
