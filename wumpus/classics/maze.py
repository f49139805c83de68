"""Rooms joined by doors that open both ways. An action is the name of the room to enter."""

import re
from collections.abc import Iterable

from wumpus.classics.classic import Classic, links
from wumpus.errors import InputError

DOOR = re.compile(r"(\w+)-(\w+)(?::([1-9]\d{0,14}))?")


class Maze(Classic[str, str]):
    """The problem of a way from one room to another."""

    def __init__(self, doors: str, start: str, goal: str) -> None:
        """Doors are like "a-b b-c:3". Passing one costs 1, or the number after its colon."""
        self.doors: dict[str, dict[str, int]] = {}
        for door in links(doors):
            match = DOOR.fullmatch(door)
            if not match:
                raise InputError(
                    f"{door!r} is not a door like a-b, or a-b:3 with a whole cost over 0"
                )
            one, other, cost = match[1], match[2], int(match[3] or 1)
            for room, beyond in (one, other), (other, one):
                exits = self.doors.setdefault(room, {})
                exits[beyond] = min(cost, exits.get(beyond, cost))
        if not self.doors:
            raise InputError("the maze has no doors")
        for role, room in ("start", start), ("goal", goal):
            if room not in self.doors:
                raise InputError(
                    f"the maze has no room {room!r}: "
                    f"the {role} must be one of its rooms, such as {next(iter(self.doors))!r}"
                )
        self.initial, self.goal = start, goal

    def actions(self, state: str) -> Iterable[str]:
        return self.doors[state]

    def result(self, state: str, action: str) -> str:
        return action

    def is_goal(self, state: str) -> bool:
        return state == self.goal

    def step_cost(self, state: str, action: str) -> float:
        return self.doors[state][action]

    def describe(self, state: str) -> str:
        return state
