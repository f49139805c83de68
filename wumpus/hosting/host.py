"""The process that runs a user's file. It is told rules and percepts, and nothing else."""

import ctypes
import io
import json
import os
import pickle
import reprlib
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from threading import Thread, current_thread, main_thread
from types import FrameType
from typing import TYPE_CHECKING, Any

from wumpus.errors import AgentError
from wumpus.hosting import protocol
from wumpus.hosting.program import Program, ended_in_debugger, is_library
from wumpus.hosting.tracebacks import is_own, stack_of, traceback_of
from wumpus.hosting.transcript import Entry, Event
from wumpus.hosting.uci import UciAgent
from wumpus.hosting.watchdog import kill_processes, process_tree
from wumpus.hosting.wsu import WsuAgent
from wumpus.world.actions import WAIT, Action, Agent, Percept
from wumpus.world.rules import Rules

if TYPE_CHECKING:
    from wumpus.hosting.reporter import Reporter

LETTERS = frozenset([*Action, WAIT])
PR_SET_CHILD_SUBREAPER = 36  # from Linux's prctl.h


class Host:
    """Answers the requests of an `AgentProcess`, which come on stdin, with lines on stdout."""

    mark = b""  # starts each line that it sends
    buffering = -1  # of what the agent prints: a block at a time

    def __init__(self, program: Program) -> None:
        self._program = program
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
        self._output = os.open(os.devnull, os.O_WRONLY)
        self._no_input = os.open(os.devnull, os.O_RDONLY)
        self._unplayed_seed: int | None = None  # of a run of the file that no episode has used
        self._reported: set[tuple[str, str]] = set()
        self._agent: Agent

    def serve(self) -> None:
        sys.addaudithook(self._report_use)
        time.sleep = self._sleep  # type: ignore[assignment]
        while True:
            self._send(self._reply(pickle.load(self._requests)))

    def _reply(self, request: tuple[Any, ...]) -> str:
        try:
            return self._answer(request)
        except BaseException as error:
            return protocol.FAILED + self._cause(error)

    def _cause(self, error: BaseException) -> str:
        return self._program.cause(error)

    def _answer(self, request: tuple[Any, ...]) -> str:
        match request:
            case "act", percept:
                return _letter(self._agent.act(Percept(*percept)))
            case "begin", percept, rules, seed:
                unplayed, self._unplayed_seed = self._unplayed_seed, None
                if seed != unplayed:
                    self._load(seed)
                self._make_agent(rules)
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
                    return protocol.TAKES_TRIES
        return "ready"

    def _make_agent(self, rules: Rules) -> None:
        self._agent = self._program.new_agent(rules)

    def _load(self, seed: int) -> None:
        self._open_streams()
        self._program.load(seed)

    def _open_streams(self) -> None:
        """Give the agent new standard streams, since it may have wrapped or closed the last ones.

        Nothing that it reads or prints, even from C, can be taken for a request or a reply.
        """
        # The old streams go first: one that the agent made may close its descriptor as it goes.
        sys.stdout = sys.stderr = None
        os.dup2(self._no_input, 0)
        for descriptor, name in (1, "stdout"), (2, "stderr"):
            os.dup2(self._output, descriptor)
            stream = os.fdopen(descriptor, "w", self.buffering, "utf-8", "replace", closefd=False)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def _report_use(self, event: str, arguments: tuple[Any, ...]) -> None:
        """An audit hook that reports each file and library that the agent looks for.

        A stored grade holds only while these stay as they were, be they present or missing.
        """
        if event == "open" and not isinstance(arguments[0], int):
            path, _, flags = arguments
            kind = protocol.WRITTEN if flags & (os.O_WRONLY | os.O_RDWR) else protocol.READ
            use = kind, os.path.abspath(os.fsdecode(path))  # noqa: PTH100 (pathlib is slower)
        elif event == "import":
            use = protocol.IMPORTED, arguments[0].partition(".")[0]
        else:
            return
        if use not in self._reported:
            self._reported.add(use)
            if not _is_always_there(*use):
                self._send(protocol.USED + json.dumps(use))

    def _sleep(self, seconds: float, sleep: Callable[[float], None] = time.sleep) -> None:
        """Stands in for `time.sleep`, to put the seconds on the agent's clock."""
        if seconds > 0 and current_thread() is main_thread():
            self._send(f"{protocol.SLEEPS}{float(seconds)}")
        sleep(seconds)

    def _send(self, line: str) -> None:
        os.write(self._replies, self.mark + f"{line}\n".encode(errors="replace"))


class DebuggedHost(Host):
    """A host that also sends what the agent prints, tells and asks, and where it fails."""

    mark = protocol.MARK
    buffering = 1  # a line at a time

    def __init__(self, program: Program, interactive: bool) -> None:
        super().__init__(program)
        self._interactive, self._output = interactive, self._replies
        self._student: object = None  # the agent, without any course's adapter
        self._reporter: Reporter | None = None
        if sys.platform != "win32":
            signal.signal(signal.SIGUSR1, lambda _, frame: self._send_stack(frame))

    def report_stack(self) -> None:
        """From another thread, say which line the agent is on."""
        self._send_stack(sys._current_frames().get(main_thread().ident or 0))

    def _reply(self, request: tuple[Any, ...]) -> str:
        reply = super()._reply(request)
        self._report_base()
        _flush()
        return reply

    def _cause(self, error: BaseException) -> str:
        self._report_base()
        text = traceback_of(error)
        if ended_in_debugger(error) and not self._interactive:
            text += "To stop at a breakpoint, add --debug."
        if text:
            self._send_entry(Entry(Event.TRACEBACK, text))
        return super()._cause(error)

    def _make_agent(self, rules: Rules) -> None:
        super()._make_agent(rules)
        agent = self._agent
        self._student = agent.student if isinstance(agent, UciAgent | WsuAgent) else agent

    def _report_base(self) -> None:
        """Our `kb` is left for the agent to import, or it would hide a `kb.py` of the user's."""
        imported = sys.modules.get("kb.knowledge_base")
        if not self._reporter and imported and not is_own(imported.__file__ or ""):
            from wumpus.hosting.reporter import Reporter

            self._reporter = Reporter(lambda: self._student, self._send_entry, self._send_refund)
        if self._reporter:
            self._reporter.end_turn()

    def _open_streams(self) -> None:
        super()._open_streams()
        if self._interactive:
            sys.stdin = Keyboard(self._typed_line)

    def _typed_line(self) -> str:
        _flush()
        self._send(protocol.WANTS_INPUT)
        return str(pickle.load(self._requests))

    def _send_entry(self, entry: Entry) -> None:
        _flush()
        self._send(protocol.ENTRY + json.dumps(entry))

    def _send_refund(self, seconds: float) -> None:
        self._send(f"{protocol.REFUND}{seconds}")

    def _send_stack(self, frame: FrameType | None) -> None:
        """Nothing is flushed here, since the agent may be in the middle of printing."""
        if frame:
            self._send(protocol.STACK + json.dumps(Entry(Event.TRACEBACK, stack_of(frame))))


class Keyboard(io.TextIOBase):
    """The agent's standard input under `--debug`. The simulator reads each line for it."""

    def __init__(self, typed_line: Callable[[], str]) -> None:
        self._typed_line = typed_line

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._typed_line()


def _flush() -> None:
    for stream in sys.stdout, sys.stderr:
        with suppress(Exception):  # the agent may have put anything in its place
            stream.flush()


def _is_always_there(kind: str, name: str) -> bool:
    if kind == protocol.IMPORTED:
        return name in sys.stdlib_module_names or name in ("wumpus", "kb")
    system = name.startswith(("/dev/", "/proc/", "/sys/"))
    return system or "__pycache__" in name or is_library(Path(name))


def _refuse_breakpoint(*_: object, **__: object) -> None:
    raise AgentError("it called breakpoint(); to stop there, add --debug to `wumpus run`")


def _letter(action: object) -> str:
    if not (isinstance(action, str) and action in LETTERS):
        raise AgentError(f"returned {reprlib.repr(action)}, which is not an Action")
    return Action(action).value


def _end_with_parent(pipe: int, host: Host) -> None:
    """Wait for the pipe to close. A byte in it asks which line the agent is on."""
    while os.read(pipe, 1):
        if isinstance(host, DebuggedHost):
            host.report_stack()
    _end()


def _end() -> None:
    """Kill all that the agent has started, and then this process."""
    kill_processes(reversed(process_tree(os.getpid())), group=os.getpid())


def main(path: str, class_name: str, mode: str, shared: str) -> None:
    if sys.platform == "linux":
        # A process whose parent ends now becomes this one's child, and so can be found and killed.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    # Each file is compiled once, and nothing is left in the user's folder.
    SourceFileLoader.get_code = cache(SourceFileLoader.get_code)  # type: ignore[method-assign]
    sys.dont_write_bytecode, sys.argv = True, [path]
    if mode != protocol.INTERACTIVE:
        sys.breakpointhook = _refuse_breakpoint
    try:
        program = Program(Path(path), class_name, bool(shared))
        host = DebuggedHost(program, mode == protocol.INTERACTIVE) if mode else Host(program)
        Thread(target=_end_with_parent, args=(os.dup(2), host), daemon=True).start()
        host.serve()
    finally:  # the parent has ended, and with it the requests
        _end()


if __name__ == "__main__":
    main(*sys.argv[1:])
