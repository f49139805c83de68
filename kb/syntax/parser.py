"""Text to formulas. The text is only ever parsed, never evaluated."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from types import SimpleNamespace
from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from kb.errors import LimitError, ParseError
from kb.syntax.formula import FALSE, TRUE, Formula, Op, any_of, symbol
from kb.syntax.names import NAME, plain_name
from kb.syntax.printer import is_plain_name

MAX_NESTING = 500

GRAMMAR = rf"""
?iff:      implies | iff _IFF implies
?implies:  either (_IMPLIES implies)?
?either:   xor (_OR xor)*
?xor:      both (_XOR both)*
?both:     negation (_AND negation)*
?negation: atom | _NOT negation -> negate
?atom:     "(" iff ")"
    | NAME                                -> name
    | QUOTED                              -> quoted
    | "true"i                             -> true
    | "false"i                            -> false
    | "exactly_one"i "(" [_arguments] ")" -> exactly_one
    | "at_most_one"i "(" [_arguments] ")" -> at_most_one
    | _ANY [_arguments] ")"               -> any
_arguments: iff ("," iff)*

_ANY.2:     /any\s*\(/i
_NOT.2:     /[~!¬]|not\b/i
_AND.2:     /&&?|∧|and\b/i
_XOR.2:     /[\^⊕]|xor\b/i
_OR.2:      /\|\|?|∨|or\b/i
_IMPLIES.2: /==?>|--?>|[→⇒]/
_IFF.2:     /<==?>|<--?>|[↔⇔]/
NAME:       /{NAME}/
QUOTED:     /"([^"\x00-\x1f\x7f-\x9f]|"")+"/
%ignore /\s+/
"""
_NAMES = re.compile(f"({NAME})")


def parse(text: str) -> Formula:
    if len(text) > MAX_NESTING and any(depth > MAX_NESTING for depth in _nesting(text)):
        raise LimitError(f"the formula is nested deeper than the limit of {MAX_NESTING}")
    try:
        return cast(Formula, _parser.parse(text))
    except UnexpectedCharacters as error:
        position, found = error.pos_in_stream or 0, repr(error.char)
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        position = len(text.rstrip()) if ended else error.token.start_pos or 0
        found = "the end" if ended else repr(error.token.value[:40])
    raise ParseError(f"expected {_expected(text[:position])}, found {found}", text, position + 1)


def shape_of(text: str) -> tuple[str, tuple[str, ...]] | None:
    """The text with x0, x1 and so on for its names, and those names. None unless all are plain."""
    pieces, places = _NAMES.split(text), dict[str, str]()
    for at in range(1, len(pieces), 2):
        if is_plain_name(name := pieces[at]):
            pieces[at] = places.setdefault(name, f" x{len(places)} ")
        elif not name.isidentifier():  # or else it is a keyword
            return None
    return None if re.search(r'(?i)["*]|any', text) else ("".join(pieces), tuple(places))


def _expected(before: str) -> str:
    reader = _parser.parse_interactive(before)
    reader.exhaust_lexer()
    accepted = reader.accepts()  # type: ignore[no-untyped-call]
    if "NAME" in accepted:
        return "a symbol, ¬ or ("
    if "LPAR" in accepted:
        return "("
    closing = ")" if before.count("(") > before.count(")") else "the end"
    return f"a connective (& ^ | => <=>) or {closing}"


def _nesting(text: str) -> Iterator[int]:
    """How many brackets are open at each bracket, then how long each run of negations is."""
    yield from accumulate(1 if mark[0] == "(" else -1 for mark in re.finditer("[()]", text))
    bare = "".join(re.sub(r"(?i)[!¬]|\bnot\b", "~", text).split())
    yield from map(len, re.findall("~+", bare))


def _build(op: Op) -> Callable[[list[Formula]], Formula]:
    return lambda args: Formula(op, *args)


def _any(args: list[Formula]) -> Formula:
    """A disjunction. One with a * in it keeps its form, so that an axiom can spread the *."""
    if any("*" in name for arg in args for name in arg.symbols()):
        return Formula(Op.OR, *args, name="any")
    return any_of(*args)


_builders = SimpleNamespace(
    iff=_build(Op.IFF),
    implies=_build(Op.IMPLIES),
    either=_build(Op.OR),
    xor=_build(Op.XOR),
    both=_build(Op.AND),
    negate=_build(Op.NOT),
    exactly_one=_build(Op.EXACTLY_ONE),
    at_most_one=_build(Op.AT_MOST_ONE),
    any=_any,
    name=lambda tokens: symbol(plain_name(tokens[0])),
    quoted=lambda tokens: symbol(tokens[0][1:-1].replace('""', '"')),
    true=lambda _: TRUE,
    false=lambda _: FALSE,
)
_parser = Lark(
    GRAMMAR,
    start="iff",
    parser="lalr",
    lexer="basic",
    transformer=_builders,
    maybe_placeholders=False,
)
