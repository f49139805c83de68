"""Holds an agent's process, and the processes that it starts, to the limits of time and memory.

An agent is charged for the processor time that it uses and for the time that it sleeps. A wall
clock would also charge it for waiting on a busy machine, and for the hours that a laptop was shut.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from math import inf
from threading import Event, Lock, Thread

import psutil

from wumpus.errors import AgentError
from wumpus.hosting.errors import AgentTimeout

MEMORY_LIMIT = 2**30  # bytes

TICK = 0.05  # seconds between two looks at the processes
TICKS_BETWEEN_SEARCHES = 10  # for new child processes, since a search takes milliseconds

# A process that uses no processor time is either asleep or waiting for its turn. Only Linux says
# which. Elsewhere it counts as asleep once it has stood still for longer than anyone waits.
TICKS_TO_FALL_ASLEEP = 2 if psutil.LINUX else 10


class Watchdog:
    """A thread that kills the processes when they pass a limit, and then says which one."""

    def __init__(self, pid: int, on_timeout: Callable[[], None] = lambda: None) -> None:
        """`on_timeout` is called while the processes still live."""
        self._on_timeout = on_timeout
        self.failure: AgentError | None = None
        self.request: object = None  # what the agent is working on; None while it is not its turn
        self._pid = pid
        self._cpu_seconds: dict[psutil.Process, float] = {}  # of each process ever seen
        self._limit, self._cpu_at_start = inf, 0.0
        self._sleep_seen = self._sleep_told = 0.0
        self._lock, self._stopped = Lock(), Event()
        self._thread = Thread(target=self._watch, daemon=True)
        self._thread.start()

    def start_clock(self, seconds: float) -> None:
        """Give the agent that much time from now."""
        with self._lock:
            self._limit, self._cpu_at_start = seconds, self._read_cpu_time()
            self._sleep_seen = self._sleep_told = 0.0

    def note_sleep(self, seconds: float) -> None:
        """Count a call of `time.sleep`, which may be too short to be seen from outside."""
        self._sleep_told += seconds

    def refund(self, seconds: float) -> None:
        """Take processor time off the agent's clock."""
        with self._lock:
            self._cpu_at_start += seconds

    def find_processes(self) -> None:
        """Watch the processes that have been started since the last search."""
        with self._lock:
            self._cpu_seconds = dict.fromkeys(process_tree(self._pid), 0.0) | self._cpu_seconds

    def kill(self) -> None:
        """Kill every process of the agent's, even one whose parent has ended."""
        self.find_processes()
        kill_processes(list(self._cpu_seconds), group=self._pid)

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self) -> None:
        """Sleep is counted in ticks, and none pass while this program is suspended."""
        still_ticks, before = 0, None
        for tick in count(1):
            if self._stopped.wait(TICK):
                return
            if tick % TICKS_BETWEEN_SEARCHES == 0:
                self.find_processes()
            with self._lock:
                request, cpu = self.request, self._read_cpu_time()
                memory, runnable = self._read_memory_and_status()
                still = request is not None and (request, cpu) == before and not runnable
                still_ticks, before = still_ticks + 1 if still else 0, (request, cpu)
                if still_ticks == TICKS_TO_FALL_ASLEEP:
                    self._sleep_seen += still_ticks * TICK
                elif still_ticks > TICKS_TO_FALL_ASLEEP:
                    self._sleep_seen += TICK
                spent = cpu - self._cpu_at_start + max(self._sleep_seen, self._sleep_told)
                late = request is not None and spent > self._limit
            if memory > MEMORY_LIMIT:
                self.failure = AgentError(f"passed the memory limit of {MEMORY_LIMIT / 2**30:g} GB")
            elif late:
                self.failure = AgentTimeout(f"passed the time limit of {self._limit:g} s")
                self._on_timeout()
            if self.failure:
                self.kill()
                return

    def _read_cpu_time(self) -> float:
        for process in self._cpu_seconds:
            with suppress(psutil.Error):  # it has ended, and its last reading stands
                times = process.cpu_times()
                self._cpu_seconds[process] = times.user + times.system
        return sum(self._cpu_seconds.values())

    def _read_memory_and_status(self) -> tuple[int, bool]:
        """The bytes in use, and whether a process is known to wait for a processor or a disk."""
        memory, statuses = 0, set()
        for process in self._cpu_seconds:
            with suppress(psutil.Error):
                memory += process.memory_info().rss
                if psutil.LINUX:
                    statuses.add(process.status())
        return memory, bool(statuses & {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP})


def process_tree(pid: int) -> list[psutil.Process]:
    """The process, followed by all its descendants."""
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def kill_processes(processes: Iterable[psutil.Process], group: int) -> None:
    """Kill the processes and, where the system has process groups, all others in that group."""
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
