"""Reading the lines of an axiom file, and checking their symbols against the vocabulary."""

import re
from difflib import get_close_matches
from itertools import dropwhile

from kb import Formula, Op, as_formula
from wumpus.errors import InputError
from wumpus.kb_files import formula_lines
from wumpus.reasoning.axioms import EVERY, Axiom, Index, Term, spreads
from wumpus.reasoning.spelling import spelt_out
from wumpus.reasoning.vocabulary import INDICES
from wumpus.world.grid import MAX_SIDE

_KINDS = {kind.lower(): kind for kind in INDICES}
_OF_A_CELL = {"Breeze": "B", "Stench": "S"}
_INDEX = re.compile(r"([xyt*])([+-]\d{1,4})?|(-?\d{1,4})")
_ROUND_BRACKETS = re.compile(rf"(?i)\b({'|'.join(INDICES)})\(([xyt\d\s,*+-]+)\)")
_FENCE = re.compile(r"\s*(```|~~~) ?\w*\s*")  # around code in Markdown
_NUMBER_OR_BACKTICK = re.compile(r"^\s*(\(\d+\)|R?\d+[.):])(?!\d)|`")
_SIGN_OF_AN_AXIOM = re.compile(
    rf"""(?ix)
      [\[&|~¬∧∨→↔⇒⇔] | [=-]> | \(\s*[xyt]\b           # a connective, or indices
    | \b(iff?|implies|not|exactly\w*|at_most\w*|\w*alive|havearrow|facing\w+)\b
    | \b({"|".join(INDICES)}) (_|xy|\d\d?\b|\s?\d,\d)  # a symbol such as P22
    """
)


def axiom_lines(text: str) -> list[tuple[int, str, str]]:
    """As `formula_lines`, but without a title, a list's numbers, or Markdown's marks for code."""
    lines = [line for line in formula_lines(text) if not _FENCE.fullmatch(line[1])]
    # Spaces take the place of what is left out, so that an error still names the right column.
    return [
        (number, _NUMBER_OR_BACKTICK.sub(lambda match: " " * len(match[0]), formula), comment)
        for number, formula, comment in dropwhile(lambda line: _is_title(line[1]), lines)
    ]


def _is_title(text: str) -> bool:
    """Is it, like a student's name, not even an attempt at an axiom?"""
    return not (_NUMBER_OR_BACKTICK.match(text) or _SIGN_OF_AN_AXIOM.search(text))


def read_axiom(number: int, text: str, comment: str) -> Axiom:
    """The axiom on the line with this number, with each symbol in our own spelling."""
    formula = as_formula(_ROUND_BRACKETS.sub(r"\1[\2]", text))
    terms = {name: _term(name) for name in formula.symbols()}
    formula = formula.renamed({name: str(term) for name, term in terms.items()})
    if loose := formula.fold(_loose_stars):
        raise InputError(
            f"{loose[0]} stands for many cells, so it must be inside any(…) or a count, "
            "such as exactly_one(…)"
        )
    return Axiom(number, formula, {str(term): term for term in terms.values()}, comment)


def _term(name: str) -> Term:
    """Read a symbol such as P[x-1,y], and check it against the vocabulary."""
    if not name.strip("_"):
        raise InputError(f"{name[:40]} is a gap: fill it in, or put a # at the start of its line")
    if "[" not in name and name[-1].isdigit():
        name = spelt_out(name, (MAX_SIDE, MAX_SIDE))  # P22 and the like
    stem, _, inside = name.removesuffix("]").partition("[")
    if stem.lower() not in _KINDS:
        raise InputError(f"{name[:40]} is not a symbol of the cave; {_advice(stem)}")
    kind = _KINDS[stem.lower()]
    indices = tuple(_index(text, name) for text in inside.split(",")) if inside else ()
    if not any(_fit(indices, wanted) for wanted in INDICES[kind]):
        advice = f"write it like {_forms(kind)}"
        if kind in _OF_A_CELL:
            advice += f" for what is perceived at a time, or {_forms(_OF_A_CELL[kind])} for a cell"
        raise InputError(f"{name[:40]} has the wrong indices; {advice}")
    return Term(kind, indices)


def _index(text: str, name: str) -> Index:
    if not (match := _INDEX.fullmatch(text.lower())):
        raise InputError(
            f"{text[:20]!r} in {name[:40]} is not an index; "
            "write a number, *, or x, y or t with a number added or taken away"
        )
    return Index(match[1] or "", int(match[2] or match[3] or 0))


def _fit(indices: tuple[Index, ...], wanted: str) -> bool:
    """Is there a place where a place is wanted, and a time where a time is?"""
    return len(indices) == len(wanted) and all(
        index.variable in (("t", "") if role == "t" else ("x", "y", EVERY, ""))
        for index, role in zip(indices, wanted, strict=True)
    )


def _forms(kind: str) -> str:
    """How a kind of symbol is written, such as "OK[x,y] or OK[x,y,t]"."""
    return " or ".join(f"{kind}[{','.join(roles)}]" if roles else kind for roles in INDICES[kind])


def _advice(stem: str) -> str:
    words = _KINDS | {"pit": "P", "wumpus": "W", "safe": "OK", "location": "L", "at": "L"}
    words |= {kind.lower() + "xy": kind for kind in ("P", "W", "B", "S", "OK")}
    close = get_close_matches(stem[:40].lower(), words, n=1)
    if close:
        return f"did you mean {_forms(words[close[0]])}?"
    return "the symbols are P[x,y], W[x,y], B[x,y], S[x,y], OK[x,y], In[x,y], Alive and the fluents"


def _loose_stars(part: Formula, found: list[list[str]]) -> list[str]:
    """The symbols with a * that no `any` or count encloses."""
    if part.op is Op.SYMBOL:
        return [part.name] if EVERY in part.name else []
    return [] if spreads(part) else [name for names in found for name in names]
