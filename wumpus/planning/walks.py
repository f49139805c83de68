"""How many actions it takes to get everywhere, and the moves that a planner chooses among.

These are tables of distances, a whole one for each search. The route itself is found by `routes`.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from wumpus.world.grid import ENTRANCE, HEADINGS, Pose, Size, inside
from wumpus.world.moves import MOVES, pose_after

P = TypeVar("P")


class Move(NamedTuple):
    """A walk over visited cells that ends with news: a step into another cell, or a shot."""

    cost: float  # in actions
    pose: Pose  # after the move
    shoots: bool = False


def nearest_first(
    starts: Sequence[P], onward: Callable[[P], Iterable[P]]
) -> Iterator[tuple[P, int]]:
    """Breadth-first search: each pose that can be reached, with the fewest actions it takes."""
    queue = [(pose, 0) for pose in starts]
    seen = set(starts)
    for pose, actions in queue:
        yield pose, actions
        for after in onward(pose):
            if after not in seen:
                seen.add(after)
                queue.append((after, actions + 1))


def one_action_from(pose: Pose, size: Size) -> list[Pose]:
    """The poses that a step or a turn leads to."""
    return [after for move in MOVES if inside((after := pose_after(pose, move))[0], size)]


def walks(starts: list[Pose], region: Container[object], size: Size) -> Iterator[tuple[Pose, int]]:
    """The poses in the region or one step beyond it, nearest first."""
    return nearest_first(
        starts, lambda pose: one_action_from(pose, size) if pose[0] in region else ()
    )


def ways_home(safe: Container[object], size: Size) -> Callable[[Pose], int]:
    """The actions to climb out, from any pose in or beside the safe cells, by one search."""
    outward = dict(walks([(ENTRANCE, heading) for heading in HEADINGS], safe, size))

    def way_home(pose: Pose) -> int:
        """Turn to face the way that a walk from the entrance came, and take it in reverse."""
        cell, (dx, dy) = pose
        # 1 + the dot product: 0 turns if it came from straight ahead, and 2 if from behind.
        turns = {(x, y): 1 + dx * x + dy * y for x, y in HEADINGS if (cell, (x, y)) in outward}
        return 1 + min(outward[cell, came] + count for came, count in turns.items())

    return way_home


def greedy_cost(cost: float, unvisited_neighbours: int) -> float:
    """Rank a safe cell with no search: near ones first, and those that would be left behind."""
    return cost + unvisited_neighbours / 2
