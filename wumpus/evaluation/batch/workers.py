"""Where jobs are played: in processes of this machine, or on a Dask cluster."""

import logging
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from multiprocessing import get_context
from threading import Event, Thread
from typing import Any, NamedTuple, TypeVar

from wumpus.errors import InputError
from wumpus.extras import how_to_install
from wumpus.hosting.process import kill_all

T = TypeVar("T")

MOST_JOBS = 61  # all that Windows can wait for
HOW_TO_GO_ON = "with --out, the same command goes on from here"

_busy = Event()  # set in a worker while it runs a job


class Workers(NamedTuple):
    """A way to submit a job, and how many run at once."""

    submit: Callable[..., Future[Any]]
    jobs: int


def finished(futures: Iterable[Future[T]]) -> set[Future[T]]:
    """The jobs that end within a moment. Without a timeout, Windows would not notice Ctrl-C."""
    return wait(futures, 0.2, FIRST_COMPLETED).done


def all_cores() -> int:
    """How many workers this machine can keep busy."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    """A pool of processes. They end at once with the block, or when this process is killed."""
    context = get_context("spawn")
    # A worker learns that it should end when this pipe is closed.
    their_end, our_end = context.Pipe(duplex=False)
    with (
        ProcessPoolExecutor(jobs, context, _start_worker, (their_end,)) as pool,
        their_end,
        our_end,
    ):
        # A Ctrl-C while the workers start would make each print a traceback, so it is ignored.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        for _ in range(jobs):
            pool.submit(int)
        signal.signal(signal.SIGINT, handler)
        try:
            yield Workers(lambda *task: pool.submit(_work, *task), jobs)
        except BrokenExecutor:
            raise InputError(
                f"a worker was killed, perhaps for want of memory; {HOW_TO_GO_ON}"
            ) from None


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The workers of a Dask cluster."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError, get_address_host_port
    except ImportError:
        raise InputError(how_to_install("cluster")) from None
    try:
        get_address_host_port(address, strict=False)  # a Client hangs on what it cannot parse
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler at {address}: {error}") from None
    logging.disable()  # Dask would print the tracebacks of a lost connection
    try:
        with client:
            threads = sum(client.nthreads().values())
            yield Workers(client.get_executor(pure=False).submit, max(threads, 1))
    except (CancelledError, ClosedClientError, CommClosedError, KilledWorker):
        raise InputError(f"lost the cluster at {address}; {HOW_TO_GO_ON}") from None
    finally:
        logging.disable(logging.NOTSET)


def _start_worker(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_when_closed, args=(pipe,), daemon=True).start()


def _end_when_closed(pipe: Any) -> None:
    try:
        pipe.poll(None)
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
