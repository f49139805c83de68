"""How the commands print: remarks, progress, and rows of styled text.

Rows are laid out here because rich's tables take milliseconds each, and a narration has thousands.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

import click
from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from wumpus.wording import printable

Row = list[Segment]


def say(text: str, err: bool = False) -> None:
    """Print a line, with any control characters in it made harmless."""
    click.echo(printable(text), err=err)


def warn(message: str) -> None:
    """Print a warning on standard error."""
    say(f"Warning: {message}", err=True)


def plain_console() -> Console:
    """A console that prints text as it is, with no markup read from it."""
    # On Windows, rich takes a file or a pipe for an old console, and gives it a column less.
    legacy_windows = None if sys.stdout and sys.stdout.isatty() else False
    return Console(highlight=False, markup=False, emoji=False, legacy_windows=legacy_windows)


@contextmanager
def progress_bar(what: str, total: int | None) -> Iterator[Callable[..., None]]:
    """Show a bar on a terminal. To move it, call the function given with `completed=N`."""
    from rich.progress import MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar:
        yield partial(bar.update, bar.add_task(what, total=total))


def span(text: str, style: str = "") -> Segment:
    """A piece of a row, in one of rich's styles."""
    return Segment(text, Style.parse(style) if style else None)


def wrapped(console: Console, text: str, width: int) -> list[str]:
    """The text as lines that fit the width."""
    if cell_len(text := printable(text)) <= width and "\n" not in text:
        return [text]
    return [line.plain.rstrip() for line in Text(text).wrap(console, width)]


def print_rows(console: Console, rows: Iterable[Row], indent: int = 0) -> None:
    """Print the rows. What does not fit the console's width is cut off."""
    margin, end = Segment(" " * indent), Segment.line()
    console.print(Segments(segment for row in rows for segment in (margin, *row, end)))
