"""Work that is done in threads, so that the window does not wait for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from threading import Thread
from typing import Any, Generic, NamedTuple, TypeVar

from kb import LogicError
from wumpus.errors import InputError

T = TypeVar("T")
Runner = Callable[[Callable[[], Any]], Future[Any]]

REMEMBERED = 64  # answers to one kind of question


class Refused(NamedTuple):
    """Stands for an answer that could not be given."""

    cause: str


def at_once(work: Callable[[], T]) -> Future[T]:
    """The runner for an export, which has nothing to do but wait."""
    future = Future[T]()
    _fulfil(future, work)
    return future


def in_threads(wake: Callable[[], object]) -> Runner:
    """The runner for a window. Its threads are daemons, so that closing never waits for one."""

    def run(work: Callable[[], T]) -> Future[T]:
        future = Future[T]()
        future.add_done_callback(lambda _: wake())
        Thread(target=_fulfil, args=(future, work), daemon=True).start()
        return future

    return run


def _fulfil(future: Future[T], work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)


def result(future: Future[T]) -> T | Refused:
    try:
        return future.result()
    except (InputError, LogicError) as error:
        return Refused(str(error))


class Answers(Generic[T]):
    """A cache of answers that are worked out one at a time. `get` gives None until one is ready."""

    def __init__(self, run: Runner) -> None:
        self._run = run
        self._answers: dict[Hashable, Future[T]] = {}
        self._latest: Future[T] | None = None

    def get(self, key: Hashable, work: Callable[[], T]) -> T | Refused | None:
        future = self._answers.pop(key, None)
        if future is None:
            if self._latest and not self._latest.done():
                return None
            future = self._latest = self._run(work)
        self._answers[key] = future
        if len(self._answers) > REMEMBERED:
            del self._answers[next(iter(self._answers))]
        return result(future) if future.done() else None
