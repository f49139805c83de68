"""A marked proof, printed in the terminal."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from kb import MarkedProof
from wumpus.cli.output.marks import marked_line
from wumpus.cli.output.terminal import Row, plain_console, print_rows, span, wrapped
from wumpus.wording import counted, printable

_WIDEST_COLUMN = 48  # of formulas; a longer one pushes its own reason aside


def print_marked_proof(marked: MarkedProof) -> None:
    """Each line with its mark and any problem, and then the verdict."""
    console = plain_console()
    print_rows(console, _rows(console, marked))
    console.print()
    console.print(Text(printable(verdict(marked)), "bold green" if marked.valid else "bold red"))


def verdict(marked: MarkedProof) -> str:
    """The result in a sentence or two."""
    if marked.valid:
        return f"Every line is right. This proves {marked.conclusion}."
    wrong = marked.wrong_lines
    if not wrong:
        return f"Every line is right, but {marked.problem}."
    lines = (
        f"{wrong} of {counted(len(marked.lines), 'line')} {'is' if wrong == 1 else 'are'} wrong."
    )
    return f"{lines} Also, {marked.problem}." if marked.problem else lines


def _rows(console: Console, marked: MarkedProof) -> Iterator[Row]:
    formulas = ["│ " * line.written.depth + line.written.text for line in marked.lines]
    width = max((size for size in map(cell_len, formulas) if size <= _WIDEST_COLUMN), default=0)
    digits = max(len(line.written.label) for line in marked.lines)
    indent = digits + 6  # of a problem
    for line, formula in zip(marked.lines, formulas, strict=True):
        text = f"{formula:{width}}   {line.written.justification.text}".rstrip()
        yield from marked_line(console, line.ok, line.written.label.rjust(digits), text)
        if not line.ok:
            sentence = line.problem[0].upper() + line.problem[1:]
            sentence += "" if sentence.endswith("?") else "."
            for words in wrapped(console, sentence, console.width - indent):
                yield [span(" " * indent + words, "red")]
