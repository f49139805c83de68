"""Removing what LaTeX and word processors add to a formula, so that plain text is left."""

import re
import unicodedata

QUOTED = r'"(?:[^"\x00-\x1f\x7f-\x9f]|"")++"'

# The italic letters of equation editors, and the wide forms of East Asian keyboards.
STYLED = "\U0001d400-\U0001d7ffℎ！-～￢"

GREEK = {
    letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
GREEK |= {letter: GREEK[letter.lower()].title() for letter in "ΓΔΘΛΞΠΣΦΨΩ"}
_LETTERS = {command: letter for letter, command in GREEK.items()} | {r"\varphi": "φ"}

_END = r"\s*+[$.]{0,3}(?:\\[)\]])?\s*+(?:\\\\\s*+)?$"  # what may yet follow: $, \] and then \\
_ARROWS = "(?:long)?(?:left|right|leftright)arrow|iff|implies|equiv|to"

_TYPESETTING = rf"""(?x)
    (?P<kept>    {QUOTED} | /\\ | \\/ )
  | (?P<blank>   ^\s*(?:\$\$?|\\[(\[])                      # the start of a formula in LaTeX
               | (?:\$\$?|\\[)\]\\]|[.;])(?={_END})         # its end, or a full stop
               | &(?=\s*+\\(?i:{_ARROWS})(?![A-Za-z]))       # this & only lines up equations
               | \\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle)(?![A-Za-z]) | \\[,;:! ]
               | [\u00ad\u200b-\u200f\u2060-\u2064\ufe0e\ufe0f\ufeff] )  # these are invisible
  | \\(?:text(?:it|bf|rm|sf|tt|sc)?|math(?:it|bf|rm|sf|tt)|mbox|operatorname)
        \{{(?P<text>[^{{}}]+)\}}
  | (?P<escaped> (?<!\w)\w++(?:\\_\w*+)+ )
  | (?:\\mathbin|\\mathrel|(?<![_^A-Za-z]))\{{(?P<braced>\\[A-Za-z]+)\s*\}}
  | (?P<command> \\[A-Za-z]+ )
  | “(?P<curly>[^"“”]+)”
  | (?P<dash>    [\u2010-\u2015−] )
  | (?P<styled>  [{STYLED}] | (?<!\w)\w++(?:[\u0300-\u036f]+\w*+)+ )  # or with loose accents
"""


def plain_text(text: str) -> str:
    """The text without its typesetting. Spaces fill the gaps, so that no column moves."""
    if text.isascii() and not re.search(r"[\\$.;]", text):
        return text
    return re.sub(_TYPESETTING, lambda match: _plain(match).rjust(len(match[0])), text)


def _plain(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    found = match[kind]
    match kind:
        case "blank":
            return ""
        case "text" | "escaped":
            words = found.replace("\\_", "_").strip()
            if re.fullmatch(r"\w+( \w+)+", words):
                return f'"{words}"'
            next_character = match.string[match.end() : match.end() + 1]
            return f"{words} " if next_character.isalpha() else words
        case "braced":
            return _LETTERS.get(found, found) + " "
        case "command":
            return _LETTERS.get(found, found)
        case "curly":
            return f'"{found}"'
        case "dash":
            return "-"
        case "styled":
            return unicodedata.normalize("NFKC", found)
    return found
