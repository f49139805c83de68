"""How each student's agent did, beside the built-in `logic` in the same caves."""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus.evaluation.batch.entrants import REFERENCE, Entrant
from wumpus.evaluation.batch.schedule import Batch, Series
from wumpus.evaluation.batch.settings import Setting
from wumpus.evaluation.batch.workers import Workers
from wumpus.evaluation.marks.mistakes import MOST_REVIEWED, CommonMistake, common_mistakes
from wumpus.evaluation.report.results import Result, result_of


class Performance(NamedTuple):
    """One student's agent in one setting."""

    setting: Setting
    result: Result
    logic: Result
    reviewed: int  # games
    mistakes: list[CommonMistake]


def assess(
    batch: Batch, students: Sequence[Entrant], workers: Workers
) -> dict[Entrant, list[Performance]]:
    """Review the students' games in a finished batch, and let `logic` play the same caves."""
    database = batch.database
    found: dict[Entrant, list[Performance]] = {entrant: [] for entrant in students}
    for rivals, logic in zip(batch.table, _logic_series(batch, workers), strict=True):
        logic_result, reviews = result_of(database, logic), []
        for series in (one for one in rivals if one.entrant in found):
            rows = database.likeliest(series.id, MOST_REVIEWED)
            setting = series.setting.only([row.episode for row in rows])
            reviews.append((series, len(rows), workers.submit(common_mistakes, setting, rows)))
        for series, reviewed, review in reviews:
            result = result_of(database, series)
            found[series.entrant].append(
                Performance(series.setting, result, logic_result, reviewed, review.result())
            )
    return found


def _logic_series(batch: Batch, workers: Workers) -> list[Series]:
    if played := [one for one in batch.series if one.entrant == Entrant("logic", "logic")]:
        return played
    reference = Batch(batch.database, [REFERENCE], batch.settings, batch.time_limit)
    reference.play(workers, on_progress=lambda: None)
    return reference.series
