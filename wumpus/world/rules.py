"""The rules of a game, as data. They hold only what an agent may know."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple

from wumpus.errors import InputError
from wumpus.world.grid import MAX_SIDE, Size

if TYPE_CHECKING:
    from wumpus.world.cave import Cave

ACTION_COST = 1
DEATH_COST = 1000
GOLD_REWARD = 1000


class Layout(NamedTuple):
    """One way to deal a cave: its size, the corner that may hold pits, and how likely it is."""

    size: Size
    pit_area: Size
    weight: float


@dataclass(frozen=True)
class Rules:
    width: int | None = 4  # None, with the height, when the agent is not told the size
    height: int | None = 4
    pit_probability: float = 0.2
    has_wumpus: bool = True
    name: str = "classic"
    arrow_cost: int = 10  # on top of the action that releases it
    max_actions: int | None = 1000
    max_actions_per_cell: int = 50  # applies instead where it allows more
    min_score: int | None = None  # the game ends below it
    usual_sizes: tuple[tuple[int, int, float], ...] = ((4, 4, 1),)  # (width, height, weight)
    pits_in_square: bool = False  # pits are dealt only in the square of the shorter side

    def __post_init__(self) -> None:
        if self.width is not None or self.height is not None:
            check_size(self.width, self.height)
        if not (isinstance(self.pit_probability, Real) and 0 <= self.pit_probability <= 1):
            raise InputError(f"a pit probability is from 0 to 1, not {self.pit_probability!r}")

    @staticmethod
    def named(name: str) -> "Rules":
        if name.lower() not in PRESETS:
            raise InputError(f"no rules are named {name!r}; choose from {', '.join(PRESETS)}")
        return PRESETS[name.lower()]

    @property
    def size(self) -> Size | None:
        return None if self.width is None or self.height is None else (self.width, self.height)

    def with_size(self, size: Size) -> "Rules":
        """These rules for a cave of that size. A hidden size stays hidden."""
        return replace(self, width=size[0], height=size[1]) if self.size else self

    def for_cave(self, cave: "Cave") -> "Rules":
        return replace(self.with_size(cave.size), has_wumpus=cave.wumpus is not None)

    def layout(self, size: Size, weight: float = 1) -> Layout:
        return Layout(size, (min(size), min(size)) if self.pits_in_square else size, weight)

    @property
    def layouts(self) -> list[Layout]:
        """How caves are dealt: at the size told or, if it is hidden, at one of the usual ones."""
        if self.size:
            return [self.layout(self.size)]
        total = sum(weight for _, _, weight in self.usual_sizes)
        return [self.layout((w, h), weight / total) for w, h, weight in self.usual_sizes]

    def action_limit(self, size: Size) -> float:
        if self.max_actions is None:
            return float("inf")
        return max(self.max_actions, self.max_actions_per_cell * size[0] * size[1])


def check_size(width: object, height: object) -> None:
    for side in (width, height):
        if not isinstance(side, int) or not 1 <= side <= MAX_SIDE:
            raise InputError(f"a cave's side is from 1 to {MAX_SIDE:,} cells, not {side}")
    if width == height == 1:
        raise InputError("a cave needs at least one cell besides the entrance")


PRESETS = {
    "classic": Rules(),
    "wsu": Rules(None, None, name="wsu", arrow_cost=9, max_actions_per_cell=0),
    "uci": Rules(
        None,
        None,
        name="uci",
        max_actions=None,
        min_score=-1000,
        usual_sizes=tuple(
            (w, h, 5 if w == h == 4 else 1) for w in range(4, 8) for h in range(4, 8)
        ),
        pits_in_square=True,
    ),
}
