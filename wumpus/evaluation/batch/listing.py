"""The files in a user's folder, and their names."""

import re
from pathlib import Path

from wumpus.errors import InputError


def entries(folder: str | Path) -> list[Path]:
    """What a person sees in the folder, in the order they see it: 2 comes before 10."""
    try:
        paths = [path for path in Path(folder).iterdir() if not is_litter(path.name)]
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from None
    return sorted(
        paths, key=lambda p: (re.sub(r"\d+", lambda n: n[0].zfill(20), p.name.lower()), p)
    )


def is_litter(name: str) -> bool:
    litter = ("__pycache__", "__macosx", "thumbs.db", "desktop.ini", "venv")
    return name.startswith((".", "~$")) or name.lower() in litter


def storable(text: str) -> str:
    """A name unpacked from another system's archive may hold bytes that are not text."""
    return text.encode(errors="backslashreplace").decode()
