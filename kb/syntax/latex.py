"""Formulas and plain text as LaTeX that needs no package."""

import re
import unicodedata

from kb.syntax.printer import Tree, show
from kb.syntax.typesetting import GREEK

_COMMANDS = GREEK | dict(
    pair.split("=")
    for pair in r"""
    ¬=\lnot ∧=\land ∨=\lor ⊕=\oplus →=\rightarrow ←=\leftarrow ↔=\leftrightarrow ⇒=\Rightarrow
    ⇐=\Leftarrow ⇔=\Leftrightarrow ⟹=\Longrightarrow ⟺=\Longleftrightarrow ≡=\equiv ⊃=\supset
    ⊤=\top ⊥=\bot ⊨=\models ⊢=\vdash ∀=\forall ∃=\exists ∈=\in ∉=\notin ⊂=\subset ⊆=\subseteq
    ∪=\cup ∩=\cap ∅=\emptyset −=- ±=\pm ×=\times ÷=\div ·=\cdot ≤=\leq ≥=\geq ≠=\neq ≈=\approx
    ∞=\infty √=\surd ↑=\uparrow ↓=\downarrow •=\bullet …=\ldots °=^\circ ′=' ς=\varsigma
    """.split()  # noqa: SIM905 (a table)
)
_MARKS = {f" {sign} ": f" {_COMMANDS[sign]} " for sign in "∧∨⊕→↔"} | {
    "¬": r"\lnot ",
    "…": r"\ldots",
    "true": r"\top",
    "false": r"\bot",
}
_ESCAPES = (
    {sign: f"${command}$" for sign, command in _COMMANDS.items()}
    | {mark: "\\" + mark for mark in "#$%&_{}"}
    | {"–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''", "«": "``", "»": "''"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def latex(formula: Tree) -> str:
    """The formula as LaTeX, for math mode."""
    return show(formula, latex_name, latex_mark)


def latex_name(name: str) -> str:
    """A symbol for math mode, with its indices as a subscript."""
    match = re.fullmatch(r"([A-Za-z]+)(?:_?(\d+)|\[([A-Za-z\d,*+-]+)\])?", name, re.ASCII)
    if match:
        stem, index = match[1], match[2] or match[3]
        stem = rf"\mathit{{{stem}}}" if stem[1:] else stem
        return f"{stem}_{{{index}}}" if index else stem
    if name in GREEK:
        return GREEK[name]
    font = "mathit" if re.fullmatch(r"\w+", name, re.ASCII) else "textit"
    return rf"\{font}{{{escaped(name)}}}"


def latex_mark(mark: str) -> str:
    """A connective, a constant, a bracket or the name of a function, for math mode."""
    if mark in _MARKS:
        return _MARKS[mark]
    return rf"\mathrm{{{escaped(mark)}}}" if mark.isidentifier() else mark


def escaped(text: str) -> str:
    """Plain text for LaTeX's text mode. Nothing in it can act as a command."""
    return "".join(map(_escaped, unicodedata.normalize("NFC", text)))


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if not character.isprintable():
        return " "
    if (simpler := unicodedata.normalize("NFKC", character)) != character:  # ₂ is 2
        return escaped(simpler)
    if character.isascii() or character.isalpha():  # an alphabet is for the document to set up
        return character
    return f"({unicodedata.name(character, '?').lower()})"
