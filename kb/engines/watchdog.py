"""A time limit on a search that runs in the calling thread, where it would block Ctrl-C.

Only Windows needs it. There PySAT reads a budget of conflicts into half of a 64-bit number and
leaves the other half unset, so now and then a search that should be short has no limit at all.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock, Thread
from time import monotonic, sleep

NEEDED = sys.platform == "win32"
_SECONDS = 0.2

_deadlines: dict[Callable[[], None], float] = {}
_lock = Lock()  # so that no solver is interrupted once its `time_limit` has ended


@contextmanager
def time_limit(interrupt: Callable[[], None]) -> Iterator[None]:
    """Call a solver's `interrupt` if the block lasts more than a moment."""
    _start_watching()
    with _lock:
        _deadlines[interrupt] = monotonic() + _SECONDS
    try:
        yield
    finally:
        with _lock:
            del _deadlines[interrupt]


@cache
def _start_watching() -> None:
    """One thread serves every solver, since starting one takes longer than most searches."""
    Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    while True:
        sleep(_SECONDS)
        _interrupt_late_solvers()


def _interrupt_late_solvers() -> None:
    with _lock:
        for interrupt, deadline in _deadlines.items():
            if monotonic() > deadline:
                interrupt()
