"""The folder that `--out` names. It belongs to one set of settings for good."""

import csv
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.evaluation.batch.database import Database
from wumpus.evaluation.batch.listing import storable
from wumpus.evaluation.batch.schedule import Batch, Series
from wumpus.evaluation.report.results import Result, Standings, earlier_results
from wumpus.evaluation.report.table import trouble
from wumpus.files import check_version, read_text
from wumpus.outputs import make_folder, replacing, write_whole

FORMAT, VERSION = "wumpus-evaluation", 1

SUMMARY, DATABASE, REPORT = "summary.json", "progress.sqlite", "report.html"
EPISODES, GRADES, WORST = "episodes.csv", "grades.csv", "worst"
EARLIER_EPISODES, EARLIER_GRADES = "earlier-episodes.csv", "earlier-grades.csv"
KEPT = "kept"  # the folder for copies of files that a person may have edited
CHECKSUMS = ".checksums.json"  # of the files as this program wrote them

Record = dict[str, Any]


class Folder:
    """An output folder. A file that a person may have edited is copied before it is replaced."""

    def __init__(self, path: str, tell: Callable[[str], object]) -> None:
        self._tell = tell
        self.path = Path(path)
        try:
            taken = [
                n for n in (SUMMARY, DATABASE, REPORT, EPISODES, GRADES) if (self.path / n).exists()
            ]
        except OSError as error:
            raise InputError(f"cannot use {path}: {error.strerror}") from None
        self.earlier: Record = self._earlier_summary(taken[0]) if taken else {}
        self._checksums: dict[str, str] = {}
        with suppress(TypeError, ValueError):  # then every file counts as edited
            self._checksums = dict(json.loads(read_text(self.path / CHECKSUMS)))

    def keep_cave(self, picture: str) -> str:
        """Write a cave of an exact batch, which has no seed to deal it, and return its path."""
        name = f"{WORST}/{sha256(picture.encode()).hexdigest()[:10]}.txt"
        self._write_text(name, picture.replace(" / ", "\n") + "\n")
        return str(self.path / name)

    def write_summary(self, summary: Record) -> None:
        self._write_text(SUMMARY, json.dumps(summary, indent=2) + "\n")

    def write_results(
        self, batch: Batch, standings: Sequence[Standings], summary: Record
    ) -> list[Path]:
        """Write the tables, the report and the summary, and return their paths."""
        from wumpus.evaluation.report.page import render  # slow to import

        written = []
        if earlier := earlier_results(batch):
            self._write_csv(EARLIER_GRADES, (_grade(result) for _, result in earlier))
            self._write_csv(EARLIER_EPISODES, _episodes(batch.database, (s for s, _ in earlier)))
            written = [EARLIER_GRADES, EARLIER_EPISODES]
        if grades := list(_grades(batch, standings)):
            self._write_csv(GRADES, grades)
            written.insert(0, GRADES)
        self._write_csv(EPISODES, _episodes(batch.database, batch.series))
        self._write_text(REPORT, storable(render(standings, summary)))
        self.write_summary(summary)  # last, since it says that the rest is complete
        return [self.path / name for name in [*written, REPORT, EPISODES, SUMMARY]]

    def _write_text(self, name: str, text: str) -> None:
        with self._replacing(name) as draft:
            draft.write_bytes(text.encode())

    def _write_csv(self, name: str, records: Iterable[Record]) -> None:
        """Write a row at a time. The BOM makes Excel read the file as UTF-8."""
        with (
            self._replacing(name) as draft,
            draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
        ):
            writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
            for index, record in enumerate(records):
                if not index:
                    file.write(",".join(record) + "\r\n")
                writer.writerow(map(_inert, record.values()))

    @contextmanager
    def _replacing(self, name: str) -> Iterator[Path]:
        """Give a draft to write, which then becomes the file of that name."""
        path = self.path / name
        make_folder(path.parent)
        with replacing(path) as draft:
            yield draft
            checksum = _checksum(draft)
            if path.exists() and _checksum(path) not in (checksum, self._checksums.get(name)):
                path.open("ab").close()  # if Excel holds it, this fails before a copy is made
                self._keep_copy(path)
        self._checksums[name] = checksum
        write_whole(self.path / CHECKSUMS, json.dumps(self._checksums))

    def _keep_copy(self, path: Path) -> None:
        make_folder(self.path / KEPT)
        names = (self.path / KEPT / f"{path.stem}-{number}{path.suffix}" for number in count(1))
        copy = next(name for name in names if not name.exists())
        shutil.copy2(path, copy)
        self._tell(f"{path} may have been edited, so it is kept as {copy}.")

    def _earlier_summary(self, taken: str) -> Record:
        try:
            summary = json.loads(read_text(self.path / SUMMARY))
            ours = summary["format"] == FORMAT
            newer = summary["version"] > VERSION
            ours = ours and (newer or isinstance(summary["settings"]["seed"], int))
        except (LookupError, RecursionError, TypeError, ValueError):
            ours = False
        if not ours:
            raise InputError(
                f"{self.path} holds a {taken}, but no readable {SUMMARY} of an evaluation; "
                "give another --out"
            )
        check_version(self.path, summary["version"], VERSION)
        return dict(summary)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:16]


def _episodes(database: Database, all_series: Iterable[Series]) -> Iterator[Record]:
    for series in all_series:
        for row in () if database.problem(series.id) else database.rows(series.id):
            _, attempt = series.setting.cave_and_try(row.episode)
            yield {
                "episode": row.episode,
                **({"try": attempt} if series.setting.tries > 1 else {}),
                "agent": series.entrant.name,
                "rules": row.rules,
                "width": row.width,
                "height": row.height,
                "pit_probability": series.setting.pit_probability,
                **({"seed": row.seed} if series.setting.count else {"probability": row.weight}),
                "cave": row.cave,
                "score": row.score,
                "outcome": row.outcome,
                "unforced_gambles": row.unforced_gambles,
                "error": row.error,
                "actions": row.actions,
            }


def _grades(batch: Batch, standings: Sequence[Standings]) -> Iterator[Record]:
    for rivals, table in zip(batch.table, standings, strict=True):
        for series, result in zip(rivals, table.results, strict=True):
            if series.entrant.submission:
                file = series.entrant.agent or str(series.entrant.submission)
                yield _grade(result, file=file, earlier_mean=result.earlier_mean)


def _grade(result: Result, **more: object) -> Record:
    low, high = result.ci95 or (None, None)
    grade: Record = {"rank": result.rank, "agent": result.agent, "mean": result.mean}
    grade |= {"ci95_low": low, "ci95_high": high}
    keys = (
        "gold_rate death_rate errors unforced_gambles actions episodes width height pit_probability"
    )
    grade |= {key: getattr(result, key) for key in keys.split()} | {"problem": trouble(result)}
    grade |= more
    return {key: round(v, 6) if isinstance(v, float) else v for key, v in grade.items()}


def _inert(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value
