"""Plays what the database still lacks. No row depends on which worker played it, or when."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.evaluation.batch.database import Database
from wumpus.evaluation.batch.entrants import Entrant
from wumpus.evaluation.batch.fingerprint import Use, fingerprint, with_inputs, with_outputs
from wumpus.evaluation.batch.jobs import Job, JobResult, Row, not_played, play_job
from wumpus.evaluation.batch.settings import Setting
from wumpus.evaluation.batch.workers import Workers, finished

LONGEST_JOB = 5000  # episodes


class Series(NamedTuple):
    """One agent in one setting."""

    id: int
    entrant: Entrant
    setting: Setting


Task = tuple[Series, range]  # episodes that are still to be played


class Batch:
    """Every entrant in every setting. Call `check_stored_results`, and then `play`."""

    def __init__(
        self,
        database: Database,
        entrants: list[Entrant],
        settings: list[Setting],
        time_limit: float,
    ) -> None:
        self.database, self.time_limit = database, time_limit
        self.entrants, self.settings = entrants, settings
        self._uses: dict[Entrant, set[Use]] = defaultdict(set)
        self._running: dict[Future[JobResult], Task] = {}
        for entrant in entrants:
            stored = database.fingerprint(entrant.name)
            if stored is None or stored != fingerprint(entrant, stored) or entrant.problem:
                database.start_afresh(entrant.name, fingerprint(entrant))
        self._plan()

    @property
    def size(self) -> int:
        """How many episodes there are in all. A whole exact expectation counts as one."""
        return sum(series.setting.count or 1 for series in self.series)

    @property
    def remaining(self) -> int:
        """How many episodes are left."""
        return sum(len(numbers) for _, numbers in (*self._waiting, *self._running.values()))

    @property
    def unfinished(self) -> list[Entrant]:
        return list(dict.fromkeys(series.entrant for series, _ in self._waiting))

    def check_stored_results(self, workers: Workers) -> None:
        """Play a sample of the stored errors again, in case their cause lay outside the agent.

        If one ends otherwise, the entrant starts afresh. To play only its failed episodes again
        would give an agent that fails by chance one more try with each run.
        """
        checks = {
            workers.submit(play_job, self._job(series, range(number, number + 1))): series
            for series in self.series
            for number in self.database.sample_of_errors(series.id, series.setting.exact)
        }
        outdated = set()
        while checks:
            for future in finished(checks):
                series, result = checks.pop(future), future.result()
                self._note_uses(series.entrant, result.uses)
                if result.problem or not all(self._is_stored(series, row) for row in result.rows):
                    outdated.add(series.entrant)
        self.start_afresh(outdated)

    def start_afresh(self, entrants: Iterable[Entrant]) -> None:
        """Have the entrants play from the start. Their results so far are kept as earlier ones."""
        for entrant in entrants:
            self.database.start_afresh(entrant.name, fingerprint(entrant))
            self._uses.pop(entrant, None)
        self._plan()

    def play(self, workers: Workers, on_progress: Callable[[], object]) -> None:
        """Play and store every episode that is left."""
        try:
            while self._waiting or self._running:
                self._hand_out(workers)
                for future in finished(self._running):
                    self._take_in(future.result(), *self._running.pop(future))
                on_progress()
        finally:
            for entrant, uses in self._uses.items():
                known = self.database.fingerprint(entrant.name) or {}
                self.database.set_fingerprint(entrant.name, with_outputs(entrant, known, uses))
        for series in self.series:
            if last := self.database.stopped_at(series.id):
                rest = range(last + 1, (series.setting.count or 0) + 1)
                self.database.add(series.id, (not_played(series.setting, n) for n in rest))

    def _plan(self) -> None:
        self.table = [
            [Series(self.database.series(one.name, index), one, setting) for one in self.entrants]
            for index, setting in enumerate(self.settings)
        ]
        self.series = list({one.id: one for row in self.table for one in row}.values())
        for series in self.series:
            if series.entrant.problem:
                self.database.refuse(series.id, series.entrant.problem)
        self._waiting = deque(task for one in self.series for task in self._unplayed(one))

    def _is_stored(self, series: Series, row: Row) -> bool:
        """Whether the episode ended as the stored one did. A timeout may come at another step."""
        stored = self.database.row(series.id, row.episode)
        if not stored or stored.outcome != row.outcome:
            return False
        return stored.score == row.score or (stored.timed_out and row.timed_out)

    def _unplayed(self, series: Series) -> Iterator[Task]:
        for numbers in self.database.gaps(series.id, series.setting.count or 1):
            if numbers := self._wanted(series, numbers):
                yield series, numbers

    def _wanted(self, series: Series, numbers: range) -> range:
        """Those of the episodes that still count: none after a refusal or a run of timeouts."""
        if self.database.problem(series.id):
            return range(0)
        last = self.database.stopped_at(series.id)
        return range(numbers.start, min(numbers.stop, last)) if last else numbers

    def _job(self, series: Series, numbers: range) -> Job:
        setting = series.setting.only(numbers)
        return Job(series.entrant, setting, numbers, self.time_limit, str(Path.cwd()))

    def _hand_out(self, workers: Workers) -> None:
        idle = workers.jobs - len(self._running)
        while 0 < len(self._waiting) < idle and self._halve_longest():
            pass
        while self._waiting and len(self._running) < workers.jobs:
            series, numbers = self._waiting.popleft()
            if numbers := self._wanted(series, numbers):
                job = self._job(series, numbers[:LONGEST_JOB])
                self._running[workers.submit(play_job, job)] = series, numbers

    def _halve_longest(self) -> bool:
        """Split the longest task, for an idle worker. False if none can be split."""
        index = max(range(len(self._waiting)), key=lambda i: len(self._waiting[i][1]))
        series, numbers = self._waiting[index]
        if half := len(numbers) // 2:
            self._waiting[index] = series, numbers[:half]
            self._waiting.append((series, numbers[half:]))
        return half > 0

    def _take_in(self, result: JobResult, series: Series, numbers: range) -> None:
        self._note_uses(series.entrant, result.uses)
        if result.problem:
            if not series.entrant.hand_in:
                raise InputError(f"{series.entrant.name}: {result.problem}")
            self.database.refuse(series.id, result.problem)
            return
        self.database.add(series.id, result.rows)
        if rest := numbers[len(result.rows) :]:
            self._waiting.appendleft((series, rest))

    def _note_uses(self, entrant: Entrant, uses: set[Use]) -> None:
        if new := uses - self._uses[entrant]:
            self._uses[entrant] |= new
            known = self.database.fingerprint(entrant.name) or {}
            self.database.set_fingerprint(entrant.name, with_inputs(entrant, known, new))
