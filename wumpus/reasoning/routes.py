"""Routes that cross only safe cells and are cheapest in actions, turns included."""

from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import chain
from math import inf, isqrt

from wumpus.search.best_first import best_first
from wumpus.search.problem import Problem
from wumpus.world.actions import FORWARD, TURN_LEFT, TURN_RIGHT, Action
from wumpus.world.grid import HEADINGS, LEFT_OF, RIGHT_OF, Cell, Heading, Pose, ahead
from wumpus.world.moves import pose_after

Stride = tuple[Action, ...]
Route = tuple[Sequence[Action], Pose]  # the actions, and where they end

_SMALL_MAP = 16  # safe cells

# From each heading: the four ways to go, and the actions that take one step that way.
_STRIDES: dict[Heading, list[tuple[Heading, Stride]]] = {
    heading: [
        (heading, (FORWARD,)),
        (LEFT_OF[heading], (TURN_LEFT, FORWARD)),
        (RIGHT_OF[heading], (TURN_RIGHT, FORWARD)),
        (LEFT_OF[LEFT_OF[heading]], (TURN_LEFT, TURN_LEFT, FORWARD)),
    ]
    for heading in HEADINGS
}


@dataclass
class Walk(Problem[Pose, Stride]):
    """To a pose, one action at a time."""

    initial: Pose
    safe: Container[Cell]
    goal: Callable[[Pose], bool]

    def actions(self, state: Pose) -> list[Stride]:
        turns: list[Stride] = [(TURN_LEFT,), (TURN_RIGHT,)]
        return [(FORWARD,), *turns] if ahead(*state) in self.safe else turns

    def result(self, state: Pose, action: Stride) -> Pose:
        return reduce(pose_after, action, state)

    def is_goal(self, state: Pose) -> bool:
        return self.goal(state)

    def route(self, priority: Callable[[Pose, float], float]) -> Route:
        goal = best_first(self, priority, limit=inf).goal
        assert goal, "safe cells are connected, and callers aim only at what they can reach"
        return tuple(chain.from_iterable(goal.actions())), goal.state


@dataclass
class Trip(Walk):
    """To a cell, with any heading. That allows a search a third the size."""

    earliest: dict[Cell, float] = field(default_factory=dict)

    def successors(self, state: Pose, cost: float) -> Iterator[tuple[Stride, Pose, float]]:
        """Only the earliest arrivals in a cell count: they can turn in the time that they save."""
        cell, heading = state
        earliest, (x, y) = self.earliest, cell
        if cost <= earliest.setdefault(cell, cost):
            for way, stride in _STRIDES[heading]:
                there, arrival = (x + way[0], y + way[1]), cost + len(stride)
                if arrival <= earliest.get(there, inf) and there in self.safe:
                    earliest[there] = arrival
                    yield stride, (there, way), arrival


def least_actions(pose: Pose, target: Cell) -> int:
    """What the walk would take if every cell were safe."""
    (x, y), (dx, dy) = pose
    east, north = target[0] - x, target[1] - y
    turns = 2 if east * dx + north * dy < 0 else east * dy != north * dx
    return abs(east) + abs(north) + turns


def route_to(target: Cell, start: Pose, safe: Collection[Cell]) -> Route:
    return _route_among((target,), start, safe)


def route_until(
    goal: Callable[[Pose], bool],
    start: Pose,
    safe: Container[Cell],
    at_least: Callable[[Cell], int] = lambda _: 0,
) -> Route:
    """`at_least` shortens the search, if it never overstates the actions left from a cell."""
    return Walk(start, safe, goal).route(lambda pose, cost: cost + at_least(pose[0]))


def route_to_any(targets: Collection[Cell], start: Pose, safe: Collection[Cell]) -> Route:
    """The route to a target that is close by. Most are next door, and need no search."""
    (x, y), heading = start
    for way, stride in _STRIDES[heading]:
        if (there := (x + way[0], y + way[1])) in targets:
            return stride, (there, way)
    return _route_among(targets, start, safe)


def _route_among(targets: Collection[Cell], start: Pose, safe: Collection[Cell]) -> Route:
    """Small maps recur from one episode to the next, so their routes are remembered."""
    if len(safe) <= _SMALL_MAP:
        return _remembered_search(frozenset(targets), start, frozenset(safe))
    return _search(targets, start, safe)


def _search(targets: Collection[Cell], start: Pose, safe: Collection[Cell]) -> Route:
    _, target = min([(least_actions(start, other), other) for other in _closest(targets, start[0])])
    trip = Trip(start, safe, lambda pose: pose[0] in targets)
    actions, end = trip.route(lambda pose, cost: cost + least_actions(pose, target))
    # Another target may turn up on the way, and there may be a better route to that one.
    return (actions, end) if end[0] == target else route_to(end[0], start, safe)


_remembered_search = lru_cache(maxsize=2**13)(_search)


def _closest(targets: Collection[Cell], cell: Cell) -> Collection[Cell]:
    """Look in growing rings around the cell, as long as that is less work than trying them all."""
    x, y = cell
    for radius in range(2, isqrt(len(targets))):
        if found := [at for dx, dy in _ring(radius) if (at := (x + dx, y + dy)) in targets]:
            return found
    return targets


@lru_cache(maxsize=16)
def _ring(radius: int) -> set[Cell]:
    across = range(-radius, radius + 1)
    return {(dx, side * (radius - abs(dx))) for dx in across for side in (1, -1)}
