"""Unpacking one student's files into a folder, within limits."""

import re
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from wumpus.errors import InputError
from wumpus.evaluation.listing import files_under, is_litter

# For one student, with every zip unpacked. Litter, such as .git or venv, does not count.
MOST_FILES, MOST_MB = 2_000, 100
DEEPEST = 3  # zips, one inside another


class File(NamedTuple):
    """A file on the disk or in a zip."""

    path: PurePosixPath  # that it is to have in the student's folder
    size: int  # a zip gives no more bytes than it states here
    open: Callable[[], IO[bytes]]

    @property
    def leads_outside(self) -> bool:
        return ".." in self.path.parts or bool(re.match(r"/|[A-Za-z]:/", str(self.path)))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def files_on_disk(path: Path, top: Path) -> list[File]:
    """The file, or the files in the folder, with their paths from `top`."""
    with _explained(path.name):
        return [
            File(PurePosixPath(*one.relative_to(top).parts), one.stat().st_size, _opener(one))
            for one in (files_under(path) if path.is_dir() else [path])
        ]


def open_zip(path: Path) -> ZipFile:
    """Open a zip, or raise an InputError that says what is wrong with it."""
    with _explained(path.name):
        return ZipFile(path)


def files_in_zip(archive: ZipFile) -> Iterator[File]:
    """The zip's files, without the litter. Some zips made on Windows have \\ in their paths."""
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        file = File(PurePosixPath(name), member.file_size, partial(archive.open, member))
        is_wanted = file.path.parts and not any(map(is_litter, file.path.parts))
        if file.leads_outside or (is_wanted and not name.endswith("/")):
            yield file


def unpack(files: Iterable[File], folder: Path) -> None:
    """Write the files into the folder. A zip among them, a.zip, is also unpacked into a/."""
    count = size = 0
    with _explained(folder.name):
        folder.mkdir(parents=True)

    def write_all(files: list[File], place: Path, depth: int, source: str) -> None:
        nonlocal count, size
        count, size = count + len(files), size + sum(file.size for file in files)
        if count > MOST_FILES:
            raise InputError(f"{source} passes the limit of {MOST_FILES:,} files")
        if size > MOST_MB * 2**20:
            raise InputError(f"{source} passes the limit of {MOST_MB} MB when it is unpacked")
        for file in files:
            if file.leads_outside:
                raise InputError(f"{source} has a path that leads outside its folder: {file.path}")
        written = [_write(file, place, source) for file in files]
        for path in filter(lambda path: is_zip(path.name), written):
            if depth == DEEPEST:
                raise InputError(f"{path.name} passes the limit of {DEEPEST} zips, one in another")
            with open_zip(path) as archive:
                write_all(list(files_in_zip(archive)), _free_folder(path), depth + 1, path.name)

    write_all(list(files), folder, 0, "the hand-in")


def _free_folder(archive: Path) -> Path:
    """A folder beside the zip and named after it, which holds nothing that could be replaced."""
    folder = archive.with_suffix("")
    while folder.exists():
        folder = folder.with_name(f"{folder.name}_")
    return folder


def _write(file: File, folder: Path, source: str) -> Path:
    # Windows allows none of these characters in a name, and takes a colon for a drive.
    target = folder.joinpath(*(re.sub(r'[<>:"|?*\\]', "_", part) for part in file.path.parts))
    with _explained(f"{file.path} in {source}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        with file.open() as reading, target.open("wb") as writing:
            shutil.copyfileobj(reading, writing)
    return target


def _opener(path: Path) -> Callable[[], IO[bytes]]:
    return lambda: path.open("rb")


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, LZMAError, ValueError, zlib.error) as error:
        raise InputError(f"{name} is corrupt: {error}") from None
    except NotImplementedError as error:
        raise InputError(f"cannot unpack {name}: {error}") from None
    except RuntimeError:
        raise InputError(f"cannot unpack {name}: it needs a password") from None
    except OSError as error:
        raise InputError(f"cannot unpack {name}: {error.strerror or error}") from None
