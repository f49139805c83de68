"""Players take sticks from a heap in turn, and whoever takes the last one loses."""

from typing import NamedTuple

from wumpus.classics.classic import require_between
from wumpus.search.game import Game

MAX_STICKS = 100_000
MAX_TAKE = 20


class Heap(NamedTuple):
    """A state of Nim: the sticks that are left, and whose turn it is."""

    sticks: int
    max_to_move: bool


class Nim(Game[Heap, int]):
    """Nim with one heap. Max moves first."""

    def __init__(self, sticks: int, take: int = 3) -> None:
        """A move takes from 1 to `take` sticks."""
        require_between("the number of sticks", sticks, 1, MAX_STICKS)
        require_between("the most that a move takes", take, 1, MAX_TAKE)
        self.initial, self.take = Heap(sticks, max_to_move=True), take

    def actions(self, state: Heap) -> range:
        return range(1, min(self.take, state.sticks) + 1)

    def result(self, state: Heap, action: int) -> Heap:
        return Heap(state.sticks - action, not state.max_to_move)

    def max_to_move(self, state: Heap) -> bool:
        return state.max_to_move

    def utility(self, state: Heap) -> float:
        return 1 if state.max_to_move else -1

    def describe(self, state: Heap) -> str:
        """The state, for a person to read."""
        return f"{state.sticks} left"
