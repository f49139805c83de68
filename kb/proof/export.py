"""An explanation as text, LaTeX, Mermaid or JSON."""

import json
import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from kb.printer import quoted, show
from kb.proof.explanation import Explanation, Line, Model

_WIDEST_COLUMN = 56  # of formulas; a longer one pushes its own justification aside
_MOST_VALUES_SHOWN = 40


def to_text(why: Explanation) -> str:
    lines = why.lines()
    formulas = [line.gutter + line.text() for line in lines]
    width = max((len(text) for text in formulas if len(text) <= _WIDEST_COLUMN), default=0)
    rows = [
        f"{line.number:{len(str(len(lines))) + 2}}. {text:{width}}   {line.justification}"
        for line, text in zip(lines, formulas, strict=True)
    ]
    rows += [f"  {caption}: {', '.join(values)}" for caption, values in model_rows(why)]
    return "\n".join(filter(None, [f"{why.verdict}.", *rows, why.limit]))


def model_rows(
    why: Explanation, name: Callable[[str], str] = quoted, mark: Callable[[str], str] = str
) -> list[tuple[str, list[str]]]:
    """Each model as a caption and its literals: those in the query, those that differ, the rest."""
    example, counterexample = why.example, why.counterexample
    if example is None or counterexample is None:
        return []
    differing = (key for key, value in example.items() if counterexample[key] != value)
    keys = dict.fromkeys([*why.query.symbols(), *differing, *islice(example, _MOST_VALUES_SHOWN)])
    shown = list(keys)[:_MOST_VALUES_SHOWN]
    more = [mark("…")] * (len(shown) < len(example))

    def literals(model: Model) -> list[str]:
        return [("" if model[key] else mark("¬")) + name(key) for key in shown] + more

    return [("True if", literals(example)), ("False if", literals(counterexample))]


def to_data(why: Explanation) -> dict[str, Any]:
    """What JSON holds. Formulas are whole, and parse again."""
    return {
        "query": str(why.query),
        "answer": why.answer.value,
        "premises": [{"formula": str(p), "origin": p.origin} for p in why.premises],
        "steps": [
            {
                "formula": str(step.formula),
                "rule": step.rule.value,
                "parents": list(step.parents),
                "claim": str(step.claim),
                "supposing": list(map(str, step.supposing)),
            }
            for step in why.steps
        ],
        "example": why.example,
        "counterexample": why.counterexample,
        "limit": why.limit or None,
    }


def to_json(why: Explanation) -> str:
    return json.dumps(to_data(why))


_LATEX_MARKS = {
    "¬": r"\lnot ",
    " ∧ ": r" \land ",
    " ∨ ": r" \lor ",
    " ⊕ ": r" \oplus ",
    " → ": r" \rightarrow ",
    " ↔ ": r" \leftrightarrow ",
    "true": r"\top",
    "false": r"\bot",
    "exactly_one": r"\mathrm{exactly\_one}",
    "at_most_one": r"\mathrm{at\_most\_one}",
    "…": r"\ldots",
}
_LATEX_ESCAPES = {ord(c): "\\" + c for c in "#$%&_{}"} | {
    ord("\\"): r"\textbackslash{}",
    ord("^"): r"\textasciicircum{}",
    ord("~"): r"\textasciitilde{}",
    ord("<"): r"\textless{}",
    ord(">"): r"\textgreater{}",
    ord("|"): r"\textbar{}",
    ord("\n"): " ",
}


def to_latex(why: Explanation) -> str:
    """A fragment that needs no package."""
    rows = []
    for line in why.lines():
        formula = r"\vert\quad " * line.depth + line.text(_latex_name, _latex_mark)
        reason = line.justification.translate(_LATEX_ESCAPES)
        rows.append(rf"  {line.number}. & ${formula}$ & {reason} \\")
    paragraphs = [f"${show(why.query, _latex_name, _latex_mark)}$ is {why.answer}."]
    if rows:
        paragraphs.append("\n".join([r"\begin{tabular}{rll}", *rows, r"\end{tabular}"]))
    for caption, values in model_rows(why, _latex_name, _latex_mark):
        paragraphs.append(f"{caption} {', '.join(f'${value}$' for value in values)}.")
    return "\n\n".join(filter(None, [*paragraphs, why.limit]))


def _latex_mark(mark: str) -> str:
    return _LATEX_MARKS.get(mark, mark)


def _latex_name(name: str) -> str:
    match = re.fullmatch(r"([A-Za-z]+)(?:(\d+)|\[([A-Za-z\d,]+)\])?", name, re.ASCII)
    if not match:
        return rf"\textit{{{name.translate(_LATEX_ESCAPES)}}}"
    stem, index = match[1], match[2] or match[3]
    stem = rf"\mathit{{{stem}}}" if stem[1:] else stem
    return f"{stem}_{{{index}}}" if index else stem


def to_mermaid(why: Explanation) -> str:
    """A flowchart: premises are rounded, and what is only supposed has a dashed border."""
    lines = why.lines()
    rows = [_mermaid_node(line) for line in lines]
    rows += [f"n{parent} --> n{line.number}" for line in lines for parent in line.parents]
    if supposed := [f"n{line.number}" for line in lines if line.depth]:
        rows += ["classDef supposed stroke-dasharray: 4 4", f"class {','.join(supposed)} supposed"]
    if not why.steps:
        rows.append(f"verdict[{_mermaid_label(why.verdict, why.limit)}]")
    for number, (caption, values) in enumerate(model_rows(why), 1):
        rows.append(f"verdict --- model{number}({_mermaid_label(caption, ', '.join(values))})")
    return "\n  ".join(["flowchart TD", *rows])


def _mermaid_node(line: Line) -> str:
    label = _mermaid_label(f"({line.number}) {line.text()}", line.reason)
    return f"n{line.number}({label})" if line.premise else f"n{line.number}[{label}]"


def _mermaid_label(*rows: str) -> str:
    """Mermaid reads HTML and Markdown in a label, so their marks are written as character codes."""
    escaped = (re.sub(r'["#$%&*<>\\_`:;\x00-\x1f]', lambda c: f"#{ord(c[0])};", r) for r in rows)
    return '"' + "<br/>".join(filter(None, escaped)) + '"'


EXPORTS: dict[str, Callable[[Explanation], str]] = {
    "text": to_text,
    "latex": to_latex,
    "mermaid": to_mermaid,
    "json": to_json,
}
