"""Where jobs are played: in processes of this machine, or on a Dask cluster."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from threading import Event, Thread
from typing import Any, NamedTuple

from wumpus.errors import InputError
from wumpus.extras import how_to_install
from wumpus.hosting.process import kill_all

MOST_JOBS = 61  # all that Windows can wait for

_busy = Event()  # in a worker


class Workers(NamedTuple):
    submit: Callable[..., Future[Any]]
    jobs: int


def all_cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    """They end with the block, however long their job, and with this process if it is killed."""
    context = get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with ProcessPoolExecutor(jobs, context, _start_worker, (lifeline,)) as pool, lifeline, held:
        # Workers inherit this deafness, or a Ctrl-C while they start would print tracebacks.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        for _ in range(jobs):
            pool.submit(int)
        signal.signal(signal.SIGINT, handler)
        try:
            yield Workers(lambda *task: pool.submit(_work, *task), jobs)
        except BrokenExecutor:
            raise InputError(
                "a worker process was killed, perhaps for want of memory; "
                "with --out, the same command goes on from here"
            ) from None


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise InputError(how_to_install("cluster")) from None
    try:
        get_address_host_port(address, strict=False)  # a Client hangs on what it cannot parse
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        yield Workers(client.get_executor(pure=False).submit, max(threads, 1))


def _start_worker(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_when_cut, args=(lifeline,), daemon=True).start()


def _leave_when_cut(lifeline: Any) -> None:
    try:
        lifeline.poll(None)
    finally:
        _busy.wait(0.3)  # to leave halfway through sending a result would hang the pool
        kill_all()
        os._exit(1)


def _work(task: Callable[..., Any], *arguments: Any) -> Any:
    _busy.set()
    try:
        return task(*arguments)
    finally:
        _busy.clear()
