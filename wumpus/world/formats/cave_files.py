"""Cave files: finding them, telling their formats apart, reading and writing them."""

import os
import re
import warnings
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.files import ASSETS, read_text
from wumpus.world.cave import Cave
from wumpus.world.formats import course_formats, picture_format

SAMPLES = ASSETS / "caves"
OWN_SCORING = "a dotted map does not bring its course's scoring, so this program's rules apply"

# Three characters or more, with a letter that no cell of a picture has.
_ORDINARY_WORD = re.compile(r"[^\W\dpwga]\w\w|\w\w[^\W\dpwga]")

WRITERS = {
    "picture": picture_format.write,
    "wsu": course_formats.write_wsu,
    "uci": course_formats.write_uci,
}


class CaveFile(NamedTuple):
    """What reading a cave file gives."""

    cave: Cave
    rules_name: str  # the rules that go with the file's format
    warnings: list[str]


def sample_names() -> list[str]:
    """The names of the caves that come with the program."""
    return sorted(path.stem for path in SAMPLES.glob("*.txt"))


def load_cave(path: str | Path) -> Cave:
    """The cave in a file of any format, a shipped sample by name, or a picture in one line."""
    file = read_cave_file(path)
    for warning in file.warnings:
        warnings.warn(warning, stacklevel=2)
    return file.cave


def read_cave_file(path: str | Path) -> CaveFile:
    """As `load_cave`, with the name of the format's rules, and the warnings as a list."""
    text = None
    if isinstance(path, str) and not os.path.isfile(path):
        if picture_format.is_one_line(path):
            text = path.replace("/", "\n")
        elif path.lower() in sample_names():
            path = SAMPLES / f"{path.lower()}.txt"
        elif path.isalpha():
            raise InputError(f"{path} is neither a file nor a sample ({', '.join(sample_names())})")
    text = text or read_text(path)
    try:
        file = parse_cave(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return file._replace(warnings=[f"{path}: {warning}" for warning in file.warnings])


def parse_cave(text: str) -> CaveFile:
    """The cave in a text of any format. A title above it is skipped, with a warning."""
    lines = [
        (number, content)
        for number, line in enumerate(text.split("\n"), 1)
        if not line.lstrip(' \t"').startswith("#")
        and (content := line.partition("#")[0]).strip(" ")
    ]
    skipped = []
    while lines and _is_title(lines[0][1]):
        title, text = lines.pop(0)
        skipped.append(
            f"line {title}: {text.strip()[:40]!r} was taken for a title, not for part of the cave;"
            " if it is one, start it with #"
        )
        if lines and not _words(lines[0][1]) and len(lines[0][1]) > 1:
            raise InputError(
                f"line {lines[0][0]}: this empty row may be the top of the cave or a gap under the "
                f"title in line {title}; delete it, or put a . in it"
            )
    first_word = next((words[0] for _, line in lines if (words := _words(line))), "")
    if first_word in course_formats.WSU_WORDS:
        return CaveFile(course_formats.read_wsu(_rows(lines)), "wsu", skipped)
    if first_word.isdecimal():
        rows = _rows(lines)
        if len(rows[0][1]) == 1 and len(rows) > 1 and not rows[1][1][0].isdecimal():
            return CaveFile(course_formats.read_dotted(rows), "classic", [*skipped, OWN_SCORING])
        cave, dropped = course_formats.read_uci(rows)
        return CaveFile(cave, "uci", skipped + dropped)
    return CaveFile(picture_format.read(lines), "classic", skipped)


def _words(line: str) -> list[str]:
    return re.findall(r'[^\s,;"]+', line.lower())


def _rows(lines: list[tuple[int, str]]) -> list[course_formats.Row]:
    return [(number, words) for number, line in lines if (words := _words(line))]


def _is_title(line: str) -> bool:
    """Whether the line is mostly ordinary words, and so not a mistyped line of a cave."""
    words = _words(line)
    prose = [word for word in words if _ORDINARY_WORD.search(word)]
    cells = [word for word in words if picture_format.is_cell(word)]
    if not prose or len(cells) >= len(prose):
        return False
    misspelt = (
        len(words) > 1
        and all(word.isdecimal() for word in words[1:])
        and get_close_matches(words[0], course_formats.WSU_WORDS)
    )
    return not misspelt and not set(prose) <= set(course_formats.WSU_WORDS)
