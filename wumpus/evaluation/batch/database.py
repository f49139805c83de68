"""Every episode played so far, in SQLite: a kill loses no row, and a million take no memory."""

import json
import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.evaluation.batch.entrants import Entrant, is_code
from wumpus.evaluation.batch.jobs import MOST_TIMEOUTS, NOT_PLAYED, Row
from wumpus.evaluation.batch.listing import storable
from wumpus.evaluation.statistics import Sums

COLUMNS = ", ".join(Row._fields)

# A series is one agent in one setting.
_SCHEMA = f"""
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA foreign_keys = ON;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS agents (name PRIMARY KEY, files);
    CREATE TABLE IF NOT EXISTS series (
        id INTEGER PRIMARY KEY, agent REFERENCES agents ON DELETE CASCADE, setting, problem,
        UNIQUE (agent, setting)
    );
    CREATE TABLE IF NOT EXISTS episodes (
        series INTEGER REFERENCES series ON DELETE CASCADE, {COLUMNS},
        PRIMARY KEY (series, episode)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS timeouts ON episodes (series, episode) WHERE timed_out;
    UPDATE series SET problem = NULL WHERE problem LIKE '%ModuleNotFoundError%';  -- may be mended
    COMMIT;
"""


@contextmanager
def open_database(path: Path | None) -> Iterator["Database"]:
    """Without a path it is a temporary file, which vanishes even if this process is killed."""
    try:
        with closing(sqlite3.connect(path or "", timeout=0)) as db:
            db.set_progress_handler(lambda: 0, 100_000)  # lets Ctrl-C into a long query
            db.executescript(_SCHEMA)
            yield Database(db)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_INTERRUPT":
            raise KeyboardInterrupt from None
        busy = error.sqlite_errorname == "SQLITE_BUSY"
        cause = "another evaluation is using it" if busy else error
        raise InputError(
            f"cannot keep the results in {path or 'a temporary file'}: {cause}"
        ) from None


class Database:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def enrol(self, entrant: Entrant) -> None:
        """Forget the results of an entrant whose files have changed since they were played."""
        if (files := entrant.fingerprint()) != self._files(entrant):
            with self._db:
                self._db.execute("DELETE FROM agents WHERE name = ?", [entrant.name])
                query = "INSERT INTO agents (name, files) VALUES (?, ?)"
                self._db.execute(query, [entrant.name, json.dumps(files)])

    def excuse_output(self, entrant: Entrant) -> None:
        """What an agent wrote while it played, such as a log, is no change. New code is."""
        files = {name: mark for name, mark in entrant.fingerprint().items() if not is_code(name)}
        files |= {name: mark for name, mark in self._files(entrant).items() if is_code(name)}
        self._change("UPDATE agents SET files = ? WHERE name = ?", json.dumps(files), entrant.name)

    def series(self, agent: str, setting: int) -> int:
        self._change("INSERT OR IGNORE INTO series (agent, setting) VALUES (?, ?)", agent, setting)
        query = "SELECT id FROM series WHERE agent = ? AND setting = ?"
        return int(self._one(query, agent, setting)[0])

    def add(self, series: int, rows: Iterable[Row]) -> None:
        query = f"INSERT OR REPLACE INTO episodes VALUES ({series}{', ?' * len(Row._fields)})"
        with self._db:
            self._db.executemany(query, rows)

    def refuse(self, series: int, problem: str) -> None:
        self._change("UPDATE series SET problem = ? WHERE id = ?", storable(problem), series)

    def problem(self, series: int) -> str | None:
        problem: str | None = self._one("SELECT problem FROM series WHERE id = ?", series)[0]
        return problem

    def gaps(self, series: int, count: int) -> Iterator[range]:
        """The stretches of episodes that have not been played."""
        wanted = 1
        query = "SELECT episode FROM episodes WHERE series = ? AND episode <= ? ORDER BY episode"
        for (number,) in self._db.execute(query, [series, count]):
            if number > wanted:
                yield range(wanted, number)
            wanted = number + 1
        if wanted <= count:
            yield range(wanted, count + 1)

    def stopped_at(self, series: int) -> int | None:
        """The episode that completes the first run of timeouts, in whatever order they came in."""
        recent = deque[int](maxlen=MOST_TIMEOUTS)
        query = "SELECT episode FROM episodes INDEXED BY timeouts WHERE series = ? AND timed_out"
        for (number,) in self._db.execute(f"{query} ORDER BY episode", [series]):
            recent.append(number)
            if len(recent) == MOST_TIMEOUTS == number - recent[0] + 1:
                return int(number)
        return None

    def rows(self, series: int) -> Iterator[Row]:
        query = f"SELECT {COLUMNS} FROM episodes WHERE series = ? ORDER BY episode"
        return map(Row._make, self._db.execute(query, [series]))

    def worst(self, series: int, count: int) -> list[Row]:
        query = f"SELECT {COLUMNS} FROM episodes WHERE series = ? AND error IS NOT ?"
        found = self._db.execute(
            f"{query} ORDER BY score, episode LIMIT ?", [series, NOT_PLAYED, count]
        )
        return list(map(Row._make, found))

    def totals(self, series: int, *terms: str) -> list[Any]:
        """The sum of each SQL term over the episodes."""
        sums = ", ".join(f"sum({term})" for term in terms)
        return list(self._one(f"SELECT {sums} FROM episodes WHERE series = ?", series))

    def differences(self, series: int, rival: int) -> Sums:
        """Of the scores of two agents, cave by cave."""
        query = """
            SELECT count(*), sum(a.score - b.score), sum((a.score - b.score) * (a.score - b.score))
            FROM episodes a JOIN episodes b USING (episode) WHERE a.series = ? AND b.series = ?
        """
        return Sums(*self._one(query, series, rival))

    def first_error(self, series: int) -> str:
        query = "SELECT error FROM episodes WHERE series = ? AND error NOTNULL ORDER BY episode"
        return str(self._one(query, series)[0])

    def _files(self, entrant: Entrant) -> Any:
        known = self._one("SELECT files FROM agents WHERE name = ?", entrant.name)
        return known and json.loads(known[0])

    def _one(self, query: str, *values: object) -> Any:
        return self._db.execute(query, values).fetchone()

    def _change(self, query: str, *values: object) -> None:
        with self._db:
            self._db.execute(query, values)
