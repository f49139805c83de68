"""Writing users' files, so that none is lost.

A command describes each file that it will write as an `Output`, and calls `check_outputs` before
it does any work:

    proof = Output("--export", path, "proof")
    check_outputs([proof], {"the cave": cave_path}, force)
    ...
    proof.write(text)

Each output ends in a mark: a comment that holds its kind and a checksum of all that comes before.
Only a file whose mark is right is replaced without --force. A file that the user wrote has no
mark, and one that the user edited has the wrong checksum.
"""

import os
import struct
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations
from pathlib import Path

from wumpus.errors import InputError

_COMMENT_SIGNS = {".cnf": b"c", ".mmd": b"%%", ".tex": b"%"}  # other text has a #


@dataclass(frozen=True)
class Output:
    """A file that a command was asked to write."""

    option: str  # that named the file, such as --trace
    path: str | None  # None if the option was not given
    kind: str  # what the file holds, such as "trace"
    suffix: str = ""  # of the file's format, if the path's own suffix does not decide that

    def write(self, content: str | bytes) -> None:
        """Write the content and its mark."""
        assert self.path
        data = content.encode() if isinstance(content, str) else content
        write_whole(self.path, self._marked(data))

    def mark(self) -> None:
        """Add the mark to the file, which another function has just written."""
        assert self.path
        with _errors_explained(self.path), Path(self.path).open("r+b") as file:
            content = file.read()
            file.seek(0)
            file.write(self._marked(content))

    @contextmanager
    def marked_afterwards(self) -> Iterator[None]:
        """Mark the file when the block ends, however it ends, if the block wrote to it."""
        before = self._time_of_change()
        try:
            yield
        finally:
            if self._time_of_change() not in (before, None):
                self.mark()

    def may_replace(self, file: Path) -> bool:
        """Whether the file is empty, or an output of this kind that nobody has changed."""
        size, ending_size = file.stat().st_size, len(self._ending(b""))
        if size < ending_size:
            return size == 0
        with file.open("rb") as opened:
            opened.seek(size - ending_size)
            ending = opened.read()
            if b"checksum" not in ending:  # so that a film, say, is not read whole
                return False
            opened.seek(0)
            return ending == self._ending(opened.read(size - ending_size))

    def _time_of_change(self) -> int | None:
        if self.path and Path(self.path).exists():
            return Path(self.path).stat().st_mtime_ns
        return None

    @property
    def _format(self) -> str:
        return self.suffix or Path(self.path or "").suffix.lower()

    def _marked(self, content: bytes) -> bytes:
        """The content with its mark. What closes the format is moved to after the mark."""
        match self._format:
            case ".json":
                body = content.rstrip().removesuffix(b"}").rstrip()
            case ".png":
                body = content.removesuffix(_png_chunk(b"IEND"))
            case ".gif":
                body = content.removesuffix(b";")
            case _:
                body = content.removesuffix(b"\n") + b"\n" if content else b""
        return body + self._ending(body)

    def _ending(self, body: bytes) -> bytes:
        """What follows the body: the mark, in a form that readers of the format pass over."""
        mark = f"wumpus {self.kind}, checksum {sha256(body).hexdigest()[:16]}".encode()
        match self._format:
            case ".json":
                return b',\n  "mark": "' + mark + b'"\n}\n'
            case ".png":
                return _png_chunk(b"tEXt", b"Comment\0" + mark) + _png_chunk(b"IEND")
            case ".gif":  # a comment extension, and then the trailer
                return b"!\xfe" + bytes([len(mark)]) + mark + b"\0;"
            case ".html":
                return b"<!-- " + mark + b" -->\n"
            case text:
                return _COMMENT_SIGNS.get(text, b"#") + b" " + mark + b"\n"


def _png_chunk(name: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def check_outputs(
    outputs: Iterable[Output], inputs: Mapping[str, str | None], force: bool = False
) -> None:
    """Refuse an output that cannot be written, or that would replace a file of the user's.

    The keys of `inputs` say what each is. Not even `force` replaces an input or another output.
    """
    wanted = [(output, output.path) for output in outputs if output.path is not None]
    for (one, path), (other, other_path) in combinations(wanted, 2):
        # Windows and macOS take names that differ only in case for one name.
        if os.path.realpath(path).lower() == os.path.realpath(other_path).lower():
            raise _both(path, other.option, one.option)
    for output, path in wanted:
        with _errors_explained(path):
            target = _target(path)
            if not target.exists():
                target.touch()  # only trying shows that the folder and the name will do
                target.unlink()
                continue
            for role, source in inputs.items():
                if source and os.path.exists(source) and target.samefile(source):
                    raise _both(path, role, output.option)
            if not (force or output.may_replace(target)):
                raise InputError(
                    f"{path} exists, and is not an unchanged {output.kind} from an earlier run; "
                    f"give {output.option} another name, or add --force to replace the file"
                )
            target.open("ab").close()  # it may be read-only, or held by another program


def _both(path: str, role: str, option: str) -> InputError:
    return InputError(f"{path} is both {role} and {option}; give {option} another name")


def write_whole(path: str | Path, content: str | bytes) -> None:
    """Write a file with no mark, over whatever is there. Text is written as UTF-8."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a draft to write, which then becomes the file. On any failure, the file is unchanged."""
    with _errors_explained(path):
        target = _target(path)
        draft = target.with_name(f".wumpus-{os.getpid()}.tmp")
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    """Make the folder and its parents, unless they exist."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None


def _target(path: str | Path) -> Path:
    """The file that the path leads to, through any links."""
    if Path(path).exists() and not Path(path).is_file():
        raise InputError(f"cannot write {path}: it is not a file")
    return Path(os.path.realpath(path))


@contextmanager
def _errors_explained(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror
        if isinstance(error, FileNotFoundError) and not Path(path).parent.exists():
            cause = f"there is no folder {Path(path).parent}"
        elif isinstance(error, PermissionError) and sys.platform == "win32":
            cause = (
                f"{cause}. If it is open in another program, such as Excel, "
                "close it and give the same command again"
            )
        raise InputError(f"cannot write {path}: {cause}") from None
