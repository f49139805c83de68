"""An agent written for Washington State's course, behind this project's `act`."""

import reprlib
from importlib import import_module
from numbers import Integral
from types import ModuleType
from typing import Any

from wumpus.errors import AgentError
from wumpus.world.actions import Action, Percept

ACTIONS = list(Action)  # the course numbers them from 0, in the same order


class WsuAgent:
    """Adapts either form of the course's agents. It is built once for all its tries at a cave.

    The newer form is a class in `Agent.py`. The older is the module `PyAgent.py`, whose functions
    have the names of the methods, with `PyAgent_` in front.
    """

    def __init__(self, found: type | ModuleType) -> None:
        self._is_module = isinstance(found, ModuleType)
        self.student: Any = found if isinstance(found, ModuleType) else found()
        if self._is_module:
            self._call("Constructor")
        self._call("Initialize")

    def act(self, percept: Percept) -> Action:
        if self._is_module:
            choice = self.student.PyAgent_Process(*map(int, percept))
        else:
            theirs = import_module("Percept").Percept()
            vars(theirs).update(percept._asdict())
            choice = self.student.Process(theirs)
        if not (isinstance(choice, Integral) and int(choice) in range(len(ACTIONS))):
            raise AgentError(f"returned {reprlib.repr(choice)}, which is not a number in Action.py")
        return ACTIONS[int(choice)]

    def try_again(self, score: int) -> None:
        """End a try with that score, and begin the next."""
        self._call("GameOver", score)
        self._call("Initialize")

    def finish(self, score: int) -> None:
        """End the last try with that score."""
        self._call("GameOver", score)
        self._call("Destructor")

    def _call(self, name: str, *arguments: int) -> None:
        """Call the method or the function, if the student has written it."""
        if function := getattr(self.student, f"PyAgent_{name}" if self._is_module else name, None):
            function(*arguments)


def wsu_agent_in(module: ModuleType, class_name: str) -> type | ModuleType | None:
    """The module itself if it has the course's functions, or its class of the course's form."""
    if not class_name and hasattr(module, "PyAgent_Process"):
        return module
    found = getattr(module, class_name or "Agent", None)
    if isinstance(found, type) and hasattr(found, "Process") and hasattr(found, "Initialize"):
        return found
    return None
