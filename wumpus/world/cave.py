"""A cave: where the pits, the wumpus and the gold are. Agents never see one."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from operator import index
from random import Random

from wumpus.errors import InputError
from wumpus.world.grid import ENTRANCE, Cell, Size, cells, distance, inside, label
from wumpus.world.rules import Layout, Rules, check_size
from wumpus.world.svg import cave_svg


@dataclass(frozen=True)
class Cave:
    width: int = 4
    height: int = 4
    pits: Set[Cell] = frozenset()
    wumpus: Cell | None = None
    gold: Cell | None = None

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        pits = frozenset(_placed("a pit", pit, self.size) for pit in self.pits)
        object.__setattr__(self, "pits", pits)
        for name in "wumpus", "gold":
            if (cell := getattr(self, name)) is not None:
                object.__setattr__(self, name, _placed(f"the {name}", cell, self.size))

    @staticmethod
    def random(rules: Rules, seed: int, size: Size | None = None) -> "Cave":
        """The cave that the seed deals; `size` overrides the rules' own way to choose one.

        Only `random()` is drawn from, because Python promises to keep only that stream as it is.
        """
        chance = Random(seed).random
        if size:
            check_size(*size)
        layout = rules.layout(size) if size else _choose(rules.layouts, chance)
        places = cells(layout.size)[1:]
        wumpus, gold = (places[int(chance() * len(places))] for _ in range(2))
        pits = {cell for cell in cells(layout.pit_area)[1:] if chance() < rules.pit_probability}
        return Cave(*layout.size, pits, wumpus if rules.has_wumpus else None, gold)

    @property
    def size(self) -> Size:
        return self.width, self.height

    def breezy(self, cell: Cell) -> bool:
        x, y = cell
        return not self.pits.isdisjoint(((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)))

    def smelly(self, cell: Cell) -> bool:
        return self.wumpus is not None and distance(cell, self.wumpus) <= 1

    def letters(self, cell: Cell) -> str:
        """What the cell holds: any of P, W and G."""
        return "P" * (cell in self.pits) + "W" * (cell == self.wumpus) + "G" * (cell == self.gold)

    def _repr_svg_(self) -> str:
        """How Jupyter shows a cave."""
        return cave_svg(self)

    def check_against(self, rules: Rules) -> None:
        """Refuse a cave that the rules say cannot be: an agent that trusts them would be misled."""
        advice = "; use rules.for_cave(cave)"
        if rules.size not in (None, self.size):
            sizes = f"{self.width}×{self.height}, but the rules say {rules.width}×{rules.height}"
            raise InputError(f"the cave is {sizes}{advice}")
        if rules.has_wumpus != (self.wumpus is not None):
            raise InputError(f"the cave and the rules differ on whether there is a wumpus{advice}")
        if rules.pit_probability == 0 and self.pits:
            raise InputError("the cave has pits, but the pit probability is 0")
        if rules.pit_probability == 1:
            width, height = rules.layout(self.size).pit_area
            if len(self.pits) < width * height - 1:
                raise InputError("the cave has cells without a pit, but the pit probability is 1")


def check_place(thing: str, cell: Cell, size: Size) -> None:
    if not inside(cell, size):
        raise InputError(f"{thing} at {label(cell)} is outside the {size[0]}×{size[1]} cave")
    if cell == ENTRANCE and thing != "the gold":
        raise InputError(f"{thing} cannot be on the entrance")


def _placed(thing: str, cell: Cell, size: Size) -> Cell:
    """As a tuple, since a list such as [1, 3] would equal no cell that the explorer enters."""
    try:
        x, y = map(index, cell)
    except (TypeError, ValueError):
        raise InputError(f"{thing} is at a cell such as (3, 1), not at {cell!r}") from None
    check_place(thing, (x, y), size)
    return x, y


def _choose(layouts: list[Layout], chance: Callable[[], float]) -> Layout:
    draw = chance() if len(layouts) > 1 else 0
    return next((layout for layout in layouts if (draw := draw - layout.weight) < 0), layouts[-1])
