"""An explanation printed in the terminal: a numbered proof, or two cases that both fit."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from kb import Answer, Explanation, Line, model_rows
from wumpus.cli.output.drawing import MOST_SHOWN, draw_cave
from wumpus.cli.output.terminal import Row, print_rows, span, wrapped
from wumpus.reasoning.evidence import Shot
from wumpus.reasoning.questions import cells_of
from wumpus.wording import MEANINGS, printable
from wumpus.world.cave import Cave
from wumpus.world.grid import label

_STYLES = {Answer.ENTAILED: "bold green", Answer.REFUTED: "bold red", Answer.UNKNOWN: "bold yellow"}
_LONGEST_FORMULA = 400  # characters; the exports have it whole
_MOST_LINES = 200


class _Entry(NamedTuple):
    number: str
    gutter: str
    formula: str
    reason: str
    style: str = ""
    reason_style: str = ""


def draw_verdict(query: object, answer: Answer) -> Text:
    return Text.assemble(
        (_fit(str(query)), "bold"), " is ", (answer, _STYLES[answer]), f": {MEANINGS[answer]}."
    )


def print_explanation(
    console: Console, why: Explanation, caves: Sequence[Cave] = (), shots: Sequence[Shot] = ()
) -> None:
    """All but the verdict. `caves` stand in for the two models of an unknown answer."""
    if why.answer is not Answer.UNKNOWN:
        print_rows(console, proof_rows(console, why, console.width))
    else:
        console.print(_two_caves(why, caves, shots) if caves else _two_models(why))


def proof_rows(console: Console, why: Explanation, width: int) -> Iterator[Row]:
    entries = _entries(why)
    digits = max((len(entry.number) for entry in entries), default=0)
    room = max(width - digits - 4, 20)
    formulas = max((cell_len(entry.gutter + entry.formula) for entry in entries), default=0)
    reasons = max((cell_len(entry.reason) for entry in entries), default=0)
    left = min(formulas, max(room - reasons, room // 2))
    for number, gutter, formula, reason, style, reason_style in entries:
        for mark, words, remark in zip_longest(
            [number],
            wrapped(console, formula, max(left - len(gutter), 10)),
            wrapped(console, reason, room - left),
            fillvalue="",
        ):
            gap = " " * (left + 2 - cell_len(gutter + words)) * bool(remark)
            margin = span(f"{mark:>{digits}}  {gutter}", "dim")
            yield [margin, span(words + gap, style), span(remark, reason_style)]
            gutter = gutter.replace("┌", "│")
    if why.limit:
        yield from ([span(line, "yellow")] for line in wrapped(console, why.limit, width))


def _entries(why: Explanation) -> list[_Entry]:
    def entry(line: Line) -> _Entry:
        return _Entry(
            f"{line.number}.",
            line.gutter,
            _fit(line.text()),
            _fit(line.justification),
            "bold" if why.steps and line is lines[-1] else "",
            "cyan" if line.premise else "dim",
        )

    lines, half = why.lines(), _MOST_LINES // 2
    if len(lines) <= _MOST_LINES:
        return list(map(entry, lines))
    gap = _Entry("⋮", "", f"{len(lines) - _MOST_LINES:,} more lines", "--format text has them all")
    return [*map(entry, lines[:half]), gap, *map(entry, lines[-half:])]


def _two_models(why: Explanation) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for caption, literals in model_rows(why):
        table.add_row(caption, Text(printable(", ".join(literals))))
    return table


def _two_caves(why: Explanation, caves: Sequence[Cave], shots: Sequence[Shot]) -> RenderableType:
    from rich.columns import Columns

    def picture(caption: str, cave: Cave) -> Text:
        text = Text.assemble((caption, "bold"), no_wrap=True)
        for row in draw_cave(cave, around, shots):
            text.append("\n").append_tokens((words, style) for words, style, _ in row)
        return text

    around = next(iter(cells_of(why.query)), caves[0].entrance)
    pictures = map(picture, ("True in this cave", "False in this one"), caves)
    legend = Text("Both fit everything perceived.   P pit   W wumpus   G gold", "dim")
    if any(shot.scream for shot in shots):
        legend.append("   w dead")
    if max(caves[0].size) > MOST_SHOWN:
        legend.append(f"\nOnly the part around {label(around)} is drawn; --json has them whole.")
    return Group(Columns(pictures, padding=(0, 4)), legend)


def _fit(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_FORMULA else text[:_LONGEST_FORMULA] + " …")
