"""Text fields and dialogs, as values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

LONGEST_TEXT = 1000


@dataclass
class Field:
    label: str
    text: str = ""
    prompt: str = ""  # shown while it is empty
    caret: int = LONGEST_TEXT

    def type(self, text: str) -> None:
        typed = "".join(filter(str.isprintable, text))[: LONGEST_TEXT - len(self.text)]
        before, after = self.text[: self.caret], self.text[self.caret :]
        self.text, self.caret = before + typed + after, len(before + typed)

    def press(self, key: str) -> None:
        caret = min(self.caret, len(self.text))
        moves = {"left": caret - 1, "backspace": caret - 1, "right": caret + 1}
        self.caret = max(0, (moves | {"home": 0, "end": LONGEST_TEXT}).get(key, caret))
        if key == "delete" or (key == "backspace" and caret):
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]
        elif key in ("ctrl+backspace", "ctrl+u"):
            self.text = ""


class Choice(NamedTuple):
    label: str
    key: str
    run: Callable[[], object]  # an InputError from it is shown in the dialog


@dataclass
class Dialog:
    title: str
    text: str = ""
    choices: Sequence[Choice] = ()  # Escape cancels, besides
    fields: Sequence[Field] = ()
    table: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # of keys, by heading
    focus: int = 0
    error: str = ""
