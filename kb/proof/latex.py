"""An explanation as LaTeX that needs no package."""

import re
import unicodedata

from kb.proof.explanation import Explanation, Line, model_rows
from kb.syntax.printer import show

_MOST_ROWS = 36  # in one table, which LaTeX would let run off the page

_SIGNS = {
    "¬": r"\lnot",
    "∧": r"\land",
    "∨": r"\lor",
    "⊕": r"\oplus",
    "→": r"\rightarrow",
    "↔": r"\leftrightarrow",
    "…": r"\ldots",
}
_MARKS = {f" {sign} ": f" {command} " for sign, command in _SIGNS.items()} | {
    "¬": r"\lnot ",
    "…": r"\ldots",
    "true": r"\top",
    "false": r"\bot",
    "exactly_one": r"\mathrm{exactly\_one}",
    "at_most_one": r"\mathrm{at\_most\_one}",
}
_GREEK = {
    letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
_GREEK |= {letter: _GREEK[letter.lower()].title() for letter in "ΓΔΘΛΞΠΣΦΨΩ"}
_ESCAPES = str.maketrans(
    {sign: f"${command}$" for sign, command in (_SIGNS | _GREEK).items()}
    | {mark: "\\" + mark for mark in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
    | dict.fromkeys(map(chr, range(32)), " ")
)


def to_latex(why: Explanation) -> str:
    paragraphs = [f"${show(why.query, _name, _mark)}$ is {why.answer}."]
    rows = list(map(_row, why.lines()))
    for start in range(0, len(rows), _MOST_ROWS):
        table = [r"\begin{tabular}{rll}", *rows[start : start + _MOST_ROWS], r"\end{tabular}"]
        paragraphs.append("\n".join(table))
    for caption, values in model_rows(why, _name, _mark):
        paragraphs.append(f"{caption} {', '.join(f'${value}$' for value in values)}.")
    return "\n\n".join(filter(None, [*paragraphs, why.limit]))


def _row(line: Line) -> str:
    formula = r"\vert\quad " * line.depth + line.text(_name, _mark)
    return rf"  {line.number}. & ${formula}$ & {line.justification.translate(_ESCAPES)} \\"


def _mark(mark: str) -> str:
    return _MARKS.get(mark, mark)


def _name(name: str) -> str:
    match = re.fullmatch(r"([A-Za-z]+)(?:(\d+)|\[([A-Za-z\d,]+)\])?", name, re.ASCII)
    if not match:
        return rf"\textit{{{name.translate(_ESCAPES)}}}"
    stem, index = match[1], match[2] or match[3]
    stem = rf"\mathit{{{stem}}}" if stem[1:] else stem
    return f"{stem}_{{{index}}}" if index else stem
