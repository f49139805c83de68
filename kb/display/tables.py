"""Paragraphs and tables whose cells are formulas or words, as text, LaTeX and HTML."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from textwrap import fill
from typing import NamedTuple

from kb.sentence import Sentence
from kb.syntax.formula import Formula
from kb.syntax.latex import escaped, latex
from kb.syntax.printer import show

MOST_ROWS = 200  # of a table that is cut for display

_WIDEST_COLUMN = 56  # characters; a longer cell pushes the rest of its row aside
_ROWS_ON_A_PAGE = 36  # LaTeX would let a longer table run off the page
_DEEPEST_INDENT = 20

Cell = Formula | str


class Row(NamedTuple):
    """A row of a table. In a tree, its second cell is indented by its depth."""

    cells: Sequence[Cell]
    depth: int = 0
    marked: bool = False


class Table(NamedTuple):
    """Rows, under a header if there is one."""

    rows: Sequence[Row]
    header: Sequence[Cell] = ()


class Figure(NamedTuple):
    """A picture that is already drawn as text and as HTML. LaTeX has the table in its place."""

    text: str
    html: str
    table: Table


Block = Table | Figure | str  # a string is a paragraph


def sentence_table(sentences: Iterable[Sentence]) -> Table:
    """The sentences with their origins, labelled R1, R2, … as in the textbook."""
    return Table([Row([f"R{n}", s.formula, s.origin]) for n, s in enumerate(sentences, 1)])


def cut(blocks: Iterable[Block]) -> list[Block]:
    """The blocks, with each long table cut to its marked rows, or else to its two ends."""
    shown: list[Block] = []
    for block in blocks:
        if not isinstance(block, Table) or len(block.rows) <= MOST_ROWS:
            shown.append(block)
            continue
        rows, half = [row for row in block.rows if row.marked] or block.rows, MOST_ROWS // 2
        left_out = len(block.rows) - min(len(rows), MOST_ROWS)
        if len(rows) > MOST_ROWS:
            rows = [*rows[:half], Row(["…" for _ in rows[0].cells]), *rows[-half:]]
        shown.append(Table(rows, block.header))
        shown.append(f"{left_out:,} rows are left out; the exports have them.")
    return shown


def to_text(blocks: Iterable[Block]) -> str:
    """Plain text, with the columns lined up."""

    def write(block: Block) -> str:
        if isinstance(block, str):
            return fill(block, 80, break_long_words=False, break_on_hyphens=False)
        return block.text if isinstance(block, Figure) else _text_table(block)

    return "\n\n".join(map(write, blocks))


def to_latex(blocks: Iterable[Block]) -> str:
    """LaTeX that needs no package."""

    def write(block: Block) -> str:
        if isinstance(block, str):
            return escaped(block)
        return _latex_table(block.table if isinstance(block, Figure) else block)

    return "\n\n\\medskip\n".join(map(write, blocks))


def to_html(blocks: Iterable[Block]) -> str:
    """HTML for a notebook. The classes tell MathJax that a $ in a user's text is only a $."""

    def write(block: Block) -> str:
        if isinstance(block, str):
            return f"<p>{escape(block)}</p>"
        return block.html if isinstance(block, Figure) else _html_table(block)

    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(write, blocks))}</div>'


def _written(row: Row, write: Callable[[Cell], str], indent: str) -> list[str]:
    cells = [write(cell) for cell in row.cells]
    if row.depth:
        cells[1] = indent * min(row.depth, _DEEPEST_INDENT) + cells[1]
    return cells


def _text_table(table: Table) -> str:
    rows = [Row(table.header), *table.rows] if table.header else table.rows
    lines = [_written(row, lambda cell: " ".join(str(cell).splitlines()), "│ ") for row in rows]
    widths = [
        max((len(text) for text in column if len(text) <= _WIDEST_COLUMN), default=0)
        for column in zip(*lines, strict=True)
    ]
    for line in lines:
        if line[0].removesuffix(".").isdigit() and not table.header:
            line[0] = line[0].rjust(widths[0])
    return "\n".join("  " + "  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _latex(cell: Cell) -> str:
    return escaped(cell) if isinstance(cell, str) else f"${latex(cell)}$"


def _latex_table(table: Table) -> str:
    def line(row: Row) -> str:
        # Without the {}, a row that starts with [ or * would be read as part of the \\ before it.
        return "  {}" + " & ".join(_written(row, _latex, r"$\vert$\quad ")) + r" \\"

    header = [line(Row(table.header)) + r" \hline"] if table.header else []
    return tabular("l" * len(table.rows[0].cells), header, [line(row) for row in table.rows])


def tabular(columns: str, header: Sequence[str], rows: Sequence[str]) -> str:
    """Rows of LaTeX, in a table for each page that they fill."""
    top, bottom = [rf"\begin{{tabular}}{{{columns}}}", *header], r"\end{tabular}"
    pages = (rows[at : at + _ROWS_ON_A_PAGE] for at in range(0, len(rows), _ROWS_ON_A_PAGE))
    return "\n\n".join("\n".join([*top, *page, bottom]) for page in pages)


def _html(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    typeface = "font-family: 'STIX Two Text', Cambria, serif; font-size: 1.2em"
    return f'<span style="{typeface}">{show(cell, _html_name, escape)}</span>'


def _html_name(name: str) -> str:
    """In italics, with the index of `P12` or `P[1,2]` as a subscript."""
    if match := re.fullmatch(r"([^\W\d]+)(?:(\d+)|\[(.+)\])", name):
        return f"<i>{match[1]}</i><sub>{escape(match[2] or match[3])}</sub>"
    return f"<i>{escape(name)}</i>"


def _html_table(table: Table) -> str:
    def line(row: Row, tag: str = "td") -> str:
        style = "text-align: left; background: #4a43" if row.marked else "text-align: left"
        cells = _written(row, _html, "│&emsp;")
        return "<tr>" + "".join(f'<{tag} style="{style}">{c}</{tag}>' for c in cells) + "</tr>"

    header = f"<thead>{line(Row(table.header), 'th')}</thead>" if table.header else ""
    body = "".join(map(line, table.rows))
    return f'<table style="margin-left: 0">{header}<tbody>{body}</tbody></table>'
