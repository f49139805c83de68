"""The three things that a base can say about a question."""

from enum import StrEnum


class Answer(StrEnum):
    """The answer to a question. As a bool, only ENTAILED is true."""

    ENTAILED = "entailed"  # true in every model
    REFUTED = "refuted"  # false in every model
    UNKNOWN = "unknown"  # true in some, false in others

    def __bool__(self) -> bool:
        return self is Answer.ENTAILED
