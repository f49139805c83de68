"""Play what the database still lacks. No row depends on which worker played it, or when."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.evaluation.batch.database import Database
from wumpus.evaluation.batch.entrants import Entrant
from wumpus.evaluation.batch.jobs import Job, Row, not_played, play_job
from wumpus.evaluation.batch.settings import Setting
from wumpus.evaluation.batch.workers import Workers

LONGEST_JOB = 5000  # episodes


class Series(NamedTuple):
    """One agent in one setting."""

    id: int
    entrant: Entrant
    setting: Setting


Stretch = tuple[Series, range]


class Batch:
    def __init__(
        self,
        database: Database,
        entrants: list[Entrant],
        settings: list[Setting],
        time_limit: float,
    ) -> None:
        self.database, self.time_limit = database, time_limit
        for entrant in entrants:
            database.enrol(entrant)
        self.table = [
            [Series(database.series(entrant.name, index), entrant, setting) for entrant in entrants]
            for index, setting in enumerate(settings)
        ]
        self.series = list({one.id: one for row in self.table for one in row}.values())
        for series in self.series:
            if series.entrant.problem:
                database.refuse(series.id, series.entrant.problem)
        self._waiting = deque(stretch for one in self.series for stretch in self._unplayed(one))
        self._running: dict[Future[list[Row]], Stretch] = {}

    @property
    def remaining(self) -> int:
        """Episodes. A whole exact expectation counts as one."""
        return sum(len(numbers) for _, numbers in (*self._waiting, *self._running.values()))

    @property
    def unfinished(self) -> list[Entrant]:
        return list(dict.fromkeys(series.entrant for series, _ in self._waiting))

    def play(self, workers: Workers, on_progress: Callable[[], object]) -> None:
        playing = self.unfinished
        try:
            while self._waiting or self._running:
                self._hand_out(workers)
                # Without a timeout, Windows would not notice Ctrl-C.
                for future in wait(self._running, 0.2, FIRST_COMPLETED).done:
                    self._take_in(future, *self._running.pop(future))
                on_progress()
        finally:
            for entrant in playing:
                self.database.excuse_output(entrant)
        for series in self.series:
            if last := self.database.stopped_at(series.id):
                rest = range(last + 1, (series.setting.count or 0) + 1)
                self.database.add(series.id, (not_played(series.setting, n) for n in rest))

    def _unplayed(self, series: Series) -> Iterator[Stretch]:
        for numbers in self.database.gaps(series.id, series.setting.count or 1):
            if numbers := self._wanted(series, numbers):
                yield series, numbers

    def _wanted(self, series: Series, numbers: range) -> range:
        if self.database.problem(series.id):
            return range(0)
        last = self.database.stopped_at(series.id)
        return range(numbers.start, min(numbers.stop, last)) if last else numbers

    def _hand_out(self, workers: Workers) -> None:
        idle = workers.jobs - len(self._running)
        while 0 < len(self._waiting) < idle and self._halve_longest():
            pass
        while self._waiting and len(self._running) < workers.jobs:
            series, numbers = self._waiting.popleft()
            if numbers := self._wanted(series, numbers):
                first = numbers[:LONGEST_JOB]
                job = Job(series.entrant, series.setting.only(first), first, self.time_limit)
                self._running[workers.submit(play_job, job)] = series, numbers

    def _halve_longest(self) -> bool:
        index = max(range(len(self._waiting)), key=lambda i: len(self._waiting[i][1]))
        series, numbers = self._waiting[index]
        if half := len(numbers) // 2:
            self._waiting[index] = series, numbers[:half]
            self._waiting.append((series, numbers[half:]))
        return half > 0

    def _take_in(self, future: Future[list[Row]], series: Series, numbers: range) -> None:
        try:
            rows = future.result()
        except InputError as error:
            if not series.entrant.submission:
                raise InputError(f"{series.entrant.name}: {error}") from None
            self.database.refuse(series.id, str(error))
            return
        self.database.add(series.id, rows)
        if rest := numbers[len(rows) :]:
            self._waiting.appendleft((series, rest))
