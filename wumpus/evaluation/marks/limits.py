"""Marks hand-ins in processes that are held to limits, so that none can hold up the class."""

import os
from collections import deque
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack

from wumpus.evaluation.batch.workers import all_cores, finished, local_workers
from wumpus.evaluation.handins.handin import HandIn
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.hosting.watchdog import Watchdog

TIME_LIMIT = 120  # seconds for one hand-in, counted as an agent's are

Task = Callable[[], Feedback]  # it is sent to another process


def mark_within_limits(
    tasks: Mapping[HandIn, Task],
) -> Generator[tuple[HandIn, Feedback | str], None, None]:
    """Each hand-in as it is done, with its feedback or else the limit that marking it passed."""
    waiting = deque(tasks)
    running: dict[Future[Feedback], tuple[HandIn, _Worker]] = {}
    with ExitStack() as stack:
        idle = [_Worker(stack) for _ in range(min(all_cores(), len(tasks)))]
        while waiting or running:
            while waiting and idle:
                hand_in, worker = waiting.popleft(), idle.pop()
                running[worker.start(tasks[hand_in])] = hand_in, worker
            for future in finished(running):
                hand_in, worker = running.pop(future)
                if failure := worker.stop_clock():
                    yield hand_in, failure
                    idle.append(_Worker(stack))
                else:
                    yield hand_in, future.result()
                    idle.append(worker)


class _Worker:
    """One process. It is killed from outside, since nothing inside can interrupt the solver."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._submit = stack.enter_context(local_workers(1)).submit
        self._pid = self._submit(os.getpid)

    def start(self, task: Task) -> Future[Feedback]:
        self._watchdog = Watchdog(self._pid.result())
        self._stack.callback(self._watchdog.stop)
        self._watchdog.find_processes()
        self._watchdog.start_clock(TIME_LIMIT)
        self._watchdog.request = task
        return self._submit(task)

    def stop_clock(self) -> str | None:
        """The limit that the task passed, if it did. The process has then been killed."""
        self._watchdog.stop()
        return str(self._watchdog.failure) if self._watchdog.failure else None
