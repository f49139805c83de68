"""The three things that a base can say about a question."""

from enum import StrEnum


class Answer(StrEnum):
    ENTAILED = "entailed"  # true in every model
    REFUTED = "refuted"  # false in every model
    UNKNOWN = "unknown"  # true in some, false in others

    def __bool__(self) -> bool:
        return self is ENTAILED


ENTAILED, REFUTED, UNKNOWN = Answer
