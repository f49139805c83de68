"""A cave: where the pits, the wumpuses and the golds are. Agents never see one."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from random import Random
from types import EllipsisType

from wumpus.errors import InputError
from wumpus.wording import counted
from wumpus.world.grid import (
    ENTRANCE,
    Cell,
    Size,
    cell_within,
    cells,
    check_size,
    inside,
    label,
    room_in,
)
from wumpus.world.rules import Layout, Rules
from wumpus.world.svg import cave_svg

Chance = Callable[[], float]  # draws a random number from 0 to 1


@dataclass(frozen=True, init=False)
class Cave:
    """The truth about one cave. A cell may hold a pit, a wumpus and a gold at once."""

    width: int
    height: int
    pits: Set[Cell]
    wumpuses: frozenset[Cell]
    golds: frozenset[Cell]
    entrance: Cell

    def __init__(
        self,
        width: int = 4,
        height: int = 4,
        pits: Iterable[Cell] = (),
        wumpus: Cell | EllipsisType | None = ...,
        gold: Cell | EllipsisType | None = ...,
        *,
        wumpuses: Iterable[Cell] = (),
        golds: Iterable[Cell] = (),
        entrance: Cell = ENTRANCE,
    ) -> None:
        """`wumpus`, a cell or None, takes the place of `wumpuses`, and `gold` that of `golds`."""
        check_size(width, height)
        size = width, height
        entrance = cell_within("the entrance", entrance, size)
        if wumpus is not ...:
            wumpuses = [] if wumpus is None else [wumpus]
        if gold is not ...:
            golds = [] if gold is None else [gold]
        vars(self).update(  # the class is frozen, so its fields cannot simply be assigned
            width=width,
            height=height,
            pits=frozenset(hazard_within("a pit", cell, size, entrance) for cell in pits),
            wumpuses=frozenset(hazard_within("the wumpus", c, size, entrance) for c in wumpuses),
            golds=frozenset(cell_within("the gold", cell, size) for cell in golds),
            entrance=entrance,
        )

    @staticmethod
    def random(rules: Rules, seed: int, size: Size | None = None) -> "Cave":
        """The cave that the seed deals; `size` overrides the rules' own way to choose one.

        Only `random()` is drawn from, because Python promises to keep only that stream as it is.
        """
        chance = Random(seed).random
        if size:
            check_size(*size)
            rules = rules.with_size(size)
        layout = rules.layout(size) if size else _choose(rules.layouts, chance)
        size, entrance = layout.size, rules.entrance
        wumpuses = place(rules.wumpuses, size, entrance, chance)
        golds = place(rules.golds, size, entrance, chance)
        if rules.pit_count is None:
            area = (cell for cell in cells(layout.pit_area) if cell != entrance)
            pits = [cell for cell in area if chance() < rules.pit_probability]
        else:
            pits = place(rules.pit_count, layout.pit_area, entrance, chance)
        return Cave(*size, pits, wumpuses=wumpuses, golds=golds, entrance=entrance)

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def wumpus(self) -> Cell | None:
        """The wumpus of a cave that has at most one."""
        return _only(self.wumpuses, "wumpuses")

    @property
    def gold(self) -> Cell | None:
        """The gold of a cave that has at most one."""
        return _only(self.golds, "golds")

    def breezy(self, cell: Cell) -> bool:
        """Is there a pit next to the cell?"""
        x, y = cell
        return not self.pits.isdisjoint(((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)))

    def smelly(self, cell: Cell) -> bool:
        """Is there a wumpus, dead or alive, in the cell or next to it?"""
        x, y = cell
        return not self.wumpuses.isdisjoint((cell, (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)))

    def letters(self, cell: Cell) -> str:
        """What the cell holds: any of P, W and G."""
        kinds = ("P", self.pits), ("W", self.wumpuses), ("G", self.golds)
        return "".join([letter for letter, places in kinds if cell in places])

    def _repr_svg_(self) -> str:
        """How Jupyter shows a cave."""
        return cave_svg(self)

    def check_against(self, rules: Rules) -> None:
        """Refuse a cave that the rules say cannot be: an agent that trusts them would be misled."""
        if difference := self._difference_from(rules):
            raise InputError(f"{difference}; use rules.for_cave(cave)")
        if rules.pit_count is not None:
            if len(self.pits) != rules.pit_count:
                pits = counted(len(self.pits), "pit")
                raise InputError(f"the cave has {pits}, but the pit count is {rules.pit_count:,}")
        elif rules.pit_probability == 0 and self.pits:
            raise InputError("the cave has pits, but the pit probability is 0")
        elif rules.pit_probability == 1:
            area = cells(rules.layout(self.size).pit_area)
            if any(cell not in self.pits and cell != self.entrance for cell in area):
                raise InputError("the cave has cells without a pit, but the pit probability is 1")

    def _difference_from(self, rules: Rules) -> str | None:
        if rules.size not in (None, self.size):
            size = f"{self.width}×{self.height}"
            return f"the cave is {size}, but the rules say {rules.width}×{rules.height}"
        if len(self.wumpuses) != rules.wumpuses:
            wumpuses = counted(len(self.wumpuses), "wumpus", "wumpuses")
            return f"the cave has {wumpuses}, but the rules say {rules.wumpuses:,}"
        # Rules with one gold also allow a cave with none.
        if len(self.golds) != rules.golds and (self.golds or rules.golds > 1):
            golds = counted(len(self.golds), "gold")
            return f"the cave has {golds}, but the rules say {rules.golds:,}"
        if self.entrance != rules.entrance:
            here, there = label(self.entrance), label(rules.entrance)
            return f"the cave's entrance is at {here}, but the rules say {there}"
        return None


def hazard_within(thing: str, cell: Cell, size: Size, entrance: Cell = ENTRANCE) -> Cell:
    """The cell of a pit or a wumpus, refused if it is outside the cave or on the entrance."""
    cell = cell_within(thing, cell, size)
    if cell == entrance:
        raise InputError(f"{thing} cannot be on the entrance")
    return cell


def place(count: int, area: Size, entrance: Cell, chance: Chance) -> list[Cell]:
    """Choose so many different cells of the area at random, but never the entrance."""
    width = area[0]
    numbers = sample(room_in(area, entrance), count, chance)  # of cells, row by row from 0
    if inside(entrance, area):
        skipped = (entrance[1] - 1) * width + entrance[0] - 1
        numbers = [n if n < skipped else n + 1 for n in numbers]
    return [(n % width + 1, n // width + 1) for n in numbers]


def sample(total: int, count: int, chance: Chance) -> list[int]:
    """So many different numbers below the total, by the first steps of a Fisher-Yates shuffle.

    There is one draw even for none, so that a seed deals the same pits with and without a wumpus.
    """
    moved: dict[int, int] = {}  # the shuffled list, where it differs from 0, 1, 2, ...
    for index in range(max(count, 1)):
        other = index + int(chance() * (total - index))
        moved[index], moved[other] = moved.get(other, other), moved.get(index, index)
    return [moved[index] for index in range(count)]


def _only(places: frozenset[Cell], things: str) -> Cell | None:
    if len(places) > 1:
        raise InputError(f"the cave has {len(places):,} {things}, where at most one is expected")
    return next(iter(places), None)


def _choose(layouts: list[Layout], chance: Chance) -> Layout:
    """One of the layouts, each as likely as its weight."""
    draw = chance() if len(layouts) > 1 else 0
    for layout in layouts:
        draw -= layout.weight
        if draw < 0:
            return layout
    return layouts[-1]
