"""An agent written for UC Irvine's course, behind this project's `act`."""

import reprlib
from enum import Enum
from pathlib import Path
from typing import Any

from wumpus.hosting.opening import AgentError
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


def is_uci_agent(found: type) -> bool:
    """A student may have both methods, one of them as a helper. Then the name decides."""
    return hasattr(found, "getAction") and (found.__name__ == "MyAI" or not hasattr(found, "act"))


def shared_base(file: Path) -> Path | None:
    """A class's one copy of `Agent.py`, above a student's folder or above the `src` in it."""
    found = [base for folder in file.parents[:3] if (base := folder / "Agent.py").is_file()]
    return found[0] if found and found[0].parent != file.parent else None
