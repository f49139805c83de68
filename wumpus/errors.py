"""The errors that are the user's to fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input, or input past a stated limit. The message names the cause."""


class AgentError(Exception):
    """A user's agent failed, which ends its episode. The message is the cause."""


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Say in which line of a file an error was met."""
    try:
        yield
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None
