"""A farmer ferries his goods over a river, and leaves no eater alone with its food."""

from collections.abc import Iterator
from itertools import combinations
from math import ceil
from typing import NamedTuple

from wumpus.classics.classic import Classic, links, require_between, words
from wumpus.errors import InputError

MAX_GOODS = 12
FARMER = "farmer"

Bank = frozenset[str]  # what is on the bank where everything starts, the farmer included


class Ferry(NamedTuple):
    """One crossing by the farmer, and the goods that he takes."""

    cargo: tuple[str, ...]
    outward: bool

    def __str__(self) -> str:
        company = f"with {' and '.join(self.cargo)}" if self.cargo else "alone"
        return f"{'cross' if self.outward else 'return'} {company}"


class Farmer(Classic[Bank, Ferry]):
    """The puzzle of the wolf, the goat and the cabbage, for any goods."""

    def __init__(self, goods: str, eats: str, boat: int) -> None:
        """Goods are like "wolf goat", who eats what is like "wolf-goat", and `boat` goods fit."""
        self.goods, self.room = words(goods), boat
        require_between("the number of goods", len(self.goods), 0, MAX_GOODS)
        require_between("the room in the boat", boat, 1, MAX_GOODS)
        self.initial = frozenset([FARMER, *self.goods])
        if len(self.initial) <= len(self.goods):
            raise InputError(f"each of the goods needs a name of its own, other than {FARMER!r}")
        self.dangers = [self._danger(pair) for pair in links(eats)]

    def _danger(self, pair: str) -> Bank:
        eater, _, food = pair.partition("-")
        if eater == food or eater not in self.goods or food not in self.goods:
            raise InputError(
                f"{pair!r}, in the list of who eats what, "
                f"is not EATER-FOOD with two of: {', '.join(self.goods)}"
            )
        return frozenset([eater, food])

    def actions(self, state: Bank) -> Iterator[Ferry]:
        here = state if FARMER in state else self.initial - state
        at_hand = [good for good in self.goods if good in here]
        dangers = [danger for danger in self.dangers if danger <= here]
        for size in range(self.room + 1):
            for cargo in combinations(at_hand, size):
                if not any(danger.isdisjoint(cargo) for danger in dangers):
                    yield Ferry(cargo, outward=FARMER in state)

    def result(self, state: Bank, action: Ferry) -> Bank:
        return state ^ {FARMER, *action.cargo}

    def is_goal(self, state: Bank) -> bool:
        return not state

    def heuristic(self, state: Bank) -> float:
        """The crossings needed if nothing ate anything."""
        loads = ceil(len(state - {FARMER}) / self.room)
        return max(2 * loads - 1, 1) if FARMER in state else 2 * loads

    def describe(self, state: Bank) -> str:
        return " ~ ".join(
            " ".join(name for name in (FARMER, *self.goods) if name in bank) or "-"
            for bank in (state, self.initial - state)
        )
