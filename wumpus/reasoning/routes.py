"""Routes that cross only safe cells and are cheapest in actions, turns included.

Which of two equal routes is taken decides the order in which `logic` explores, and so the no-guess
cave that a seed deals. The order of the steps and the tie-breaking must therefore stay as they are.
"""

from collections.abc import Callable, Collection, Container, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import chain
from math import inf, isqrt

from wumpus.search.best_first import best_first
from wumpus.search.problem import Problem
from wumpus.world.actions import FORWARD, TURN_LEFT, TURN_RIGHT, Action
from wumpus.world.grid import HEADINGS, Cell, Heading, Pose, ahead
from wumpus.world.moves import MOVES, pose_after

Route = tuple[list[Action], Pose]  # the actions, and where they end
Leg = tuple[Action, ...]  # the actions that one step of a search takes

# For each heading: the way to each of the four neighbours, and the actions that lead there.
_TO_NEIGHBOURS: dict[Heading, list[tuple[Heading, Leg]]] = {
    heading: [
        (reduce(pose_after, turns, ((0, 0), heading))[1], (*turns, FORWARD))
        for turns in ((), (TURN_LEFT,), (TURN_RIGHT,), (TURN_LEFT, TURN_LEFT))
    ]
    for heading in HEADINGS
}


def route_to(target: Cell, start: Pose, safe: Container[Cell]) -> Route:
    """The cheapest route to a cell."""
    return _route_towards(target, (target,), start, safe)


def route_to_any(targets: Collection[Cell], start: Pose, safe: Container[Cell]) -> Route:
    """The cheapest route to a target that is close by. Most are next door, and need no search."""
    (x, y), heading = start
    for way, leg in _TO_NEIGHBOURS[heading]:
        if (there := (x + way[0], y + way[1])) in targets:
            return list(leg), (there, way)
    _, target = min([(least_actions(start, other), other) for other in _closest(targets, (x, y))])
    actions, end = _route_towards(target, targets, start, safe)
    # Another target may turn up on the way, and there may be a better route to that one.
    return (actions, end) if end[0] == target else route_to(end[0], start, safe)


def route_until(
    goal: Callable[[Pose], bool],
    start: Pose,
    safe: Container[Cell],
    at_least: Callable[[Cell], int] = lambda _: 0,
) -> Route:
    """The cheapest route to a pose, for when the heading at the end matters.

    `at_least` shortens the search, if it never overstates the actions left from a cell.
    """
    return _Walk(start, safe, goal).route(lambda pose, cost: cost + at_least(pose[0]))


def least_actions(pose: Pose, target: Cell) -> int:
    """The actions that the walk would take if every cell were safe: the heuristic for A*."""
    (x, y), (dx, dy) = pose
    east, north = target[0] - x, target[1] - y
    if east * dx + north * dy < 0:  # the target is behind
        return abs(east) + abs(north) + 2
    if east * dy != north * dx:  # it is off to one side
        return abs(east) + abs(north) + 1
    return abs(east) + abs(north)


@dataclass
class _Walk(Problem[Pose, Leg]):
    """The search problem of reaching a pose, one action at a time."""

    initial: Pose
    safe: Container[Cell]
    goal: Callable[[Pose], bool]

    def actions(self, state: Pose) -> list[Leg]:
        return [(move,) for move in MOVES if move != FORWARD or ahead(*state) in self.safe]

    def result(self, state: Pose, action: Leg) -> Pose:
        return reduce(pose_after, action, state)

    def is_goal(self, state: Pose) -> bool:
        return self.goal(state)

    def route(self, priority: Callable[[Pose, float], float]) -> Route:
        """Solve it by A*. The priority of a pose is its cost so far and an estimate of the rest."""
        goal = best_first(self, priority, limit=inf).goal
        assert goal, "safe cells are connected, and callers aim only at what they can reach"
        return list(chain.from_iterable(goal.actions())), goal.state


@dataclass
class _WalkByCells(_Walk):
    """The search problem of reaching a cell, one cell at a time. It has a third of the states."""

    earliest: dict[Cell, float] = field(default_factory=dict)

    def successors(self, state: Pose, cost: float) -> Iterator[tuple[Leg, Pose, float]]:
        """Only the earliest arrivals in a cell go on: they can turn in the time that they save."""
        cell, heading = state
        earliest, (x, y) = self.earliest, cell
        if cost <= earliest.setdefault(cell, cost):
            for way, leg in _TO_NEIGHBOURS[heading]:
                there, arrival = (x + way[0], y + way[1]), cost + len(leg)
                if there in self.safe and arrival <= earliest.get(there, inf):
                    earliest[there] = arrival
                    yield leg, (there, way), arrival


def _route_towards(
    target: Cell, ends: Container[Cell], start: Pose, safe: Container[Cell]
) -> Route:
    """Head for the target, and stop at the first of the `ends`."""
    walk = _WalkByCells(start, safe, lambda pose: pose[0] in ends)
    return walk.route(lambda pose, cost: cost + least_actions(pose, target))


def _closest(targets: Collection[Cell], cell: Cell) -> Collection[Cell]:
    """The targets in the nearest ring around the cell, or all of them if that is less work."""
    x, y = cell
    for radius in range(2, isqrt(len(targets))):
        if found := [at for dx, dy in _ring(radius) if (at := (x + dx, y + dy)) in targets]:
            return found
    return targets


@lru_cache(maxsize=16)
def _ring(radius: int) -> set[Cell]:
    across = range(-radius, radius + 1)
    return {(dx, side * (radius - abs(dx))) for dx in across for side in (1, -1)}
