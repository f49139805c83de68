"""Text fields and dialogs, as values."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wumpus.errors import InputError

LONGEST_TEXT = 1000


@dataclass
class Field:
    """One line of text that the user can edit."""

    label: str
    text: str = ""
    prompt: str = ""  # shown while it is empty
    caret: int = LONGEST_TEXT
    selected: bool = True  # all of it, so that typing replaces it
    suggestions: Sequence[str] = ()  # texts that a click puts in it
    beside: bool = False  # it shares a row with the field before it

    def path(self, folder: Path | None = None) -> str:
        """The text as the path of a file, which is in that folder unless it says otherwise."""
        if not (text := self.text.strip().strip('"')):
            raise InputError("type a name")
        path = os.path.expanduser(text)  # noqa: PTH111 (never raises)
        return str(folder / path) if folder else path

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
        elif key == "delete":
            self.text = self.text[:caret] + self.text[caret + 1 :]
        elif key == "backspace" and caret:
            self.text, self.caret = self.text[: caret - 1] + self.text[caret:], caret - 1


class Choice(NamedTuple):
    """A button of a dialog."""

    label: str
    key: str
    run: Callable[[], object]  # an InputError from it is shown in the dialog


class Item(NamedTuple):
    """A row of a list, which can be clicked."""

    title: str
    run: Callable[[], object]
    detail: str = ""
    icon: str = ""  # a sprite's name, or one character
    aside: str = ""


@dataclass
class Dialog:
    """A box in front of the game, which takes the keys and the mouse until it is closed."""

    title: str
    text: str = ""
    choices: Sequence[Choice] = ()  # Escape cancels, besides
    fields: Sequence[Field] = ()
    items: Sequence[Item] = ()
    table: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # of keys, by heading
    is_menu: bool = False  # it hangs from the header, and a click elsewhere closes it
    focus: int = 0
    scroll: float = 0
    error: str = ""
