"""The names of symbols. Books write one symbol in many ways, and each is read as one plain name."""

import re
import unicodedata

# These words are never names. Others, such as v and iff, are connectives only between formulas.
RESERVED = ("not", "and", "xor", "or", "true", "false", "exactly_one", "at_most_one")

SUBSCRIPTS = "₀-₋ₐ-ₜᵢⱼ"
SUPERSCRIPTS = "⁰¹²³⁴-⁻ᵗ"

_STEM = r"[^\W\d]\w*"
_INDICES = r"(?:[\w.*]++\s*+(?![\w.*])|[\s,+-])+"  # "1, 2" or "x-1, y" or "*, *", but not "1 2"
_BELOW = rf"\[{_INDICES}\]|\{{{_INDICES}\}}|\(\s*\d+(?:\s*,\s*\d+)*\s*\)|(?<=\d)(?:,\d+)+"
_ABOVE = rf"\^(?:\{{{_INDICES}\}}|\d+|t(?![^\W_]))"

# A ^ is part of a name only after a capital letter, so that s^t is not taken for one symbol.
NAME = (
    rf"[A-Z]\w*+(?:{_BELOW})?{_ABOVE}(?:_\{{{_INDICES}\}})?"
    rf"|{_STEM}(?:{_BELOW}|(?:,?[{SUBSCRIPTS}{SUPERSCRIPTS}])*)"
)

_PARTS = (
    r"(?P<stem>\w+?)_?(?:[\[{(](?P<below>[^{}]*)[\]})]|(?P<bare>\d+(?:,\d+)+))?"
    r"(?:\^\{?(?P<above>[^{}]+?)\}?(?:_\{(?P<after>[^{}]*)\})?)?"
)


def plain_name(spelling: str) -> str:
    """The name of a symbol that matches NAME, with all its indices in square brackets.

    P[1, 2], P_{1,2}, P₁,₂, P(1,2) and P1,2 are P[1,2]. A superscript goes last: L^t_{x,y} is
    L[x,y,t]. A lone subscript needs no braces in LaTeX, so P_{1} is P_1.
    """
    name = "".join(spelling.split())
    if not name.isascii():
        name = re.sub(rf"[{SUBSCRIPTS}](?:,?[{SUBSCRIPTS}])*", lambda m: _script("_", m[0]), name)
        name = re.sub(rf"[{SUPERSCRIPTS}]+", lambda m: _script("^", m[0]), name)
    name = re.sub(r"_\{(?!t\})(\w+)\}$", r"_\1", name) if "^" not in name else name
    if re.fullmatch(r"\w+(?:\[.*\])?", name):
        return name
    parts = re.fullmatch(_PARTS, name)
    if not parts:  # small letters in the middle of a word, as in H₂O
        return spelling
    indices = filter(None, parts.group("below", "bare", "after", "above"))
    return f"{parts['stem']}[{','.join(indices)}]"


def _script(mark: str, small_letters: str) -> str:
    """Small raised or lowered letters as LaTeX writes them: ₁,₂ is _{1,2}."""
    letters = unicodedata.normalize("NFKC", small_letters).replace("−", "-")
    return f"{mark}{{{letters}}}"
