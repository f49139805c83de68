"""An explanation as text, LaTeX, Mermaid or JSON."""

import json
from collections.abc import Callable
from typing import Any

from kb.display.graphs import label
from kb.display.tables import tabular
from kb.proof.explanation import Explanation, Line, model_rows
from kb.syntax.latex import escaped, latex, latex_mark, latex_name


def to_text(why: Explanation) -> str:
    """The explanation as it prints."""
    return str(why)


def to_latex(why: Explanation) -> str:
    """The answer, and then the proof as a table or the two models as lists. It needs no package."""
    proof = tabular("rll", [], [_latex_row(line) for line in why.lines()])
    paragraphs = [f"${latex(why.query)}$ is {why.answer}.", proof]
    for caption, values in model_rows(why, latex_name, latex_mark):
        paragraphs.append(f"{caption} {', '.join(f'${value}$' for value in values)}.")
    return "\n\n".join(filter(None, [*paragraphs, escaped(why.limit or "")]))


def _latex_row(line: Line) -> str:
    formula = r"\vert\quad " * line.depth + line.text(latex_name, latex_mark)
    return rf"  {line.number}. & ${formula}$ & {escaped(line.justification)} \\"


def to_data(why: Explanation) -> dict[str, Any]:
    """The explanation as lists and dicts. Each formula is whole, as text that can be parsed."""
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
    """The explanation as one JSON document."""
    return json.dumps(to_data(why))


def to_mermaid(why: Explanation) -> str:
    """A flowchart: premises are rounded, and what is only supposed has a dashed border."""
    lines = why.lines()
    rows = [_mermaid_node(line) for line in lines]
    rows += [f"n{parent} --> n{line.number}" for line in lines for parent in line.parents]
    if supposed := [f"n{line.number}" for line in lines if line.depth]:
        rows += ["classDef supposed stroke-dasharray: 4 4", f"class {','.join(supposed)} supposed"]
    if not why.steps:
        rows.append(f"verdict[{label(why.verdict, why.limit)}]")
    for number, (caption, values) in enumerate(model_rows(why), 1):
        rows.append(f"verdict --- model{number}({label(caption, ', '.join(values))})")
    return "\n  ".join(["flowchart TD", *rows])


def _mermaid_node(line: Line) -> str:
    text = label(f"({line.number}) {line.text()}", line.reason)
    return f"n{line.number}({text})" if line.premise else f"n{line.number}[{text}]"


EXPORTS: dict[str, Callable[[Explanation], str]] = {
    "text": to_text,
    "latex": to_latex,
    "mermaid": to_mermaid,
    "json": to_json,
}
