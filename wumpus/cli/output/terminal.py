"""How the commands print: remarks, progress, and rows of styled text.

Rows are laid out here because rich's tables take milliseconds each, and a narration has thousands.
"""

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
    click.echo(printable(text), err=err)


def warn(message: str) -> None:
    say(f"Warning: {message}", err=True)


def plain_console() -> Console:
    return Console(highlight=False, markup=False, emoji=False)


@contextmanager
def progress_bar(what: str, total: int) -> Iterator[Callable[..., None]]:
    """Gives a function to call with `completed=` so many."""
    from rich.progress import MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar:
        yield partial(bar.update, bar.add_task(what, total=total))


def span(text: str, style: str = "") -> Segment:
    return Segment(text, Style.parse(style) if style else None)


def wrapped(console: Console, text: str, width: int) -> list[str]:
    if cell_len(text := printable(text)) <= width and "\n" not in text:
        return [text]
    return [line.plain.rstrip() for line in Text(text).wrap(console, width)]


def print_rows(console: Console, rows: Iterable[Row], indent: int = 0) -> None:
    """What does not fit the width is cut off."""
    margin, end = Segment(" " * indent), Segment.line()
    console.print(Segments(segment for row in rows for segment in (margin, *row, end)))
