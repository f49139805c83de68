"""What can go wrong, each with a message fit to show the user."""

from collections.abc import Sequence
from typing import Any


class LogicError(ValueError):
    """Bad input to the knowledge base."""


class LimitError(LogicError):
    """The job is past a stated limit."""


class ParseError(LogicError):
    """The text is not a formula. `column` counts from 1."""

    def __init__(self, cause: str, text: str, column: int) -> None:
        super().__init__(cause, text, column)
        self.cause, self.text, self.column = cause, text, column

    def __str__(self) -> str:
        start = max(0, self.column - 40)
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[start : start + 76])
        return f"column {self.column}: {self.cause}\n  {excerpt}\n  {'^':>{self.column - start}}"


class Contradiction(LogicError):
    """The `sentences`, each a `Sentence`, cannot all be true. They are in the order told."""

    def __init__(self, sentences: Sequence[Any]) -> None:
        super().__init__(sentences)
        self.sentences = tuple(sentences)

    def __str__(self) -> str:
        lines = [sentence.cited() for sentence in self.sentences[-12:]]
        if hidden := len(self.sentences) - len(lines):
            lines.insert(0, f"({hidden:,} earlier sentences)")
        subject = "these sentences contradict each other" if lines[1:] else "this cannot be true"
        return "\n  ".join([f"{subject}:", *lines])
