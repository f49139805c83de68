"""What one student is told about their work, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wumpus.evaluation.handins.handin import HandIn


class Finding(NamedTuple):
    """One thing that was wrong, and what shows it."""

    title: str
    paragraphs: Sequence[str]
    picture: str = ""  # as SVG
    command: str = ""  # that plays the game in the picture
    caption: str = ""  # of the picture, and left out with it


class Line(NamedTuple):
    """A line of the student's file."""

    label: str
    text: str
    ok: bool
    remark: str = ""


@dataclass(frozen=True)
class Feedback:
    """All that a student is told. It depends on no other student's work."""

    hand_in: HandIn
    title: str  # of the homework
    verdict: str
    rule: str  # by which the share was found
    share: float = 0  # of the points
    context: str = ""  # what the work was tested on
    table: Sequence[Sequence[str]] = ()  # its first row has the headings
    lines: Sequence[Line] = ()
    findings: Sequence[Finding] = ()
    mean: float | None = None  # of an agent's scores
    figures: Mapping[str, int] = field(default_factory=dict)  # for the teacher's table

    def mark(self, points: float) -> float:
        return round(self.share * points, 2)

    def to_data(self, points: float | None) -> dict[str, Any]:
        """The columns that every grades.csv has."""
        data: dict[str, Any] = {"id": self.hand_in.id, "late": self.hand_in.late}
        return data | {"mark": self.mark(points)} if points else data
