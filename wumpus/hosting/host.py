"""The process that runs a user's file. It is told rules and percepts, and nothing else."""

import ctypes
import json
import os
import pickle
import reprlib
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from threading import Thread, current_thread, main_thread
from typing import Any

from wumpus.errors import AgentError
from wumpus.hosting.process import FAILED, IMPORTED, READ, SLEEPS, TAKES_TRIES, USED, WRITTEN
from wumpus.hosting.program import Program, is_library
from wumpus.hosting.watchdog import kill_processes, process_tree
from wumpus.hosting.wsu import WsuAgent
from wumpus.world.actions import WAIT, Action, Agent, Percept

LETTERS = frozenset([*Action, WAIT])
PR_SET_CHILD_SUBREAPER = 36  # from Linux's prctl.h


class Host:
    """Answers the requests of an `AgentProcess`, which come on stdin, with lines on stdout."""

    def __init__(self, program: Program, log: str) -> None:
        self._program, self._keeps_log = program, bool(log)
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
        # Without O_BINARY, Windows would add a second \r to each line end.
        binary = getattr(os, "O_BINARY", 0)
        self._log = os.open(log or os.devnull, os.O_WRONLY | os.O_APPEND | binary)
        self._no_input = os.open(os.devnull, os.O_RDONLY)
        self._unplayed_seed: int | None = None  # of a run of the file that no episode has used
        self._reported: set[tuple[str, str]] = set()
        self._agent: Agent

    def serve(self) -> None:
        sys.addaudithook(self._report_use)
        time.sleep = self._sleep  # type: ignore[assignment]
        while True:
            request = pickle.load(self._requests)
            try:
                reply = self._answer(request)
            except BaseException as error:
                reply = FAILED + self._program.cause(error)
            if self._keeps_log:
                with suppress(Exception):  # the agent may have put anything in its place
                    sys.stdout.flush()
            self._send(reply)

    def _answer(self, request: tuple[Any, ...]) -> str:
        match request:
            case "act", percept:
                return _letter(self._agent.act(Percept(*percept)))
            case "begin", percept, rules, seed:
                unplayed, self._unplayed_seed = self._unplayed_seed, None
                if seed != unplayed:
                    self._load(seed)
                self._agent = self._program.new_agent(rules)
                return self._answer(("act", percept))
            case "again", percept, score if isinstance(self._agent, WsuAgent):
                self._agent.try_again(score)
                return self._answer(("act", percept))
            case "finish", score if isinstance(self._agent, WsuAgent):
                self._agent.finish(score)
            case "load", seed:
                self._load(seed)
                self._unplayed_seed = seed
                if self._program.is_wsu:
                    return TAKES_TRIES
        return "ready"

    def _load(self, seed: int) -> None:
        self._open_streams()
        self._program.load(seed)

    def _open_streams(self) -> None:
        """Give the agent new standard streams, since it may have wrapped or closed the last ones.

        They lead to the log, so that nothing that it reads or prints, even from C, meets the pipes.
        """
        # The old streams go first: one that the agent made may close its descriptor as it goes.
        sys.stdout = sys.stderr = None
        os.dup2(self._no_input, 0)
        for descriptor, name in (1, "stdout"), (2, "stderr"):
            os.dup2(self._log, descriptor)
            buffering = 1 if self._keeps_log else -1  # a line at a time, or a block
            stream = os.fdopen(descriptor, "w", buffering, "utf-8", "replace", closefd=False)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def _report_use(self, event: str, arguments: tuple[Any, ...]) -> None:
        """An audit hook that reports each file and library that the agent looks for.

        A stored grade holds only while these stay as they were, be they present or missing.
        """
        if event == "open" and not isinstance(arguments[0], int):
            path, _, flags = arguments
            kind = WRITTEN if flags & (os.O_WRONLY | os.O_RDWR) else READ
            use = kind, os.path.abspath(os.fsdecode(path))  # noqa: PTH100 (pathlib is slower)
        elif event == "import":
            use = IMPORTED, arguments[0].partition(".")[0]
        else:
            return
        if use not in self._reported:
            self._reported.add(use)
            if not _is_always_there(*use):
                self._send(USED + json.dumps(use))

    def _sleep(self, seconds: float, sleep: Callable[[float], None] = time.sleep) -> None:
        """Stands in for `time.sleep`, to put the seconds on the agent's clock."""
        if seconds > 0 and current_thread() is main_thread():
            self._send(f"{SLEEPS}{float(seconds)}")
        sleep(seconds)

    def _send(self, line: str) -> None:
        os.write(self._replies, f"{line}\n".encode(errors="replace"))


def _is_always_there(kind: str, name: str) -> bool:
    if kind == IMPORTED:
        return name in sys.stdlib_module_names or name in ("wumpus", "kb")
    system = name.startswith(("/dev/", "/proc/", "/sys/"))
    return system or "__pycache__" in name or is_library(Path(name))


def _letter(action: object) -> str:
    if not (isinstance(action, str) and action in LETTERS):
        raise AgentError(f"returned {reprlib.repr(action)}, which is not an Action")
    return Action(action).value


def _end_with_parent(pipe: int) -> None:
    """Nothing is written to the pipe, so the read returns only when the parent has ended."""
    os.read(pipe, 1)
    _end()


def _end() -> None:
    """Kill all that the agent has started, and then this process."""
    kill_processes(reversed(process_tree(os.getpid())), group=os.getpid())


def main(path: str, class_name: str, log: str, shared: str) -> None:
    if sys.platform == "linux":
        # A process whose parent ends now becomes this one's child, and so can be found and killed.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    Thread(target=_end_with_parent, args=(os.dup(2),), daemon=True).start()

    # Each file is compiled once, and nothing is left in the user's folder.
    SourceFileLoader.get_code = cache(SourceFileLoader.get_code)  # type: ignore[method-assign]
    sys.dont_write_bytecode, sys.argv = True, [path]
    try:
        Host(Program(Path(path), class_name, bool(shared)), log).serve()
    finally:  # the parent has ended, and with it the requests
        _end()


if __name__ == "__main__":
    main(*sys.argv[1:])
