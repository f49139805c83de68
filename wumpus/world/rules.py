"""The rules of a game, as data. They hold only what an agent may know."""

from collections.abc import Set
from dataclasses import dataclass, replace
from numbers import Real
from typing import NamedTuple, Protocol

from wumpus.errors import InputError
from wumpus.wording import counted
from wumpus.world.grid import ENTRANCE, Cell, Size, cell_within, check_size, label, room_in

LARGEST_NUMBER = 10**9  # for a count, a score or a limit


class Layout(NamedTuple):
    """One way to deal a cave: its size, the corner that may hold pits, and how likely it is."""

    size: Size
    pit_area: Size
    weight: float


class Contents(Protocol):
    """What `Rules.for_cave` needs to know of a cave."""

    @property
    def size(self) -> Size: ...
    @property
    def wumpuses(self) -> Set[Cell]: ...
    @property
    def golds(self) -> Set[Cell]: ...
    @property
    def entrance(self) -> Cell: ...


@dataclass(frozen=True)
class Rules:
    """How caves are dealt, what a game scores and when it ends. The defaults are the textbook's."""

    width: int | None = 4  # None, with the height, when the agent is not told the size
    height: int | None = 4
    pit_probability: float = 0.2
    wumpuses: int = 1
    golds: int = 1
    arrows: int = 1
    pit_count: int | None = None  # exactly so many pits; the pit probability is then not used
    entrance: Cell = ENTRANCE
    action_cost: int = 1
    arrow_cost: int = 10  # on top of the action that releases it
    death_cost: int = 1000
    gold_reward: int = 1000  # for each gold carried out
    name: str = "classic"
    max_actions: int | None = 1000
    max_actions_per_cell: int = 50  # applies instead where it allows more
    min_score: int | None = None  # the game ends below it
    usual_sizes: tuple[tuple[int, int, float], ...] = ((4, 4, 1),)  # (width, height, weight)
    pits_in_square: bool = False  # pits are dealt only in the square of the shorter side

    def __post_init__(self) -> None:
        if self.width is not None or self.height is not None:
            check_size(self.width, self.height)
        self._check_values()
        # Lists, as JSON and TOML give them, become tuples, so that rules compare and hash.
        object.__setattr__(self, "usual_sizes", _checked_sizes(self.usual_sizes))
        entrance = cell_within("the entrance", self.entrance, self.size)
        object.__setattr__(self, "entrance", entrance)
        self._check_room()

    @staticmethod
    def named(name: str) -> "Rules":
        """The rules of a course: `classic`, `wsu` or `uci`."""
        if name.lower() not in PRESETS:
            raise InputError(f"no rules are named {name!r}; choose from {', '.join(PRESETS)}")
        return PRESETS[name.lower()]

    @property
    def size(self) -> Size | None:
        """The size that the agent is told, or None if it is hidden."""
        return None if self.width is None or self.height is None else (self.width, self.height)

    @property
    def has_wumpus(self) -> bool:
        return self.wumpuses > 0

    def with_size(self, size: Size) -> "Rules":
        """These rules for a cave of that size. A hidden size stays hidden."""
        return replace(self, width=size[0], height=size[1]) if self.size else self

    def for_cave(self, cave: Contents) -> "Rules":
        """These rules with the cave's wumpuses, golds and entrance, and its size unless hidden.

        The agent is not told that a cave has no gold, so it searches such a cave as any other.
        """
        width, height = cave.size if self.size else (None, None)
        return replace(
            self,
            width=width,
            height=height,
            wumpuses=len(cave.wumpuses),
            golds=len(cave.golds) or min(self.golds, 1),
            entrance=cave.entrance,
        )

    def layout(self, size: Size, weight: float = 1) -> Layout:
        """How a cave of that size is dealt."""
        return Layout(size, (min(size), min(size)) if self.pits_in_square else size, weight)

    @property
    def layouts(self) -> list[Layout]:
        """How caves are dealt: at the size told or, if it is hidden, at one of the usual ones."""
        if self.size:
            return [self.layout(self.size)]
        total = sum(weight for _, _, weight in self.usual_sizes)
        return [self.layout((w, h), weight / total) for w, h, weight in self.usual_sizes]

    def action_limit(self, size: Size) -> float:
        """After how many actions a game in a cave of that size ends."""
        if self.max_actions is None:
            return float("inf")
        return max(self.max_actions, self.max_actions_per_cell * size[0] * size[1])

    @property
    def summary(self) -> str:
        """The rules in words, such as "2 wumpuses, pit probability 0.2, classic rules"."""
        parts = self.unusual
        if self.pit_count is None:
            parts.append(f"pit probability {self.pit_probability:g}")
        return ", ".join([*parts, f"{self.name} rules"])

    @property
    def unusual(self) -> list[str]:
        """In words, each count that is not 1, such as "no arrow", and any other entrance."""
        counts = {"wumpus": self.wumpuses, "gold": self.golds, "arrow": self.arrows}
        return self.beyond_classic + [f"no {thing}" for thing, count in counts.items() if not count]

    @property
    def beyond_classic(self) -> list[str]:
        """In words, the counts and the entrance that the classic game cannot have."""
        found = []
        if self.wumpuses > 1:
            found.append(counted(self.wumpuses, "wumpus", "wumpuses"))
        if self.golds > 1:
            found.append(counted(self.golds, "gold"))
        if self.arrows > 1:
            found.append(counted(self.arrows, "arrow"))
        if self.pit_count is not None:
            found.append("exactly " + counted(self.pit_count, "pit"))
        if self.entrance != ENTRANCE:
            found.append(f"the entrance at {label(self.entrance)}")
        return found

    def require_classic(self, who: str) -> None:
        """Refuse rules with counts or an entrance that `who`, such as the planner, cannot take.

        A cave with no wumpus, no arrow or other scores is accepted.
        """
        found = self.beyond_classic
        if not self.golds:
            found.append("no gold")
        if found:
            raise InputError(
                f"{who} keeps to the classic counts and entrance, "
                f"and these rules have {', '.join(found)}"
            )

    def _check_values(self) -> None:
        chance = self.pit_probability
        if isinstance(chance, bool) or not (isinstance(chance, Real) and 0 <= chance <= 1):
            raise InputError(f"a pit probability is from 0 to 1, not {chance!r}")
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is None and name in MAY_BE_NONE:
                continue
            if type(value) is not int or not least <= value <= most:
                raise InputError(
                    f"{name} is a whole number from {least:,} to {most:,}, not {value!r}"
                )
        if not isinstance(self.name, str):
            raise InputError(f"the name of the rules is a text, not {self.name!r}")
        if not isinstance(self.pits_in_square, bool):
            raise InputError(f"pits_in_square is true or false, not {self.pits_in_square!r}")

    def _check_room(self) -> None:
        if not self.size:
            if found := self.beyond_classic:
                raise InputError(
                    f"with {', '.join(found)} the size must be told, "
                    f"and the {self.name} rules hide it"
                )
            return
        for count, things, area in (
            (self.wumpuses, "wumpuses", self.size),
            (self.golds, "golds", self.size),
            (self.pit_count or 0, "pits", self.layout(self.size).pit_area),
        ):
            room = room_in(area, self.entrance)
            if count > room:
                raise InputError(
                    f"{count:,} {things} do not fit: the {self.width}×{self.height} cave "
                    f"has {counted(room, 'cell')} for them, since none lies on the entrance"
                )


MAY_BE_NONE = "width", "height", "pit_count", "max_actions", "min_score"
_RANGES = {
    **dict.fromkeys(["wumpuses", "golds", "arrows", "pit_count"], (0, LARGEST_NUMBER)),
    **dict.fromkeys(
        ["action_cost", "arrow_cost", "death_cost", "gold_reward"], (0, LARGEST_NUMBER)
    ),
    "max_actions": (1, LARGEST_NUMBER),
    "max_actions_per_cell": (0, LARGEST_NUMBER),
    "min_score": (-LARGEST_NUMBER, 0),
}


def _checked_sizes(
    usual_sizes: tuple[tuple[int, int, float], ...],
) -> tuple[tuple[int, int, float], ...]:
    try:
        sizes = tuple((width, height, weight) for width, height, weight in usual_sizes)
        if not sizes or not all(0 < weight <= LARGEST_NUMBER for _, _, weight in sizes):
            raise ValueError
    except (TypeError, ValueError):
        raise InputError(
            f"usual_sizes is a list of [width, height, a weight above 0], not {usual_sizes!r}"
        ) from None
    for width, height, _ in sizes:
        check_size(width, height)
    return sizes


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
