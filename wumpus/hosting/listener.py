"""The simulator's side of debugging: it makes a transcript of what the agent's process sends.

That process prints into the pipe that carries its replies, which keeps everything in order. A mark
tells the replies from the print. `reporter.py` is the other side.
"""

import json
from contextlib import suppress
from io import BufferedReader
from pathlib import Path

from wumpus.errors import InputError
from wumpus.hosting.protocol import MARK
from wumpus.hosting.transcript import Debugging, Entry, Event, Transcript, text_of

MOST_LINES, MOST_BYTES = 200, 20_000  # of print in one turn


class Listener:
    """Separates what the agent prints from its replies, and collects the entries of a turn."""

    def __init__(self, debugging: Debugging) -> None:
        self._debugging = debugging
        self._entries: list[Entry] = []
        self._unread = b""
        self._printed = b""  # since the last entry
        self._lines_left, self._bytes_left, self._bytes_dropped = MOST_LINES, MOST_BYTES, 0

    def read_line(self, pipe: BufferedReader) -> bytes:
        """The next marked line, or nothing if the process has ended."""
        while True:
            printed, mark, rest = self._unread.partition(MARK)
            line, line_end, after = rest.partition(b"\n")
            if line_end:
                self._print(printed)
                self._unread = after
                return line + line_end
            if not (more := pipe.read1()):
                self._print(printed)
                self._unread = b""
                return b""
            if not mark:  # the last few bytes may be the start of one
                printed = printed[: -len(MARK)]
            self._print(printed)
            self._unread = self._unread.removeprefix(printed) + more

    def add(self, line: str) -> None:
        """Add the entry that the line holds as JSON."""
        self._end_print()
        with suppress(ValueError):  # another thread of the agent's printed into the line
            event, text, place, remark = map(str, json.loads(line))
            self._entries.append(Entry(Event(event), text, place, remark))

    def typed_line(self) -> str:
        """Show what has been printed, such as the debugger's prompt, and wait for a line."""
        assert self._debugging.terminal
        transcript = self.take()
        self._entries = [entry for entry in transcript if entry.event is not Event.PRINT]
        return self._debugging.terminal("\n".join(text_of(transcript, Event.PRINT)))

    def take(self) -> Transcript:
        """The entries since the last call."""
        self._end_print()
        if self._bytes_dropped:
            note = f"[and {self._bytes_dropped:,} more bytes; --agent-log FILE keeps them all]"
            self._entries.append(Entry(Event.PRINT, note))
        self._lines_left, self._bytes_left, self._bytes_dropped = MOST_LINES, MOST_BYTES, 0
        transcript, self._entries = tuple(self._entries), []
        return transcript

    def _print(self, printed: bytes) -> None:
        if printed and (log := self._debugging.log):
            try:
                with Path(log).open("ab") as file:
                    file.write(printed)
            except OSError as error:
                raise InputError(f"cannot write {log}: {error.strerror}") from None
        kept = b"".join(printed[: self._bytes_left].splitlines(keepends=True)[: self._lines_left])
        self._printed += kept
        self._lines_left -= kept.count(b"\n")
        self._bytes_left -= len(kept)
        self._bytes_dropped += len(printed) - len(kept)

    def _end_print(self) -> None:
        if self._printed:
            self._entries.append(Entry(Event.PRINT, self._printed.decode(errors="replace")))
            self._printed = b""
