"""An explanation as LaTeX that needs no package."""

from kb.proof.explanation import Explanation, Line, model_rows
from kb.syntax.latex import escaped, latex, latex_mark, latex_name

_MOST_ROWS = 36  # in one table, because LaTeX does not break a table across pages


def to_latex(why: Explanation) -> str:
    """The answer, and then the proof as a table or the two models as lists."""
    paragraphs = [f"${latex(why.query)}$ is {why.answer}."]
    rows = list(map(_row, why.lines()))
    for start in range(0, len(rows), _MOST_ROWS):
        table = [r"\begin{tabular}{rll}", *rows[start : start + _MOST_ROWS], r"\end{tabular}"]
        paragraphs.append("\n".join(table))
    for caption, values in model_rows(why, latex_name, latex_mark):
        paragraphs.append(f"{caption} {', '.join(f'${value}$' for value in values)}.")
    return "\n\n".join(filter(None, [*paragraphs, escaped(why.limit or "")]))


def _row(line: Line) -> str:
    formula = r"\vert\quad " * line.depth + line.text(latex_name, latex_mark)
    return rf"  {line.number}. & ${formula}$ & {escaped(line.justification)} \\"
