"""A user's agent, as the simulator sees it: a process that is sent percepts and answers in letters.

`host.py` is the other end. It is a plain subprocess because `multiprocessing` would hand it the
command line, which may hold the seed.
"""

import os
import pickle
import signal
import sys
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Event, Thread
from time import monotonic

from wumpus.errors import InputError
from wumpus.hosting.errors import AgentError, AgentTimeout
from wumpus.outputs import write_whole
from wumpus.world.actions import Action, Percept
from wumpus.world.rules import Rules

START_UP = 5  # seconds on top of the time limit, for Python and libraries to load the first time
LONGEST_REPLY = 4096
FAILED = "!"  # starts a reply that is the cause of a failure

_running: set[int] = set()  # process ids


class OutsideAgent:
    """One episode. Its clock runs only while it thinks, so a viewer may pause."""

    def __init__(self, host: "Host", rules: Rules, seed: int) -> None:
        self._host, self._seconds_left = host, host.time_limit
        self._opening: tuple[Rules, int] | None = rules, seed

    def act(self, percept: Percept) -> Action:
        opening, self._opening = self._opening, None
        asked = monotonic()
        letter = self._host.ask((opening, tuple(percept)), self._seconds_left)
        self._seconds_left -= monotonic() - asked
        return Action(letter)


class Host:
    """The process that runs one file. It plays one episode at a time: that of the latest agent."""

    def __init__(self, path: str, class_name: str, time_limit: float, log: str | None) -> None:
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise InputError(f"cannot load {path}: there is no such file")
        if log:
            write_whole(log, "")
        self.path, self.time_limit = path, time_limit
        self._arguments = [os.path.realpath(path), class_name, os.path.realpath(log) if log else ""]
        self._process: Popen[bytes] | None = None
        self._deadline = inf
        self._cleanup = ExitStack()

    def new_agent(self, rules: Rules, seed: int) -> OutsideAgent:
        if not self._process:
            with suppress(InputError):  # it did load once, so this fails the episode alone
                self.start()
        return OutsideAgent(self, rules, seed)

    def start(self) -> None:
        # The process reads its stderr, to learn at once if this one is killed.
        lifeline, held = os.pipe()
        self._cleanup.callback(os.close, held)
        self._process = process = Popen(
            [sys.executable, "-P", "-m", "wumpus.hosting.host", *self._arguments],
            stdin=PIPE,
            stdout=PIPE,
            stderr=lifeline,
            cwd=Path(self._arguments[0]).parent,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # so that sets of strings keep their order
            start_new_session=True,
        )
        os.close(lifeline)
        self._cleanup.enter_context(process)
        self._cleanup.callback(kill_with_children, process.pid)
        _running.add(process.pid)
        self._cleanup.callback(_running.discard, process.pid)
        closed = Event()
        watchdog = Thread(target=self._watch, args=(process.pid, closed), daemon=True)
        watchdog.start()
        self._cleanup.callback(watchdog.join)
        self._cleanup.callback(closed.set)
        try:
            self.ask(None, self.time_limit + START_UP)
        except AgentError as error:
            self.close()
            raise InputError(f"cannot load {self.path}: {error}") from None

    def ask(self, request: object, seconds: float) -> str:
        process, reply = self._process, b""
        if not (process and process.stdin and process.stdout):
            raise AgentError("its file no longer loads")
        self._deadline = deadline = monotonic() + seconds
        with suppress(OSError):
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            reply = process.stdout.readline(LONGEST_REPLY)
        self._deadline = inf
        if monotonic() > deadline:
            self.close()
            raise AgentTimeout(f"passed the time limit of {self.time_limit:g} s")
        if not reply:
            self.close()
            raise AgentError(f"exited with code {process.returncode}")
        text = reply.decode(errors="replace").rstrip("\n")
        if text.startswith(FAILED):
            raise AgentError(text.removeprefix(FAILED))
        return text

    def close(self) -> None:
        self._process, self._deadline = None, inf
        with suppress(OSError):  # a request that the process did not live to read
            self._cleanup.close()

    def _watch(self, pid: int, closed: Event) -> None:
        """Windows cannot read a pipe with a timeout, but the read ends when the writer does."""
        while not closed.wait(0.02):
            if monotonic() > self._deadline:
                kill_with_children(pid)


def kill_all() -> None:
    """End every user's agent that this process has started, whichever thread is waiting for it."""
    for pid in list(_running):
        kill_with_children(pid)


def kill_with_children(pid: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)
