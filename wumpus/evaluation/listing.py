"""The files in a user's folder, and their names."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from wumpus.errors import InputError


def entries(folder: str | Path) -> list[Path]:
    """What a person sees in the folder, in the order they see it."""
    try:
        paths = [path for path in Path(folder).iterdir() if not is_litter(path.name)]
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from None
    return sorted(paths, key=lambda path: natural_order(path.name))


def natural_order(name: str) -> tuple[str, str]:
    """A key that sorts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower()), name


def files_under(folder: Path) -> Iterator[Path]:
    """The files in the folder and its subfolders, without the litter."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_litter(name)]
        yield from filter(Path.is_file, (Path(parent, n) for n in names if not is_litter(n)))


def checksum(path: Path) -> str:
    """A short hash of the file's bytes."""
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:16]


def source_text(path: Path) -> str:
    """A program's text, to search in. If it cannot be read, loading it will say so."""
    with suppress(OSError):
        return path.read_text(encoding="utf-8", errors="replace")
    return ""


def is_litter(name: str) -> bool:
    """Whether a system or a tool made the file, and not a person."""
    litter = ("__pycache__", "__macosx", "thumbs.db", "desktop.ini", "venv")
    return name.startswith((".", "~$")) or name.lower() in litter


def storable(text: str) -> str:
    """The text with any undecodable bytes escaped. Names from foreign archives have them."""
    return text.encode(errors="backslashreplace").decode()
