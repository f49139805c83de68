"""Runs a user's file and finds the agent in it. `host.py` does this in a process of its own."""

import os
import random
import re
import sys
import sysconfig
from functools import cache, cached_property
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

from wumpus.agents import make_agent
from wumpus.errors import AgentError, InputError
from wumpus.files import ASSETS
from wumpus.hosting.uci import UciAgent, is_uci_agent, shared_base
from wumpus.hosting.wsu import WsuAgent, wsu_agent_in
from wumpus.wording import one_line
from wumpus.world.actions import Agent
from wumpus.world.rules import Rules

LONGEST_CAUSE = 300

# What Python 3 says of the commonest things that only Python 2 has.
_PYTHON_2 = re.compile(
    r"Missing parentheses in call to|multiple exception types must be parenthesized"
    r"|name '(xrange|raw_input|unicode|basestring|cmp)' is not defined"
    r"|No module named '(Queue|sets|cPickle)'"
    r"|has no attribute '(has_key|iteritems|iterkeys|itervalues|maxint)'"
)

_PROJECT = Path(__file__).resolve().parents[2]
_LIBRARIES = [
    *(Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "purelib", "platlib")),
    *(_PROJECT / package for package in ("wumpus", "kb", "assets")),
]


class Program:
    """A user's file and the modules beside it, run afresh for each episode."""

    def __init__(self, path: Path, class_name: str, shared: bool) -> None:
        self.path, self.class_name = path, class_name
        # In a class's folder libraries come first, or one student's `kb.py` would be everyone's.
        folder = str(path.parent)
        self._search_path = [*sys.path, folder] if shared else [folder, *sys.path]
        self._base = shared_base(path)
        if self._base:
            self._search_path.append(str(self._base.parent))
        # Last come stand-ins for the files that a course gives out, and a hand-in may leave out.
        self._search_path.append(str(ASSETS / "courses" / "wsu"))
        self._libraries = set(sys.modules)
        stem = path.stem
        name_is_free = stem.isidentifier() and stem not in sys.modules and not find_spec(stem)
        self._module_name = stem if name_is_free else "user_agent"
        self._agent_class: Any = None
        self.is_wsu = False  # whether the agent is written for Washington State's course

    def load(self, seed: int) -> None:
        """Run the file, as if for the first time."""
        self._forget()
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed)
        if self.path.suffix.lower() == ".clp":
            self._agent_class = lambda rules: make_agent(str(self.path), rules, seed)
            self._agent_class(Rules())  # a rule base is not read until an agent is made
            return
        if self._may_be_uci:  # for any other, this Agent.py would hide that its own is missing
            sys.path.append(str(ASSETS / "courses" / "uci"))
        loader = SourceFileLoader(self._module_name, str(self.path))
        spec = spec_from_loader(self._module_name, loader)
        assert spec
        module = sys.modules[self._module_name] = module_from_spec(spec)
        loader.exec_module(module)
        wsu_agent = wsu_agent_in(module, self.class_name)
        self.is_wsu = wsu_agent is not None
        self._agent_class = wsu_agent or _agent_class(module, self.class_name)

    def new_agent(self, rules: Rules) -> Agent:
        """An agent of the class that was loaded last."""
        found = self._agent_class
        if self.is_wsu:
            return WsuAgent(found)
        agent: Agent = UciAgent(found()) if is_uci_agent(found) else found(rules)
        return agent

    def cause(self, error: BaseException) -> str:
        """What went wrong, and the last line of the user's own that led there."""
        places = [(frame.f_code.co_filename, n) for frame, n in walk_tb(error.__traceback__)]
        text = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, AgentError | InputError):
            text = str(error).removeprefix(f"{self.path}: ")  # the other end names the file
        elif ended_in_debugger(error):
            text = "it quit in the debugger"
        elif isinstance(error, SystemExit):
            text = f"exited with code {error.code or 0}"
        elif isinstance(error, SyntaxError):
            text = f"{type(error).__name__}: {error.msg}"
            places.append((error.filename or "", error.lineno or 1))
        if _PYTHON_2.search(text):
            text = f"this is Python 2, and agents must be Python 3: {text}"
        own = [f" ({Path(file).name}, line {n})" for file, n in places if self._owns(file)]
        return one_line(" ".join((text[:LONGEST_CAUSE] + "".join(own[-1:])).split()))

    @cached_property
    def _may_be_uci(self) -> bool:
        return b"getAction" in self.path.read_bytes()

    def _forget(self) -> None:
        """Drop the user's modules, and with them whatever an episode left in their variables."""
        for name in sys.modules.keys() - self._libraries:
            about = getattr(sys.modules[name], "__dict__", {})  # `.__file__` may load a lazy module
            if any(map(self._owns, [about.get("__file__") or "", *about.get("__path__", ())])):
                del sys.modules[name]
            else:
                self._libraries.add(name)
        sys.path[:] = self._search_path
        os.chdir(self.path.parent)

    def _owns(self, file: str) -> bool:
        return file == str(self._base) or _is_users(file, self.path.parent)


def is_library(file: Path) -> bool:
    """Whether the file belongs to Python, to an installed package or to this program."""
    return any(map(file.resolve().is_relative_to, _LIBRARIES))


@cache
def _is_users(file: str, folder: Path) -> bool:
    path = Path(file)
    return path.is_absolute() and path.resolve().is_relative_to(folder) and not is_library(path)


def _agent_class(module: ModuleType, name: str) -> Any:
    """The class of that name or, given no name, the module's one agent."""
    agents = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and (hasattr(value, "act") or hasattr(value, "getAction"))
    }
    own = [key for key, value in agents.items() if value.__module__ == module.__name__]
    if not name:
        usual = [key for key in ("MyAI", "MyAgent") if key in agents]
        if len(own) > 1 and not usual:
            raise AgentError(f"it has several agents; name one after a colon: {', '.join(own)}")
        name = next(iter(usual + own), "")
    if name in agents:
        return agents[name]
    if hasattr(module, name):
        raise AgentError(f"{name} is not a class with an act method")
    missing = f"named {name}" if name else "with an act or getAction method"
    others = f"; it has {', '.join(own)}" if own else ""
    raise AgentError(f"it has no class {missing}{others}")


def ended_in_debugger(error: BaseException) -> bool:
    """Did pdb raise the error? It does when it is told to quit, or has no input to read."""
    files = [Path(frame.f_code.co_filename).name for frame, _ in walk_tb(error.__traceback__)]
    return "bdb.py" in files
