"""The geometry of a small cave, in tables. A set of cells is an int, with a bit for each."""

from collections.abc import Iterable
from functools import lru_cache

from wumpus.planning.walks import nearest_first, one_action_from
from wumpus.world.grid import ENTRANCE, HEADINGS, Cell, Size, cells, neighbours
from wumpus.world.moves import line_of_fire


class Board:
    """Lookup tables for one size of cave. A pose is its index in `poses` and in the others."""

    def __init__(self, size: Size) -> None:
        self.bit = {cell: 1 << index for index, cell in enumerate(cells(size))}
        self.poses = [(cell, heading) for cell in self.bit for heading in HEADINGS]
        self.index = {pose: index for index, pose in enumerate(self.poses)}
        self.here = [self.bit[cell] for cell, _ in self.poses]
        self.around = [self.mask(neighbours(cell, size)) for cell, _ in self.poses]
        self.line = [self.mask(line_of_fire(pose, size)) for pose in self.poses]
        self._next = [[self.index[p] for p in one_action_from(pose, size)] for pose in self.poses]
        self._back = [self.index[cell, (-dx, -dy)] for cell, (dx, dy) in self.poses]
        self.walks = lru_cache(maxsize=1 << 13)(self._walks)
        self.entries = lru_cache(maxsize=1 << 14)(self._entries)
        self.aims = lru_cache(maxsize=1 << 14)(self._aims)
        self.ways_out = lru_cache(maxsize=1 << 13)(self._ways_out)

    def mask(self, some: Iterable[Cell]) -> int:
        """The cells, as bits."""
        return sum(self.bit[cell] for cell in some)

    def mirror(self, mask: int) -> int:
        """The cells reflected in the diagonal of a square cave."""
        return self.mask((y, x) for (x, y), bit in self.bit.items() if bit & mask)

    def _walks(self, region: int, *starts: int) -> dict[int, int]:
        """The fewest actions to each pose in the region or one step beyond it, nearest first."""
        here, onward = self.here, self._next
        return dict(nearest_first(starts, lambda pose: onward[pose] if here[pose] & region else ()))

    def _entries(self, region: int, start: int) -> list[tuple[int, int]]:
        """The cheapest ways into each cell beside the region, as (actions, pose)."""
        cheapest: dict[int, int] = {}
        return [
            (actions, pose)
            for pose, actions in self.walks(region, start).items()
            if not (cell := self.here[pose]) & region
            and cheapest.setdefault(cell, actions) == actions
        ]

    def _aims(self, region: int, start: int, targets: int) -> list[tuple[int, int]]:
        """The nearest pose in the region for each set of targets that one arrow can cross."""
        nearest: dict[int, tuple[int, int]] = {}
        for pose, actions in self.walks(region, start).items():
            if (hit := self.line[pose] & targets) and self.here[pose] & region:
                nearest.setdefault(hit, (actions, pose))
        return list(nearest.values())

    def _ways_out(self, region: int) -> dict[int, int]:
        """The fewest actions to walk home and climb out. A walk takes as long in reverse."""
        outward = self._walks(region, *(self.index[ENTRANCE, heading] for heading in HEADINGS))
        return {self._back[pose]: actions + 1 for pose, actions in outward.items()}
