"""Starts, questions and ends the process in which a user's file runs.

`host.py` is the other end. It is a plain subprocess because `multiprocessing` would hand it the
command line, which may hold the seed.
"""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from io import BufferedReader
from typing import NamedTuple, Self
from weakref import WeakSet

from wumpus.errors import AgentError, InputError
from wumpus.hosting import protocol
from wumpus.hosting.errors import AgentTimeout, CannotStart
from wumpus.hosting.listener import Listener
from wumpus.hosting.transcript import Debugging, Event, Transcript, text_of
from wumpus.hosting.watchdog import Watchdog
from wumpus.outputs import write_whole

LOADING_TIME = 5  # seconds on top of the time limit, for libraries to load the first time
LONGEST_REPLY = 2**16
STACK_TIME = 2  # seconds for an agent that has timed out to say which line it is on

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that sets of strings keep their order
    # Otherwise numpy has a thread for each core, and the agent is charged for them all.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}

_open_processes: WeakSet["AgentProcess"] = WeakSet()


class _Running(NamedTuple):
    process: subprocess.Popen[bytes]
    watchdog: Watchdog


class AgentProcess:
    """The process that runs one file. It plays one episode at a time: that of the latest agent."""

    def __init__(
        self,
        path: str,
        class_name: str,
        time_limit: float,
        debugging: Debugging | None = None,
        shared: bool = False,
        tries: int = 1,
    ) -> None:
        """`shared` says that other people's files lie beside this one, as in a class's folder."""
        self.path, self.time_limit, self._debugging = path, time_limit, debugging
        self._listener: Listener | None = None  # of the latest process, if it is debugged
        self._closed = threading.Event()
        self.tries, self.takes_tries = tries, False
        self.used: set[tuple[str, str]] = set()  # the files and libraries, each with its kind
        mode = ""
        if debugging:
            mode = protocol.INTERACTIVE if debugging.terminal else protocol.DEBUGGED
        self._arguments = [os.path.realpath(path), class_name, mode, "shared" if shared else ""]
        self._running: _Running | None = None
        self._cleanup = ExitStack()
        self._loaded_seed, self._episodes = 0, 0  # in the running process
        self._own_failures: set[str] = set()  # those that happened again in a new process
        self._cancelled = False

    def __enter__(self) -> Self:
        """Start the process, or raise an InputError if the file does not load."""
        if not os.path.isfile(self.path):
            raise InputError(f"cannot load {self.path}: there is no such file")
        if self._debugging and self._debugging.log:
            write_whole(self._debugging.log, "")
        _open_processes.add(self)
        try:
            self._start(self._debugging.seed if self._debugging else 0)
        except AgentError as error:
            details = text_of(self.take_transcript(), Event.PRINT, Event.TRACEBACK)
            raise InputError("\n".join([f"cannot load {self.path}: {error}", *details])) from None
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check(self) -> None:
        """Raise an InputError if the file does not load."""
        with self:
            pass

    def begin_episode(self, seed: int) -> None:
        """Start the agent's clock, in a new process if the last one has ended."""
        self._cancelled = False
        if self._debugging and (self._episodes or self._loaded_seed != seed):
            self.close()  # so that a failure is never played again, and printed twice
        if not self._running:
            self._start(seed)
        self._episodes += 1
        self.start_clock()

    def start_clock(self) -> None:
        """Give the agent its whole time limit."""
        if self._running:
            self._running.watchdog.start_clock(self.time_limit)

    def ask(self, request: object) -> str:
        """Send a request and wait for the reply. A failure is an AgentError."""
        if not self._running:
            raise AgentError("its process has ended")
        process, watchdog = self._running
        watchdog.request = object()  # equal to no earlier one
        reply = self._exchange(process, watchdog, request)
        watchdog.request = None
        if watchdog.failure or not reply:
            self.close()
            raise watchdog.failure or AgentError(f"exited with code {process.returncode}")
        if reply.startswith(protocol.FAILED):
            raise AgentError(reply.removeprefix(protocol.FAILED))
        return reply

    def take_transcript(self) -> Transcript:
        """What the agent has done since the last call. It is empty unless it is being debugged."""
        return self._listener.take() if self._listener else ()

    def is_own_failure(self, error: AgentError, seed: int) -> bool:
        """False if the cause may be something that an earlier run of the file left behind."""
        first_episode = self._episodes <= 1
        if self._cancelled or (first_episode and self._loaded_seed == seed):
            return True
        if isinstance(error, AgentTimeout):
            return first_episode
        return self._running is not None and _kind_and_line(error) in self._own_failures

    def note_own_failure(self, error: AgentError) -> None:
        """Remember a failure that happened in a new process too, so as not to test it again."""
        self._own_failures.add(_kind_and_line(error))

    def cancel(self) -> None:
        """End the episode at once. Another thread may be waiting for the agent's reply."""
        self._cancelled = True
        if running := self._running:
            running.watchdog.kill()

    def close(self) -> None:
        self._running = None
        self._closed.set()
        with suppress(OSError):  # a request that the process did not live to read
            self._cleanup.close()

    def _start(self, seed: int) -> None:
        """Loading that is too slow gets a second try, since a cold disk may have been the cause."""
        try:
            self._load(seed)
        except AgentTimeout:
            self._load(seed)

    def _load(self, seed: int) -> None:
        self._loaded_seed, self._episodes = seed, 0
        try:
            watchdog = self._launch()
            self.ask(("start",))  # no clock runs yet: nothing of the user's has been run
        except (AgentError, OSError) as error:
            self.close()
            if self._cancelled:
                raise AgentError("it was stopped") from None
            raise CannotStart(f"cannot start a process for {self.path}: {error}") from None
        watchdog.find_processes()
        watchdog.start_clock(self.time_limit + LOADING_TIME)
        try:
            self.takes_tries = self.ask(("load", seed)) == protocol.TAKES_TRIES
        except AgentError:
            self.close()
            raise

    def _launch(self) -> Watchdog:
        # The process reads its stderr, to learn at once if this one is killed.
        its_end, our_end = os.pipe()
        self._cleanup.callback(os.close, our_end)
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "wumpus.hosting.host", *self._arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=its_end,
                env=os.environ | _ENVIRONMENT,
                # Ctrl-C must not reach it: that would look like a failure of the agent.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        finally:
            os.close(its_end)
        self._cleanup.enter_context(process)
        if self._debugging:
            self._listener, self._closed = Listener(self._debugging), threading.Event()
            watchdog = Watchdog(process.pid, lambda: self._ask_for_stack(process, our_end))
        else:
            watchdog = Watchdog(process.pid)
        self._cleanup.callback(watchdog.kill)
        self._cleanup.callback(watchdog.stop)
        self._running = _Running(process, watchdog)
        return watchdog

    def _ask_for_stack(self, process: subprocess.Popen[bytes], pipe: int) -> None:
        """Ask which line the agent is on, and wait until the answer has ended the episode."""
        with suppress(OSError):
            os.write(pipe, b"?")  # a thread in the process answers this
            if sys.platform != "win32":
                # No thread runs during a long call such as 10**10**10, but a signal is handled.
                process.send_signal(signal.SIGUSR1)
        self._closed.wait(STACK_TIME)

    def _exchange(
        self, process: subprocess.Popen[bytes], watchdog: Watchdog, request: object
    ) -> str:
        """The reply, or an empty string if the process ended. The watchdog ends one that hangs."""
        listener = self._listener
        with suppress(OSError):
            _send(process, request)
            while line := self._read_line(process).decode(errors="replace"):
                if line.startswith(protocol.SLEEPS):
                    watchdog.note_sleep(float(line.removeprefix(protocol.SLEEPS)))
                elif line.startswith(protocol.USED):
                    kind, name = json.loads(line.removeprefix(protocol.USED))
                    self.used.add((kind, name))
                elif listener and line.startswith(protocol.ENTRY):
                    listener.add(line.removeprefix(protocol.ENTRY))
                elif listener and line.startswith(protocol.REFUND):
                    watchdog.refund(float(line.removeprefix(protocol.REFUND)))
                elif listener and line.startswith(protocol.STACK):
                    listener.add(line.removeprefix(protocol.STACK))
                    break
                elif listener and line.startswith(protocol.WANTS_INPUT):
                    turn, watchdog.request = watchdog.request, None  # which stops the clock
                    _send(process, listener.typed_line())
                    watchdog.request = turn
                else:
                    return line.rstrip("\n")
        return ""

    def _read_line(self, process: subprocess.Popen[bytes]) -> bytes:
        assert isinstance(process.stdout, BufferedReader)
        if self._listener:
            return self._listener.read_line(process.stdout)
        return process.stdout.readline(LONGEST_REPLY)


def _send(process: subprocess.Popen[bytes], request: object) -> None:
    assert process.stdin
    process.stdin.write(pickle.dumps(request))
    process.stdin.flush()


def _kind_and_line(error: AgentError) -> str:
    """The cause without its details, which vary with the cave: `KeyError (mine.py, line 9)`."""
    return re.sub(r"[: ].*?( \([^(]*, line \d+\))?$", r"\1", str(error))


def kill_all() -> None:
    """End every user's agent that this process has started, whichever thread is waiting for it."""
    for process in list(_open_processes):
        process.cancel()
