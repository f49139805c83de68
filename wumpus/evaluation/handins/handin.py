"""One student's work, and the file in it that is to be marked."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.evaluation.listing import storable

Warn = Callable[[str], object]


class HandIn(NamedTuple):
    """One student's file or folder."""

    name: str
    path: Path
    id: str = ""  # the student's number in Canvas
    late: bool = False
    unpacked: tuple[Path, str] | None = None  # a temporary folder, and the source that it copies
    problem: str | None = None  # why it could not be unpacked

    def shown(self, text: str | Path) -> str:
        """The text or the path, with its source in place of the temporary folder."""
        if not self.unpacked:
            return storable(str(text))
        folder, source = self.unpacked
        return storable(str(text).replace(str(folder), source))

    def nearest(self, candidates: Sequence[Path], advice: str, warn: Warn) -> Path:
        """The file that is nearest to the top of the folder. A tie is an InputError."""
        depth = min(len(path.parts) for path in candidates)
        first, *rivals = sorted(path for path in candidates if len(path.parts) == depth)
        if rivals:
            names = ", ".join(path.relative_to(self.path).as_posix() for path in (first, *rivals))
            raise InputError(f"the work may be in any of {names}; {advice}")
        if others := sorted(str(path) for path in candidates if path != first):
            warn(self.shown(f"{first} is taken, and not {', '.join(others)}"))
        return first


class Assignment(NamedTuple):
    """How to tell, by a file's name, what it is to a piece of homework."""

    is_work: Callable[[str], bool]  # it may be what is marked
    is_shared: Callable[[str], bool]  # at the top of the class's folder, it is the teacher's
    usual_names: Sequence[str]  # in lower case; they say what the work is, and not whose
