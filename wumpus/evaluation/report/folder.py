"""The folder that `--out` names. It belongs to one set of settings for good."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.evaluation.batch.listing import storable
from wumpus.evaluation.batch.schedule import Batch
from wumpus.evaluation.report.results import Result, Standings
from wumpus.evaluation.report.table import trouble
from wumpus.files import check_version, read_text
from wumpus.outputs import make_folder, replacing, write_whole

FORMAT, VERSION = "wumpus-evaluation", 1

SUMMARY, DATABASE, REPORT = "summary.json", "progress.sqlite", "report.html"
EPISODES, GRADES, WORST = "episodes.csv", "grades.csv", "worst"

Record = dict[str, Any]


class Folder:
    def __init__(self, path: str) -> None:
        self.path = Path(path)
        try:
            taken = [
                n for n in (SUMMARY, DATABASE, REPORT, EPISODES, GRADES) if (self.path / n).exists()
            ]
        except OSError as error:
            raise InputError(f"cannot use {path}: {error.strerror}") from None
        self.earlier: Record = self._earlier_settings(taken[0]) if taken else {}

    def claim(self, summary: Record) -> None:
        """Make the folder, or check that it was made with the settings in the summary."""
        for key, now in json.loads(json.dumps(summary["settings"])).items():
            if self.earlier and (then := self.earlier.get(key)) != now:
                change = "its files have changed" if "hash" in key else f"{then}, not {now}"
                raise InputError(
                    f"{self.path} holds an evaluation with other settings ({key}: {change}); "
                    "give another --out"
                )
        if not self.earlier:
            make_folder(self.path)
            self.write_summary(summary)

    def keep_cave(self, picture: str) -> str:
        """A cave of an exact batch has no seed, so its replay needs a file."""
        path = self.path / WORST / f"{sha256(picture.encode()).hexdigest()[:10]}.txt"
        make_folder(path.parent)
        write_whole(path, picture.replace(" / ", "\n") + "\n")
        return str(path)

    def write_summary(self, summary: Record) -> None:
        write_whole(self.path / SUMMARY, json.dumps(summary, indent=2) + "\n")

    def write_results(
        self, batch: Batch, standings: Sequence[Standings], summary: Record
    ) -> list[Path]:
        from wumpus.evaluation.report.page import render

        _write_csv(self.path / EPISODES, _episodes(batch))
        if grades := list(_grades(batch, standings)):
            _write_csv(self.path / GRADES, grades)
        write_whole(self.path / REPORT, storable(render(standings, summary)))
        self.write_summary(summary)  # last, since it says that the rest is complete
        return [self.path / name for name in [GRADES] * bool(grades) + [REPORT, EPISODES, SUMMARY]]

    def _earlier_settings(self, taken: str) -> Record:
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
        return dict(summary["settings"])


def _episodes(batch: Batch) -> Iterator[Record]:
    for series in batch.series:
        for row in () if batch.database.problem(series.id) else batch.database.rows(series.id):
            yield {
                "episode": row.episode,
                "agent": series.entrant.name,
                "rules": row.rules,
                "width": row.width,
                "height": row.height,
                "pit_probability": series.setting.rules.pit_probability,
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
                yield _grade(result) | {
                    "file": series.entrant.agent or str(series.entrant.submission)
                }


def _grade(result: Result) -> Record:
    low, high = result.ci95 or (None, None)
    grade: Record = {"rank": result.rank, "agent": result.agent, "mean": result.mean}
    grade |= {"ci95_low": low, "ci95_high": high}
    keys = (
        "gold_rate death_rate errors unforced_gambles actions episodes width height pit_probability"
    )
    grade |= {key: getattr(result, key) for key in keys.split()} | {"problem": trouble(result)}
    return {key: round(v, 6) if isinstance(v, float) else v for key, v in grade.items()}


def _write_csv(path: Path, records: Iterable[Record]) -> None:
    """A row at a time. The BOM makes Excel read it as UTF-8."""
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        for index, record in enumerate(records):
            if not index:
                file.write(",".join(record) + "\r\n")
            writer.writerow(map(_inert, record.values()))


def _inert(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value
