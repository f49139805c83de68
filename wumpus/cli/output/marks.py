"""Marks in the terminal: those of a class, and those beside the lines of one file."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console

from wumpus.cli.output.terminal import Row, say, span, wrapped
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.wording import one_line


def print_marks(feedback: Sequence[Feedback], points: float | None, verdicts: bool = True) -> None:
    """A line for each student and, with points, the rule by which they were given."""
    names = [one_line(f"{f.hand_in.name}{' (late)' if f.hand_in.late else ''}") for f in feedback]
    width = max(map(cell_len, names))
    if points:
        say(f"Marks out of {points:g}. {feedback[0].rule}")
    for name, one in zip(names, feedback, strict=True):
        columns = [set_cell_size(name, width)]
        if points:
            columns.append(f"{one.mark(points):6.2f}")
        if verdicts:
            columns.append(one_line(one.verdict.partition("\n")[0]))  # the page has the rest
        say("  ".join(columns))


def marked_line(console: Console, ok: bool, label: str, text: str) -> Iterator[Row]:
    """A tick or a cross, the line's number, and its text, wrapped to the right of those."""
    margin = [span("✓ ", "green") if ok else span("✗ ", "bold red"), span(f"{label}. ", "dim")]
    indent = len(label) + 4
    for words in wrapped(console, text, console.width - indent):
        yield [*margin, span(words)]
        margin = [span(" " * indent)]
