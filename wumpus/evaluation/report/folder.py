"""The folder that `--out` names. It always keeps the settings that it was begun with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from wumpus.evaluation.batch.database import Database
from wumpus.evaluation.batch.schedule import Batch, Series
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.evaluation.marks.writing import PAGES, write_pages
from wumpus.evaluation.output_folder import GRADES, SUMMARY, OutputFolder, Record
from wumpus.evaluation.report.results import Result, Standings, earlier_results
from wumpus.evaluation.report.table import trouble

DATABASE, REPORT, EPISODES, WORST = "progress.sqlite", "report.html", "episodes.csv", "worst"
EARLIER_EPISODES, EARLIER_GRADES = "earlier-episodes.csv", "earlier-grades.csv"


class Folder(OutputFolder):
    """The output folder of an evaluation."""

    FORMAT, KIND = "wumpus-evaluation", "an evaluation"
    FILES = SUMMARY, DATABASE, REPORT, EPISODES, GRADES

    def is_usable(self, summary: Any) -> bool:
        return isinstance(summary["settings"]["seed"], int)

    def keep_cave(self, picture: str) -> str:
        """Write a cave of an exact batch, which has no seed to deal it, and return its path."""
        name = f"{WORST}/{sha256(picture.encode()).hexdigest()[:10]}.txt"
        self.write_text(name, picture.replace(" / ", "\n") + "\n")
        return str(self.path / name)

    def write_results(
        self,
        batch: Batch,
        standings: Sequence[Standings],
        summary: Record,
        feedback: Sequence[Feedback],
        points: float | None,
    ) -> list[Path]:
        """Write the tables, the pages and the summary, and return their paths."""
        from wumpus.evaluation.report.page import render  # slow to import

        written = []
        if earlier := earlier_results(batch):
            self.write_csv(EARLIER_GRADES, (_grade(result) for _, result in earlier))
            self.write_csv(EARLIER_EPISODES, _episodes(batch.database, (s for s, _ in earlier)))
            written = [EARLIER_GRADES, EARLIER_EPISODES]
        if feedback:
            self.write_csv(GRADES, _grades(batch, standings, write_pages(self, feedback, points)))
            written = [GRADES, PAGES, *written]
        self.write_csv(EPISODES, _episodes(batch.database, batch.series))
        self.write_text(REPORT, render(standings, summary))
        self.write_summary(summary)  # last, since it says that the rest is complete
        return [self.path / name for name in [*written, REPORT, EPISODES, SUMMARY]]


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
                **({"probability": row.weight} if series.setting.exact else {"seed": row.seed}),
                "cave": row.cave,
                "score": row.score,
                "outcome": row.outcome,
                "unforced_gambles": row.unforced_gambles,
                "error": row.error,
                "actions": row.actions,
            }


def _grades(
    batch: Batch, standings: Sequence[Standings], students: Mapping[str, Record]
) -> Iterator[Record]:
    for rivals, table in zip(batch.table, standings, strict=True):
        for series, result in zip(rivals, table.results, strict=True):
            if (entrant := series.entrant).name in students:
                file = entrant.agent
                if hand_in := entrant.hand_in:
                    file = hand_in.shown(file or hand_in.path)
                more = {"file": file, "earlier_mean": _rounded(result.earlier_mean)}
                yield _grade(result) | more | students[entrant.name]


def _grade(result: Result) -> Record:
    low, high = result.ci95 or (None, None)
    grade: Record = {"rank": result.rank, "agent": result.agent, "mean": result.mean}
    grade |= {"ci95_low": low, "ci95_high": high}
    keys = (
        "gold_rate death_rate errors unforced_gambles actions episodes width height pit_probability"
    )
    grade |= {key: getattr(result, key) for key in keys.split()} | {"problem": trouble(result)}
    return {key: _rounded(value) for key, value in grade.items()}


def _rounded(value: object) -> object:
    return round(value, 6) if isinstance(value, float) else value
