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
    """Adapts either form of the course's agents. It is built once for all its tries at a cave."""

    def __init__(self, found: type | ModuleType) -> None:
        self.student = found if isinstance(found, ModuleType) else found()
        self._form = _Functions(found) if isinstance(found, ModuleType) else _Object(self.student)
        self._form.call("Initialize")

    def act(self, percept: Percept) -> Action:
        choice = self._form.process(percept)
        if not (isinstance(choice, Integral) and int(choice) in range(len(ACTIONS))):
            raise AgentError(f"returned {reprlib.repr(choice)}, which is not a number in Action.py")
        return ACTIONS[int(choice)]

    def try_again(self, score: int) -> None:
        """End a try with that score, and begin the next."""
        self._form.call("GameOver", score)
        self._form.call("Initialize")

    def finish(self, score: int) -> None:
        """End the last try with that score."""
        self._form.call("GameOver", score)
        self._form.call("Destructor")


class _Object:
    """The newer form: an object of the class in `Agent.py`."""

    def __init__(self, agent: Any) -> None:
        self._agent = agent

    def call(self, name: str, *arguments: int) -> None:
        if hasattr(self._agent, name):
            getattr(self._agent, name)(*arguments)

    def process(self, percept: Percept) -> object:
        theirs = import_module("Percept").Percept()
        vars(theirs).update(percept._asdict())
        return self._agent.Process(theirs)


class _Functions:
    """The older form: the functions in `PyAgent.py`."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self.call("Constructor")

    def call(self, name: str, *arguments: int) -> None:
        if function := getattr(self._module, f"PyAgent_{name}", None):
            function(*arguments)

    def process(self, percept: Percept) -> object:
        return self._module.PyAgent_Process(*map(int, percept))


def wsu_agent_in(module: ModuleType, class_name: str) -> type | ModuleType | None:
    """The module itself if it has the course's functions, or its class of the course's form."""
    if not class_name and hasattr(module, "PyAgent_Process"):
        return module
    found = getattr(module, class_name or "Agent", None)
    if isinstance(found, type) and hasattr(found, "Process") and hasattr(found, "Initialize"):
        return found
    return None
