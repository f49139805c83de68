"""Every episode played so far. SQLite keeps them out of memory, and safe if a run is killed."""

import itertools
import json
import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.evaluation.batch.fingerprint import Fingerprint
from wumpus.evaluation.batch.jobs import MOST_TIMEOUTS, NOT_PLAYED, Row
from wumpus.evaluation.listing import storable
from wumpus.evaluation.statistics import Sums

EARLIER = " (earlier version "  # with a number, this follows the name of results that were replaced
MOST_ERRORS_CHECKED = 5  # of one agent in one setting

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
    UPDATE series SET problem = NULL;  -- what did not load is tried again in each run
    COMMIT;
"""


@contextmanager
def open_database(path: Path | None) -> Iterator["Database"]:
    """Open the file, or a temporary one, which vanishes even if this process is killed."""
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
    """The agents, their series and the episodes of each. No episode is ever deleted."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def fingerprint(self, agent: str) -> Fingerprint | None:
        """What the agent's stored results depend on, or None if the agent is new."""
        known = self._one("SELECT files FROM agents WHERE name = ?", agent)
        return json.loads(known[0]) if known else None

    def set_fingerprint(self, agent: str, fingerprint: Fingerprint) -> None:
        self._change("UPDATE agents SET files = ? WHERE name = ?", json.dumps(fingerprint), agent)

    def start_afresh(self, agent: str, fingerprint: Fingerprint) -> None:
        """Enter the agent with no episodes. Any that it had are kept as an earlier version's."""
        names = (f"{agent}{EARLIER}{number})" for number in itertools.count(1))
        earlier = next(name for name in names if self.fingerprint(name) is None)
        played = self._one(
            "SELECT 1 FROM series JOIN episodes ON series = id WHERE agent = ?", agent
        )
        with self._db:
            run = self._db.execute
            if played:
                run(
                    "INSERT INTO agents SELECT ?, files FROM agents WHERE name = ?",
                    [earlier, agent],
                )
                run("UPDATE series SET agent = ? WHERE agent = ?", [earlier, agent])
            run("DELETE FROM agents WHERE name = ?", [agent])
            run("INSERT INTO agents VALUES (?, ?)", [agent, json.dumps(fingerprint)])

    def played_series(self) -> list[tuple[int, str, int]]:
        """The id, the agent and the setting of each series that has episodes, oldest first."""
        played = "EXISTS (SELECT 1 FROM episodes WHERE series = id)"
        query = f"SELECT id, agent, setting FROM series WHERE {played} ORDER BY id"
        return self._db.execute(query).fetchall()

    def series(self, agent: str, setting: int) -> int:
        """The id of the agent's series in the setting of that index."""
        self._change("INSERT OR IGNORE INTO series (agent, setting) VALUES (?, ?)", agent, setting)
        query = "SELECT id FROM series WHERE agent = ? AND setting = ?"
        return int(self._one(query, agent, setting)[0])

    def add(self, series: int, rows: Iterable[Row]) -> None:
        query = f"INSERT OR REPLACE INTO episodes VALUES ({series}{', ?' * len(Row._fields)})"
        with self._db:
            self._db.executemany(query, rows)

    def refuse(self, series: int, problem: str) -> None:
        """Record why the series has no score."""
        self._change("UPDATE series SET problem = ? WHERE id = ?", storable(problem), series)

    def problem(self, series: int) -> str | None:
        problem: str | None = self._one("SELECT problem FROM series WHERE id = ?", series)[0]
        return problem

    def gaps(self, series: int, count: int) -> Iterator[range]:
        """The ranges of episodes that have not been played."""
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

    def row(self, series: int, episode: int) -> Row | None:
        query = f"SELECT {COLUMNS} FROM episodes WHERE series = ? AND episode = ?"
        found = self._one(query, series, episode)
        return Row(*found) if found else None

    def sample_of_errors(self, series: int, exact: bool) -> list[int]:
        """The first episode with each cause of failure. An exact series is played whole, once."""
        query = """
            SELECT min(episode) FROM episodes WHERE series = ? AND error != ?
            GROUP BY error ORDER BY 1 LIMIT ?
        """
        found = self._db.execute(query, [series, NOT_PLAYED, 1 if exact else MOST_ERRORS_CHECKED])
        return [number for (number,) in found]

    def worst(self, series: int, count: int) -> list[Row]:
        return self._first_played(series, "score", count)

    def likeliest(self, series: int, count: int) -> list[Row]:
        """The first episodes or, of an exact series, the most probable."""
        return self._first_played(series, "weight DESC", count)

    def total(self, series: int, term: str) -> Any:
        """The sum of an SQL term over the episodes."""
        return self._one(f"SELECT sum({term}) FROM episodes WHERE series = ?", series)[0]

    def scores(self, series: int, tries: int, rival: int | None = None) -> Sums:
        """The sums of an agent's score in each cave, less that of the rival if one is given.

        A cave's tries are added up first, since they are not independent of each other.
        """
        query = """
            SELECT count(*), sum(points), sum(points * points) FROM (
                SELECT sum(a.score - ifnull(b.score, 0)) AS points
                FROM episodes a LEFT JOIN episodes b ON b.series = ? AND b.episode = a.episode
                WHERE a.series = ? GROUP BY (a.episode - 1) / ?
            )
        """
        caves, total, squares = self._one(query, rival, series, tries)
        return Sums(caves, total, squares, tries)

    def first_error(self, series: int) -> str:
        query = "SELECT error FROM episodes WHERE series = ? AND error NOTNULL ORDER BY episode"
        return str(self._one(query, series)[0])

    def _first_played(self, series: int, order: str, count: int) -> list[Row]:
        query = f"SELECT {COLUMNS} FROM episodes WHERE series = ? AND error IS NOT ?"
        found = self._db.execute(
            f"{query} ORDER BY {order}, episode LIMIT ?", [series, NOT_PLAYED, count]
        )
        return list(map(Row._make, found))

    def _one(self, query: str, *values: object) -> Any:
        return self._db.execute(query, values).fetchone()

    def _change(self, query: str, *values: object) -> None:
        with self._db:
            self._db.execute(query, values)
