"""The CLIPS engine with a strategy loaded. It runs within limits and prints nothing."""

import re
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from random import Random

from wumpus.errors import InputError
from wumpus.extras import how_to_install
from wumpus.files import ASSETS, read_text
from wumpus.hosting.clips.source import constructs

try:
    import clips
except ImportError:
    older = "CLIPS is built for Python up to 3.14: give uv `--python 3.14` if yours is newer"
    raise InputError(f"{how_to_install('clips')}. {older}") from None

INTERFACE = ASSETS / "clips" / "interface.clp"

# For one decision.
MAX_FIRINGS = 10_000
MAX_TICKS = 100_000  # rounds of loops and calls of functions
MAX_DEPTH = 200  # calls within calls, which use the stack of the process
MAX_NOTED = 60  # firings
MAX_PRINTED = 500  # characters kept from one firing

_CALL = re.compile(r"(?:DFN|MTH|HND) (?:>>|<<) .* ED:(\d+)")
_ERROR = re.compile(r"\[[A-Z]+\d+\] ([^\[]*)")
_UNKNOWN_TEMPLATE = "; if it is a slot, its fact is misspelt or the module lacks (import MAIN ?ALL)"


class Engine:
    """A CLIPS environment that holds the interface and one strategy."""

    def __init__(self, source: str) -> None:
        self._console = console = _Console()
        self._clips = clips.Environment()
        with self.guarded():
            self._clips.add_router(console)
            self._clips.define_function(console.tick, "program-tick")
            self._clips.define_function(console.refuse_exit, "program-exit")
            self._clips.define_function(console.finish, "program-halt")
            for construct in constructs(read_text(INTERFACE), guarded=False):
                self._clips.build(construct.text)
            own = " ".join(function.name for function in self._clips.functions())
            self._clips.eval(  # the trace of a call tells how deep it is
                "(progn (watch deffunctions) (watch methods) (watch message-handlers)"
                f" (unwatch deffunctions {own}))"
            )
            for line, title, text in constructs(source):
                if title != "defmodule MAIN":  # the interface has it, and CLIPS allows only one
                    self._build(text, f"line {line}: in {title}")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Use the engine only in here. The limits hold for the whole block."""
        self._console.start()
        with _interrupt_deferred(self._console):
            try:
                yield
            except clips.CLIPSError:
                self._console.check("CLIPS stopped")
                raise InputError("CLIPS stopped, and gave no reason") from None
            self._console.check("while matching facts")

    def reset(self, seed: int) -> None:
        self.call("seed", Random(seed).getrandbits(31))  # in C, close seeds start alike
        self._clips.reset()

    def call(self, function: str, *arguments: int | str) -> str:
        """Call a function of the interface. Strings become symbols."""
        values = [clips.Symbol(value) if isinstance(value, str) else value for value in arguments]
        return str(self._clips.call(function, *values))

    def run(self) -> list[str]:
        """Fire rules until none is left. Each note is a module that had the focus, and its work."""
        engine, console = self._clips, self._console
        console.check("while matching facts")
        fired: list[tuple[str, str]] = []
        while not console.finished and (module := self.call("get-focus")) != "FALSE":
            if (activation := next(engine.activations(), None)) is None:
                self.call("pop-focus")
                continue
            rule = activation.name
            if len(fired) == MAX_FIRINGS:
                rules = ", ".join(sorted({work.split()[0] for _, work in fired[-20:]}))
                raise InputError(
                    f"no decision is final after {MAX_FIRINGS:,} rule firings; "
                    f"these keep firing: {rules}"
                )
            engine.run(1)
            console.check(f"in the rule {rule}")
            fired.append((module, rule + console.take_printed()))
        self.call("clear-focus-stack")  # a halt leaves modules on it
        self.call("set-current-module", "MAIN")
        notes = [
            f"focus {module}: {', '.join(work for _, work in turn)}"
            for module, turn in groupby(fired[:MAX_NOTED], key=lambda firing: firing[0])
        ]
        if len(fired) > MAX_NOTED:
            notes.append(f"and {len(fired) - MAX_NOTED:,} more rules")
        return notes

    def neglected(self) -> list[str]:
        """The modules with a rule that is ready to fire. After `run`, they lacked the focus."""
        names = []
        for module in self._clips.modules():
            self.call("set-current-module", module.name)
            if next(self._clips.activations(), None) is not None:
                names.append(module.name)
        self.call("set-current-module", "MAIN")
        return names

    def _build(self, construct: str, place: str) -> None:
        try:
            self._clips.build(construct)
        except clips.CLIPSError:
            self._console.check(place)
            raise InputError(f"{place}: this is not a construct, such as a defrule") from None
        self._console.check(place)


class _Console(clips.Router):  # type: ignore[misc]
    """Stands in for the terminal: it keeps what CLIPS writes, and has nothing to be read."""

    def __init__(self) -> None:
        super().__init__("console", priority=50)
        self.start()

    def start(self) -> None:
        self.line = self.printed = self.errors = self.fault = ""
        self.ticks = self.depth = 0
        self.interrupted = self.finished = False

    def query(self, name: str) -> bool:
        return name in ("stdin", "stdout", "stdwrn", "stderr")

    def read(self, name: str) -> int:
        return -1  # the end of the file

    def write(self, name: str, message: str) -> None:
        if name == "stderr":
            self.errors = (self.errors + message)[:10_000]
        elif name == "stdout":
            *lines, self.line = (self.line[:MAX_PRINTED] + message).split("\n")
            for line in lines:
                if call := _CALL.search(line):
                    self.depth, line = int(call[1]), line[: call.start()]
                elif line:
                    line += " "
                self.printed = (self.printed + line)[:MAX_PRINTED]

    def take_printed(self) -> str:
        printed, self.printed, self.line = (self.printed + self.line).strip(), "", ""
        return f' "{printed}"' if printed else ""

    def tick(self) -> bool:
        self.ticks += 1
        if self.fault:
            self._halt(self.fault)
        if self.depth > MAX_DEPTH:
            self._halt(f"functions call each other more than {MAX_DEPTH} deep")
        if self.ticks > MAX_TICKS:
            self._halt(f"loops and functions are still going after {MAX_TICKS:,} rounds")
        return False  # what an empty function returns

    def interrupt(self, *signal_and_frame: object) -> None:
        self.interrupted, self.fault = True, "interrupted"

    def finish(self) -> None:
        self.finished = True

    def refuse_exit(self, *code: object) -> None:
        self._halt("a strategy cannot (exit); to leave the cave, decide to go-home")

    def check(self, place: str) -> None:
        """Raise the fault or the CLIPS error that has come up, if any."""
        if self.fault:
            raise InputError(f"{place}: {self.fault}")
        if error := _ERROR.search(self.errors):
            cause, _, echo = error[1].partition("ERROR:")
            near = f" (near `{' '.join(echo.split()[-5:])}`)" if echo else ""
            hint = _UNKNOWN_TEMPLATE if cause.startswith("Missing function") else ""
            raise InputError(f"{place}: {' '.join(cause.split())}{near}{hint}")

    def _halt(self, fault: str) -> None:
        self.fault = fault
        raise InputError(fault)  # clipspy turns this into an error that halts the rule


@contextmanager
def _interrupt_deferred(console: _Console) -> Iterator[None]:
    """A Ctrl-C raised in a call from CLIPS to Python would be lost, so it halts CLIPS first."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, console.interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if console.interrupted:
            signal.raise_signal(signal.SIGINT)
