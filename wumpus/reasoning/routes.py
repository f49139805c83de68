"""Routes that cross only safe cells and are cheapest in actions, turns included."""

from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf, isqrt

from wumpus.search.best_first import a_star
from wumpus.search.problem import Problem
from wumpus.world.actions import FORWARD, TURN_LEFT, TURN_RIGHT, Action, pose_after
from wumpus.world.grid import LEFT_OF, RIGHT_OF, Cell, Pose, ahead

Route = tuple[Sequence[Action], Pose]  # the actions, and where they end

_SMALL_MAP = 16  # safe cells


@dataclass
class Walk(Problem[Pose, Action]):
    initial: Pose
    safe: Container[Cell]
    goal: Callable[[Pose], bool]
    towards: Cell | None = None

    def actions(self, state: Pose) -> tuple[Action, ...]:
        if ahead(*state) in self.safe:
            return FORWARD, TURN_LEFT, TURN_RIGHT
        return TURN_LEFT, TURN_RIGHT

    result = staticmethod(pose_after)

    def is_goal(self, state: Pose) -> bool:
        return self.goal(state)

    def heuristic(self, state: Pose) -> int:
        return least_actions(state, self.towards) if self.towards else 0

    def route(self) -> Route:
        goal = a_star(self, limit=inf).goal
        assert goal, "safe cells are connected, and callers aim only at what they can reach"
        return tuple(goal.actions()), goal.state


def least_actions(pose: Pose, target: Cell) -> int:
    """What the walk would take if every cell were safe."""
    (x, y), (dx, dy) = pose
    east, north = target[0] - x, target[1] - y
    turns = 2 if east * dx + north * dy < 0 else east * dy != north * dx
    return abs(east) + abs(north) + turns


def route_to(target: Cell, start: Pose, safe: Collection[Cell]) -> Route:
    return _route_among((target,), start, safe)


def route_until(goal: Callable[[Pose], bool], start: Pose, safe: Container[Cell]) -> Route:
    return Walk(start, safe, goal).route()


def route_to_any(targets: Collection[Cell], start: Pose, safe: Collection[Cell]) -> Route:
    """The route to a target that is close by. Most are next door, and need no search."""
    cell, heading = start
    if (target := ahead(cell, heading)) in targets:
        return [FORWARD], (target, heading)
    for turn, side in (TURN_LEFT, LEFT_OF[heading]), (TURN_RIGHT, RIGHT_OF[heading]):
        if (target := ahead(cell, side)) in targets:
            return [turn, FORWARD], (target, side)
    return _route_among(targets, start, safe)


def _route_among(targets: Collection[Cell], start: Pose, safe: Collection[Cell]) -> Route:
    """Small maps recur from one episode to the next, so their routes are remembered."""
    if len(safe) <= _SMALL_MAP:
        return _remembered_search(frozenset(targets), start, frozenset(safe))
    return _search(targets, start, safe)


def _search(targets: Collection[Cell], start: Pose, safe: Collection[Cell]) -> Route:
    _, target = min((least_actions(start, other), other) for other in _closest(targets, start[0]))
    actions, end = Walk(start, safe, lambda pose: pose[0] in targets, target).route()
    # Another target may turn up on the way, and there may be a better route to that one.
    return (actions, end) if end[0] == target else route_to(end[0], start, safe)


_remembered_search = lru_cache(maxsize=2**13)(_search)


def _closest(targets: Collection[Cell], cell: Cell) -> Collection[Cell]:
    """Look in growing rings around the cell, as long as that is less work than trying them all."""
    x, y = cell
    for radius in range(1, isqrt(len(targets))):
        ring = (
            (x + dx, y + dy)
            for dx in range(-radius, radius + 1)
            for dy in (radius - abs(dx), abs(dx) - radius)
        )
        if found := [other for other in ring if other in targets]:
            return found
    return targets
