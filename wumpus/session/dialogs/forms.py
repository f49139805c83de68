"""Text fields and dialogs, as values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

LONGEST_TEXT = 1000


@dataclass
class Field:
    """One line of text that the user can edit."""

    label: str
    text: str = ""
    prompt: str = ""  # shown while it is empty
    caret: int = LONGEST_TEXT
    selected: bool = True  # all of it, so that typing replaces it

    def type(self, text: str) -> None:
        if self.selected:
            self.text, self.selected = "", False
        typed = "".join(filter(str.isprintable, text))[: LONGEST_TEXT - len(self.text)]
        before, after = self.text[: self.caret], self.text[self.caret :]
        self.text, self.caret = before + typed + after, len(before + typed)

    def press(self, key: str) -> None:
        caret, erases = min(self.caret, len(self.text)), key in ("backspace", "delete")
        moves = {"left": caret - 1, "right": caret + 1, "home": 0, "end": LONGEST_TEXT}
        if key == "ctrl+a":
            self.selected = True
        elif key in moves:
            self.caret, self.selected = max(0, moves[key]), False
        elif key in ("ctrl+backspace", "ctrl+u") or (erases and self.selected):
            self.text = ""
        elif erases and (gone := caret - (key == "backspace")) >= 0:
            self.text, self.caret = self.text[:gone] + self.text[gone + 1 :], gone


class Choice(NamedTuple):
    """A button of a dialog."""

    label: str
    key: str
    run: Callable[[], object]  # an InputError from it is shown in the dialog


@dataclass
class Dialog:
    """A box in front of the game, which takes the keys and the mouse until it is closed."""

    title: str
    text: str = ""
    choices: Sequence[Choice] = ()  # Escape cancels, besides
    fields: Sequence[Field] = ()
    table: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # of keys, by heading
    focus: int = 0
    error: str = ""
