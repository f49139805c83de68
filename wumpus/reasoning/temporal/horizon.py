"""A horizon of SATPlan, as a value that can be narrated and drawn."""

from typing import NamedTuple

from kb import Formula


class Horizon(NamedTuple):
    """One question that SATPlan asked: can the goal be true after so many more actions?"""

    length: int
    goal: Formula
    model: tuple[str, ...] | None  # its action symbols that are true; None if there is no model

    @property
    def verdict(self) -> str:
        """The solver's answer in words."""
        if self.model is None:
            return "unsatisfiable"
        return f"satisfiable with {', '.join(self.model) or 'no action'}"

    def __str__(self) -> str:
        return f"horizon {self.length}: {self.goal} is {self.verdict}"
