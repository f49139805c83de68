"""Routes that cross only safe cells and are cheapest in actions, turns included."""

from collections.abc import Callable, Container

from wumpus.search.best_first import a_star
from wumpus.search.problem import Problem
from wumpus.world.actions import FORWARD, TURN_LEFT, TURN_RIGHT, Action
from wumpus.world.grid import LEFT_OF, RIGHT_OF, Cell, Pose, ahead

Route = tuple[list[Action], Pose]  # the actions, and where they end


class Walk(Problem[Pose, Action]):
    def __init__(self, start: Pose, safe: Container[Cell], goal: Callable[[Pose], bool]) -> None:
        self.initial, self.safe, self.goal = start, safe, goal

    def actions(self, state: Pose) -> tuple[Action, ...]:
        if ahead(*state) in self.safe:
            return FORWARD, TURN_LEFT, TURN_RIGHT
        return TURN_LEFT, TURN_RIGHT

    def result(self, state: Pose, action: Action) -> Pose:
        cell, heading = state
        if action is FORWARD:
            return ahead(cell, heading), heading
        return cell, (LEFT_OF if action is TURN_LEFT else RIGHT_OF)[heading]

    def is_goal(self, state: Pose) -> bool:
        return self.goal(state)

    def route(self) -> Route:
        goal = a_star(self, limit=float("inf")).goal
        assert goal, "safe cells are connected, and callers aim only at what they can reach"
        return goal.actions(), goal.state


class WalkTo(Walk):
    def __init__(self, start: Pose, safe: Container[Cell], target: Cell) -> None:
        super().__init__(start, safe, lambda pose: pose[0] == target)
        self.target = target

    def heuristic(self, state: Pose) -> int:
        """The actions that it would take in an empty cave."""
        (x, y), (dx, dy) = state
        east, north = self.target[0] - x, self.target[1] - y
        turns = 2 if east * dx + north * dy < 0 else east * dy != north * dx
        return abs(east) + abs(north) + turns


def route_to(target: Cell, start: Pose, safe: Container[Cell]) -> Route:
    return WalkTo(start, safe, target).route()


def route_until(goal: Callable[[Pose], bool], start: Pose, safe: Container[Cell]) -> Route:
    return Walk(start, safe, goal).route()


def route_to_any(targets: Container[Cell], start: Pose, safe: Container[Cell]) -> Route:
    """The route to a target beside the start, if there is one, or else to the nearest."""
    cell, heading = start
    for turns, facing in (
        ([], heading),
        ([TURN_LEFT], LEFT_OF[heading]),
        ([TURN_RIGHT], RIGHT_OF[heading]),
    ):
        if (target := ahead(cell, facing)) in targets:
            return [*turns, FORWARD], (target, facing)
    return route_until(lambda pose: pose[0] in targets, start, safe)
