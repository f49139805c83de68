"""Where the shipped assets are, and how users' files are read."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import webencodings

from wumpus.errors import InputError

MAX_FILE_MB = 64

_DOCUMENTS = ".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf"
_IN_WHEEL = Path(__file__).parent / "_assets"
ASSETS = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parent.parent / "assets"


def read_text(path: str | Path) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Its lines end in \\n."""
    if (suffix := Path(path).suffix.lower()) in _DOCUMENTS:
        raise InputError(f"{path}: a {suffix} document cannot be read; save it as plain text, .txt")
    try:
        if Path(path).stat().st_size > MAX_FILE_MB * 2**20:
            raise InputError(f"{path}: the file is over the limit of {MAX_FILE_MB} MB")
        text: str = webencodings.decode(Path(path).read_bytes(), "utf-8", errors="strict")[0]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: line {line}: this is not UTF-8 text; save it as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{path}: this has a NUL byte, so it is not UTF-8 text; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def piped_lines(stream: Iterable[bytes]) -> Iterator[str]:
    """The lines of text in a stream, as they arrive. Its encodings are those of `read_text`."""
    unfinished = ""
    try:
        for piece in webencodings.iter_decode(stream, "utf-8", errors="strict")[0]:
            *lines, unfinished = (unfinished + piece).replace("\r", "\n").split("\n")
            yield from lines
    except UnicodeDecodeError:
        raise InputError("the input is not UTF-8 text; save it as UTF-8") from None
    yield unfinished


def check_version(what: object, version: int, newest: int) -> None:
    """Refuse a file whose format is newer than this program."""
    if version > newest:
        raise InputError(
            f"{what} has format version {version}, "
            f"and this program reads up to version {newest}; update it"
        )
