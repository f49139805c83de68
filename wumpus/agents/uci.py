"""An agent written for UC Irvine's course, behind this project's `act`."""

import reprlib
from enum import Enum
from typing import Any

from wumpus.agents.opening import AgentError
from wumpus.world.actions import CLIMB, GRAB, SHOOT, Action, Percept


class UciAgent:
    def __init__(self, student: Any) -> None:
        self._student = student
        self._first_percept: Percept | None = None
        self._has_arrow = True

    def act(self, percept: Percept) -> Action:
        self._first_percept = self._first_percept or percept
        choice = self._student.getAction(*percept)
        if choice is None:
            return self._wasted(percept.glitter, gold_at_entrance=self._first_percept.glitter)
        if not (isinstance(choice, Enum) and choice.name in Action.__members__):
            raise AgentError(f"returned {reprlib.repr(choice)}, which is not an Agent.Action")
        self._has_arrow &= choice.name != SHOOT.name
        return Action[choice.name]

    def _wasted(self, glitter: bool, gold_at_entrance: bool) -> Action:
        """An action that costs a point and does nothing here, as None does in that course."""
        if not glitter:
            return GRAB
        if not gold_at_entrance:
            return CLIMB
        if not self._has_arrow:
            return SHOOT
        raise AgentError("returned None on gold at the entrance, where no action does nothing")
