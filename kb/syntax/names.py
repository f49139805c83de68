"""The names of symbols. Books write one symbol in many ways, and each is read as one plain name."""

import re

_STEM = r"[^\W\d]\w*"
_INDEX = r"[\w\s,.*+−-]+"  # such as "1, 2" or "x-1, y" or "*, *"
_SUBSCRIPT = rf"\[{_INDEX}\]|\{{{_INDEX}\}}|(?<=\d),\d+"
_SUPERSCRIPT = rf"\^(?:\{{{_INDEX}\}}|\d+|t(?![^\W_]))"

# A superscript needs a capital letter before it, so that s^t is not taken for a symbol.
NAME = (
    rf"[A-Z]\w*(?:{_SUBSCRIPT})?{_SUPERSCRIPT}(?:_\{{{_INDEX}\}})?"
    rf"|{_STEM}(?:{_SUBSCRIPT})?"
)

_PARTS = re.compile(
    r"(?P<stem>\w+?)_?(?:[\[{](?P<below>.*?)[\]}]|(?P<pair>\d+,\d+))?"
    r"(?:\^\{?(?P<above>[^{}]+?)\}?(?:_\{(?P<after>.*)\})?)?"
)


def plain_name(spelling: str) -> str:
    """The name of a symbol that matches NAME, with all its indices in square brackets.

    P[1, 2], P_{1,2} and P1,2 are P[1,2]. A superscript goes last: L^t_{x,y} is L[x,y,t].
    """
    name = "".join(spelling.split()).replace("−", "-")
    if re.fullmatch(r"\w+(\[.*\])?", name):
        return name
    parts = _PARTS.fullmatch(name)
    assert parts, "every NAME has these parts"
    indices = filter(None, parts.group("below", "pair", "after", "above"))
    return f"{parts['stem']}[{','.join(indices)}]"
