"""The program that runs a user's file. It is told rules and percepts, and nothing else."""

import os
import pickle
import random
import reprlib
import signal
import sys
import sysconfig
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from threading import Thread
from traceback import walk_tb
from types import ModuleType
from typing import Any

from wumpus.agents import make_agent
from wumpus.errors import InputError
from wumpus.hosting.errors import AgentError
from wumpus.hosting.process import FAILED, kill_with_children
from wumpus.hosting.uci import UciAgent, is_uci_agent, shared_base
from wumpus.wording import one_line
from wumpus.world.actions import WAIT, Action, Agent, Percept
from wumpus.world.rules import Rules

LETTERS = frozenset([*Action, WAIT])
LONGEST_CAUSE = 300

_PROJECT = Path(__file__).resolve().parents[2]
_LIBRARIES = [
    *(Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "purelib", "platlib")),
    *(_PROJECT / package for package in ("wumpus", "kb")),
]


class Program:
    """A user's file and the modules beside it, run afresh for each episode."""

    def __init__(self, path: Path, class_name: str) -> None:
        self.path, self.class_name = path, class_name
        self._search_path = [str(path.parent), *sys.path]
        self._base = shared_base(path)
        if self._base:
            self._search_path.append(str(self._base.parent))
        self._kept = set(sys.modules)

    def new_agent(self, rules: Rules, seed: int) -> Agent:
        if self.path.suffix.lower() == ".clp":
            return make_agent(str(self.path), rules, seed)
        found = self._run_file(seed)
        agent: Agent = UciAgent(found()) if is_uci_agent(found) else found(rules)
        return agent

    def check(self) -> None:
        if self.path.suffix.lower() == ".clp":
            self.new_agent(Rules(), seed=0)
        else:
            self._run_file(seed=0)

    def _run_file(self, seed: int) -> Any:
        self._forget()
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed)
        stem = self.path.stem
        name = "user_agent" if stem in self._kept or stem in sys.stdlib_module_names else stem
        loader = SourceFileLoader(name, str(self.path))
        spec = spec_from_loader(name, loader)
        assert spec
        module = sys.modules[name] = module_from_spec(spec)
        loader.exec_module(module)
        return _agent_class(module, self.class_name)

    def cause(self, error: BaseException) -> str:
        """What went wrong, and the last line of the user's own that led there."""
        places = [(frame.f_code.co_filename, n) for frame, n in walk_tb(error.__traceback__)]
        text = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, AgentError | InputError):
            text = str(error).removeprefix(f"{self.path}: ")  # the other end names the file
        elif isinstance(error, SystemExit):
            text = f"exited with code {error.code or 0}"
        elif isinstance(error, SyntaxError):
            text = f"{type(error).__name__}: {error.msg}"
            places.append((error.filename or "", error.lineno or 1))
        own = [f" ({Path(file).name}, line {n})" for file, n in places if self._owns(file)]
        return one_line(" ".join((text[:LONGEST_CAUSE] + "".join(own[-1:])).split()))

    def _forget(self) -> None:
        """Drop the user's modules, and with them whatever an episode left in their variables."""
        for name in sys.modules.keys() - self._kept:
            about = getattr(sys.modules[name], "__dict__", {})  # without waking a lazy module
            if any(map(self._owns, [about.get("__file__") or "", *about.get("__path__", ())])):
                del sys.modules[name]
            else:
                self._kept.add(name)
        sys.path[:] = self._search_path
        os.chdir(self.path.parent)
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__

    def _owns(self, file: str) -> bool:
        return file == str(self._base) or _is_users(file, self.path.parent)


@cache
def _is_users(file: str, folder: Path) -> bool:
    within = Path(file).resolve().is_relative_to
    return Path(file).is_absolute() and within(folder) and not any(map(within, _LIBRARIES))


def _agent_class(module: ModuleType, name: str) -> Any:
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
    raise AgentError(f"it has no class {missing}" + f"; it has {', '.join(own)}" * bool(own))


def _letter(action: object) -> str:
    if not (isinstance(action, str) and action in LETTERS):
        raise AgentError(f"returned {reprlib.repr(action)}, which is not an Action")
    return Action(action).value


def _leave_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    kill_with_children(os.getpid())


def main(path: str, class_name: str, log: str) -> None:
    requests, replies, lifeline = os.fdopen(os.dup(0), "rb"), os.dup(1), os.dup(2)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # which a bare `except:` cannot swallow

    # Whatever the agent reads or prints, even from C, now misses the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    printed = os.open(log or os.devnull, os.O_WRONLY | os.O_APPEND)
    stream: Any
    for stream in (sys.stdout, sys.stderr):
        os.dup2(printed, stream.fileno())
        stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=bool(log))
    Thread(target=_leave_with_parent, args=(lifeline,), daemon=True).start()

    # Each file is compiled once, and nothing is left in the user's folder.
    SourceFileLoader.get_code = cache(SourceFileLoader.get_code)  # type: ignore[method-assign]
    sys.dont_write_bytecode, sys.argv = True, [path]
    program = Program(Path(path), class_name)
    while True:
        request, reply = pickle.load(requests), "loaded"
        try:
            if request is None:
                program.check()
            else:
                opening, percept = request
                if opening:
                    agent = program.new_agent(*opening)
                reply = _letter(agent.act(Percept(*percept)))
        except BaseException as error:
            reply = FAILED + program.cause(error)
        os.write(replies, f"{reply}\n".encode(errors="replace"))


if __name__ == "__main__":
    main(*sys.argv[1:])
