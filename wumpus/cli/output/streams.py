"""Standard output and standard error, when they go to a file or a pipe, where writing can fail."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO


class PrintingFailed(Exception):
    """Standard output takes no more. It is no OSError, so that no library takes it for its own."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"cannot write the output: {error.strerror}")
        # Such as `head`, which has read all that it wants. Windows reports that as EINVAL.
        self.reader_left = error.errno in (errno.EPIPE, errno.EINVAL)


class _Redirected(io.FileIO):
    """A file or pipe that, once a write has failed, drops all that is written to it."""

    raises = True
    error: OSError | None = None

    def write(self, data: Any) -> int:
        if not self.error:
            try:
                return super().write(data)
            except OSError as error:
                self.error = error
                if self.raises:
                    raise PrintingFailed(error) from None
        return len(data)


def set_up_streams() -> None:
    """Print in UTF-8, and raise PrintingFailed once if standard output fails."""
    sys.stdout = _in_utf8(sys.stdout, raises=True)
    sys.stderr = _in_utf8(sys.stderr, raises=False)  # there is nowhere to report its failure


def _in_utf8(stream: TextIO, raises: bool) -> TextIO:
    """Redirected output on Windows would otherwise be cp1252, which has no ∧."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return stream
    file = _Redirected(stream.fileno(), "w", closefd=False)
    file.raises = raises
    return io.TextIOWrapper(
        io.BufferedWriter(file), "utf-8", "backslashreplace", line_buffering=True
    )


@contextmanager
def finishing_regardless() -> Iterator[None]:
    """Hold back any PrintingFailed until the block ends, so that the block saves its files."""
    file = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    if not isinstance(file, _Redirected):
        yield
        return
    file.raises = False
    try:
        yield
    finally:
        file.raises = True
    if file.error:
        raise PrintingFailed(file.error)
