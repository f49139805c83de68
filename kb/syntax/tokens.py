"""Splitting the text of a formula into tokens, and the many spellings of each connective."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from kb.syntax.names import NAME, RESERVED, plain_name
from kb.syntax.typesetting import QUOTED

# Letter case does not matter here, so \rightarrow covers \Rightarrow, and v covers V.
SPELLINGS = {
    "¬": r"¬ ~ ! - not ∼ ˜ ⌐ \neg \lnot \sim \overline",
    "∧": r"∧ & && and /\ ⋀ ˄ ʌ λ \land \wedge \&",
    "⊕": r"⊕ xor ⊻ ⨁ \oplus \veebar",
    "∨": r"∨ | || or \/ v ⋁ ˅ ∣ \lor \vee",
    "→": r"→ => ==> -> --> implies ⇒ ⟹ ⟶ ⊃ ➔ ➝ 🡪 \to \rightarrow \longrightarrow \implies \supset",
    "←": r"← <== <- <-- ⇐ ⟸ ⟵ \gets \leftarrow \longleftarrow \impliedby",
    "↔": r"↔ <=> <==> <-> <--> iff ⇔ ⟺ ⟷ ≡ \iff \leftrightarrow \longleftrightarrow \equiv",
    ">>": ">>",
    "<<": "<<",
    "true": r"true ⊤ \top",
    "false": r"false ⊥ \bot",
    "(": "(",
    ")": ")",
    "[": "[",
    "]": "]",
    "{": r"{ \{",
    "}": r"} \}",
    ",": ",",
}
_SIGNS = {spelling: sign for sign, spellings in SPELLINGS.items() for spelling in spellings.split()}

# What is ambiguous, or is not propositional logic, is refused with advice.
_REFUSED = {
    "^ ˆ": "^ means 'and' in some courses and 'exclusive or' in others: write & or xor",
    "+": "+ means 'or' in some courses and 'exclusive or' in others: write | or xor",
    r"* · ⋅ \cdot": "write & for 'and'",
    "= ==": "write <=> for 'if and only if'",
    "all": "write A & B, or ~any(~A, ~B)",
    "at_least": "for at least 2, write ~at_most(1, A, B, C)",
    "if then": "write => for 'if … then', and <=> for 'if and only if'",
    "<=": "<= points either way in programs: write => or <==",
    "' ’ ′": "write ~A for 'not A', and put an unusual name in double quotes",
    r"|= |- ⊨ ⊢ \models \vdash": "this is no connective: tell its left side, and ask its right",
    r"∀ ∃ forall exists \forall \exists": "propositional logic has no quantifiers",
    "% /": "in a file, a comment starts with #",
    ";": "write | for 'or', or put each sentence on a line of its own",
    ":": "a label is no part of a formula; in a file, put it after a # at the end of the line",
}
_ADVICE = {mark: advice for marks, advice in _REFUSED.items() for mark in marks.split()}

_TOKEN = re.compile(
    rf"""(?x) (?i:not|and|xor|or)\b | (?i:exactly|at_most)(?=\() | {NAME} | {QUOTED} | \d+
    | \\[A-Za-z]+~? | \\[&/{{}}] | /\\                  # LaTeX, and the signs /\ and \/
    | <?(?:==?|--?)> | <==? | <--? | == | >> | << | && | \|[|=] | \|-\s
    | -\s | \S"""
)


class Token(NamedTuple):
    """What a piece of text can mean. A word such as v has both a sign and a name."""

    text: str
    sign: str = ""  # a key of SPELLINGS
    name: str = ""  # of a symbol


END = Token("")


def tokens(text: str) -> list[Token]:
    """The tokens of a text that is free of typesetting, and then END."""
    return [*map(_token, _TOKEN.findall(text)), END]


def column_of(text: str, index: int) -> int:
    """The column, from 1, at which the token with this index starts."""
    starts = [match.start() for match in _TOKEN.finditer(text)]
    return [*starts, len(text.rstrip())][index] + 1


def advice(token: Token) -> str:
    """What to write in place of a token that means nothing. It may be empty."""
    if token.text.startswith("-") and not token.sign:
        return "a dash may be a bullet or a negation: delete it, or write ~"
    if token.text.startswith("\\") and token.text.endswith("~"):
        return "~ is a space in LaTeX, but a negation here: write a space, or \\neg"
    if unicodedata.category(token.text[:1] or " ") == "Co":
        return "this character has a meaning only in the font that it was copied from: type it anew"
    return _ADVICE.get(token.text.strip().lower(), "")


@lru_cache(maxsize=2**12)
def _token(text: str) -> Token:
    if len(text) > 1 and text.startswith('"'):
        return Token(text, name=text[1:-1].replace('""', '"'))
    word = text.lower()
    is_name = re.match(r"[^\W\d]", text) and word not in RESERVED
    return Token(text, _SIGNS.get(word, ""), plain_name(text) if is_name else "")
