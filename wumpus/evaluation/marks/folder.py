"""The folder that `wumpus check --out` names."""

from collections.abc import Sequence
from pathlib import Path

from wumpus.evaluation.marks.feedback import Feedback
from wumpus.evaluation.marks.writing import PAGES, write_pages
from wumpus.evaluation.output_folder import GRADES, SUMMARY, OutputFolder, Record


class MarksFolder(OutputFolder):
    """The marks of one piece of homework. Each run marks the whole class again."""

    FORMAT, KIND = "wumpus-marks", "wumpus check"

    def begin(self, settings: Record) -> None:
        """Take the folder for this homework, or refuse it if it holds another's marks."""
        self.check_settings(settings)
        if not self.earlier:
            self.write_summary(summary_of(settings, []))

    def write_marks(
        self, feedback: Sequence[Feedback], points: float | None, summary: Record
    ) -> list[Path]:
        """Write the pages, the grades and the summary, and return their paths."""
        columns = write_pages(self, feedback, points)
        self.write_csv(GRADES, (one | columns[one["student"]] for one in summary["results"]))
        self.write_summary(summary)
        return [self.path / name for name in (GRADES, PAGES, SUMMARY)]


def summary_of(settings: Record, results: list[Record]) -> Record:
    """The contents of summary.json, which `--json` prints too."""
    about = {"format": MarksFolder.FORMAT, "version": MarksFolder.VERSION}
    return about | {"settings": settings, "results": results}
