"""How many actions it takes to get everywhere, and the moves that a planner chooses among."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple, TypeVar

from wumpus.world.grid import LEFT_OF, RIGHT_OF, Pose, Size, ahead, inside

P = TypeVar("P")


class Move(NamedTuple):
    """A walk over visited cells that ends with news: a step into another cell, or a shot."""

    cost: int
    pose: Pose  # after the move
    shoots: bool = False


def nearest_first(
    starts: Iterable[P], onward: Callable[[P], Iterable[P]]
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
    cell, heading = pose
    turns = [(cell, LEFT_OF[heading]), (cell, RIGHT_OF[heading])]
    return [(step, heading), *turns] if inside(step := ahead(cell, heading), size) else turns


def walks(start: Pose, region: Container[object], size: Size) -> Iterator[tuple[Pose, int]]:
    """The poses in the region or one step beyond it, nearest first."""
    return nearest_first(
        [start], lambda pose: one_action_from(pose, size) if pose[0] in region else ()
    )


def reluctance(cost: int, unvisited_neighbours: int) -> float:
    """The rule of thumb among safe cells: near ones first, and leave no pockets to return for."""
    return cost + unvisited_neighbours / 2
