"""What a user's agent did in one turn: what it printed, told and asked, and where it failed."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple


class Debugging(NamedTuple):
    """Asks for a transcript of each turn, as `run` and `play` do. `eval` keeps none."""

    log: str | None = None  # a file for all that the agent prints
    # If the agent may read the keyboard: shows what it has printed, and gives the next line typed.
    terminal: Callable[[str], str] | None = None
    seed: int = 0  # of the first episode; knowing it saves loading the file a second time


class Event(StrEnum):
    """The kinds of entry in a transcript. Each value is its heading in the narration."""

    PRINT = "Printed"
    TELL = "Tell"
    REFUSED = "Refused"  # told, but not kept, because it contradicts the base
    RETRACT = "Retract"
    ASK = "Ask"
    NEW_BASE = "Base"  # `self.kb` is now another base; its sentences follow
    TRACEBACK = "Stack"


class Entry(NamedTuple):
    """One thing that the agent did. All of it is plain text from the agent's process."""

    event: Event
    text: str = ""
    place: str = ""  # such as "mine.py, line 17"
    remark: str = ""  # the answer to a question, or the origin that a sentence was told with

    @property
    def origin(self) -> str:
        """Where a sentence comes from."""
        return ": ".join(filter(None, [self.place, self.remark]))


Transcript = tuple[Entry, ...]


def text_of(transcript: Transcript, *events: Event) -> list[str]:
    """The lines of all the entries of those kinds."""
    texts = (entry.text for entry in transcript if entry.event in events)
    return [line.expandtabs() for text in texts for line in text.splitlines()]
