"""Writing users' files, so that none is lost."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import combinations, product
from pathlib import Path

from wumpus.errors import InputError


def write_whole(path: str | Path, content: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """A draft to write, which then becomes the file. On any failure, the file stays as it was."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {path}: it is not a file")
    draft = target.with_name(f".wumpus-{os.getpid()}.tmp")
    try:
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None


def check_outputs(outputs: Mapping[str, str | None], inputs: Mapping[str, str | None]) -> None:
    """Refuse an output that would replace an input or another output. The keys say what each is."""
    for (role, path), (other_role, other) in [
        *product(outputs.items(), inputs.items()),
        *combinations(outputs.items(), 2),
    ]:
        if path and other and _same_file(path, other, to_be_made=other_role in outputs):
            raise InputError(f"{path} is both {other_role} and {role}; give {role} another name")


def _same_file(one: str, other: str, to_be_made: bool) -> bool:
    try:
        return Path(one).samefile(other)
    except OSError:  # Windows and macOS would take names that differ in case for one
        return to_be_made and os.path.realpath(one).lower() == os.path.realpath(other).lower()
