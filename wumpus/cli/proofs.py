"""An explanation printed in the terminal: a numbered proof, or two cases that both fit."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kb import Answer
from kb.proof import Explanation
from kb.proof.explanation import model_rows
from wumpus.cli import printable
from wumpus.cli.drawing import MOST_SHOWN, draw_cave
from wumpus.reasoning.questions import cells_of
from wumpus.world.cave import Cave
from wumpus.world.grid import ENTRANCE, label

_STYLES = {Answer.ENTAILED: "bold green", Answer.REFUTED: "bold red", Answer.UNKNOWN: "bold yellow"}
_MEANINGS = {
    Answer.ENTAILED: "it must be true",
    Answer.REFUTED: "it must be false",
    Answer.UNKNOWN: "it may be true or false",
}
_LONGEST_FORMULA = 400  # characters; the exports have it whole
_MOST_LINES = 200


def draw_verdict(query: object, answer: Answer) -> Text:
    return Text.assemble(
        (_fit(str(query)), "bold"), " is ", (answer, _STYLES[answer]), f": {_MEANINGS[answer]}."
    )


def draw_explanation(why: Explanation, caves: Sequence[Cave] = ()) -> RenderableType:
    """All but the verdict. `caves` stand in for the two models of an unknown answer."""
    if why.answer is not Answer.UNKNOWN:
        return draw_proof(why)
    if caves:
        return _two_caves(why, caves)
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for caption, literals in model_rows(why):
        table.add_row(caption, Text(printable(", ".join(literals))))
    return table


def draw_proof(why: Explanation) -> RenderableType:
    lines = why.lines()
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    table.add_column(overflow="fold")
    skipped = lines[_MOST_LINES // 2 : -_MOST_LINES // 2]
    for line in lines[: _MOST_LINES // 2] + lines[_MOST_LINES // 2 + len(skipped) :]:
        style = "bold" if why.steps and line is lines[-1] else ""
        formula = Text.assemble((line.gutter, "dim"), (_fit(line.text()), style))
        reason = Text(_fit(line.justification), "cyan" if line.premise else "dim")
        table.add_row(f"{line.number}.", formula, reason)
        if skipped and line.number == _MOST_LINES // 2:
            table.add_row("⋮", f"{len(skipped):,} more lines", "--format text has them all")
    return Group(table, Text(why.limit, "yellow")) if why.limit else table


def _two_caves(why: Explanation, caves: Sequence[Cave]) -> RenderableType:
    from rich.columns import Columns

    around = next(iter(cells_of(why.query)), ENTRANCE)
    captions = "True in this cave", "False in this one"
    pictures = [
        Group(Text(caption, "bold"), draw_cave(cave, around))
        for caption, cave in zip(captions, caves, strict=True)
    ]
    legend = Text("Both fit everything perceived.   P pit   W wumpus   G gold", "dim")
    if max(caves[0].size) > MOST_SHOWN:
        legend.append(f"\nOnly the part around {label(around)} is drawn; --json has them whole.")
    return Group(Columns(pictures, padding=(0, 4)), legend)


def _fit(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_FORMULA else text[:_LONGEST_FORMULA] + " …")
