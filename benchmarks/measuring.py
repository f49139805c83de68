"""What the benchmarks share: a clock, a cold start, a memory gauge and a table."""

import multiprocessing
import sys
from collections.abc import Callable
from time import process_time
from typing import Any, TypeVar

T = TypeVar("T")


def timed(job: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    """The CPU seconds that the job takes, and its result."""
    start = process_time()
    result = job(*arguments)
    return process_time() - start, result


def seconds(job: Callable[[], object]) -> float:
    return timed(job)[0]


def cold(job: Callable[..., T], *arguments: Any) -> T:
    """Run the job in a new process, which remembers nothing of earlier ones."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job, arguments)


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 2 ** (20 if sys.platform == "darwin" else 10)


def row(figure: str, measured: str, target: str = "") -> None:
    print(f"{figure:<62} {measured:<36} {target}".rstrip(), flush=True)
