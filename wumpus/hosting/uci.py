"""An agent written for UC Irvine's course, behind this project's `act`."""

import reprlib
from enum import Enum
from pathlib import Path
from typing import Any

from wumpus.errors import AgentError
from wumpus.world.actions import WAIT, Action, Percept


class UciAgent:
    """Adapts a `MyAI`, whose `getAction` takes five flags and returns the course's own enum."""

    def __init__(self, student: Any) -> None:
        self.student = student

    def act(self, percept: Percept) -> Action:
        choice = self.student.getAction(*percept)
        if choice is None:
            return WAIT
        if not (isinstance(choice, Enum) and choice.name in Action.__members__):
            raise AgentError(f"returned {reprlib.repr(choice)}, which is not an Agent.Action")
        return Action[choice.name]


def is_uci_agent(found: type) -> bool:
    """Whether the class is written for that course. If it also has an `act`, its name decides."""
    return hasattr(found, "getAction") and (found.__name__ == "MyAI" or not hasattr(found, "act"))


def shared_base(file: Path) -> Path | None:
    """A class's one copy of `Agent.py`, above a student's folder or above the `src` in it."""
    found = [base for folder in file.parents[:3] if (base := folder / "Agent.py").is_file()]
    return found[0] if found and found[0].parent != file.parent else None
