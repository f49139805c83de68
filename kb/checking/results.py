"""What is found out about a proof, as data."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from kb.checking.reading import WrittenLine
from kb.syntax.formula import Formula


class Fault(StrEnum):
    """How wrong a wrong line is."""

    SLIP = "slip"  # one rule gives it from the lines above, so only its reason is wrong
    GAP = "gap"  # no rule does, or it cannot be read
    UNCHECKED = "unchecked"  # it cites a line that cannot be read


class MarkedLine(NamedTuple):
    """A line of a proof, and what is wrong with it."""

    written: WrittenLine
    problem: str = ""
    model: dict[str, bool] | None = None  # makes the cited lines true, and this one false
    fault: Fault | None = None

    @property
    def ok(self) -> bool:
        """Is the line right?"""
        return not self.problem


@dataclass(frozen=True)
class MarkedProof:
    """The result of checking a proof."""

    lines: list[MarkedLine]
    goal: Formula | None  # what it was meant to prove, if that is known
    conclusion: Formula | None  # what it ends with, if that rests on no supposition
    problem: str = ""  # with the proof as a whole

    @property
    def valid(self) -> bool:
        """Is every line right, and the goal proved?"""
        return not self.problem and all(line.ok for line in self.lines)

    @property
    def wrong_lines(self) -> int:
        """How many lines are known to be wrong."""
        return sum(line.fault in (Fault.SLIP, Fault.GAP) for line in self.lines)

    def to_data(self) -> dict[str, Any]:
        """The result as JSON holds it."""
        return {
            "valid": self.valid,
            "goal": None if self.goal is None else str(self.goal),
            "conclusion": None if self.conclusion is None else str(self.conclusion),
            "problem": self.problem or None,
            "lines": [
                {
                    "line": int(written.label) if written.label.isdecimal() else written.label,
                    "formula": written.text,
                    "reason": written.justification.text,
                    "ok": not problem,
                    "problem": problem or None,
                    "model": model,
                    "fault": fault,
                }
                for written, problem, model, fault in self.lines
            ],
        }
