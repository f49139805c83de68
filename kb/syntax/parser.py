"""Text to formulas, by lark's LALR parser. The text is only ever parsed, never run as code."""

from collections.abc import Callable, Iterator
from functools import reduce
from importlib.util import cache_from_source
from itertools import pairwise
from types import SimpleNamespace
from typing import cast

import lark

from kb.errors import LimitError, LogicError, ParseError
from kb.syntax.connectives import Op
from kb.syntax.formula import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    any_of,
    at_most,
    at_most_one,
    exactly,
    exactly_one,
    symbol,
)
from kb.syntax.names import RESERVED
from kb.syntax.tokens import END, Token, advice, column_of, tokens
from kb.syntax.typesetting import plain_text

MAX_NESTING = 500

# Each sign here stands for all its spellings, which tokens.py lists.
GRAMMAR = """
?formula:  iff
         | negation ">>" negation  -> implies
         | negation "<<" negation  -> implied_by
?iff:      arrow ("↔" arrow)*
?arrow:    either
         | either ("→" either)+    -> implies
         | either ("←" either)+    -> implied_by
?either:   xor ("∨" xor)*
?xor:      both ("⊕" both)*
?both:     negation ("∧" negation)*
?negation: atom | "¬" negation     -> negate
?atom:     "(" formula ")" | "[" formula "]" | "{" formula "}"
         | FUNCTION "(" (formula ("," formula)*)? ")" -> call
         | COUNT "(" BOUND ("," formula)* ")"         -> count
         | NAME                    -> name
         | "true"                  -> true
         | "false"                 -> false
%declare BOUND COUNT FUNCTION NAME
"""

_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_ENDS_OF_OPERANDS = ("NAME", "true", "false", *_CLOSING)


def parse(text: str) -> Formula:
    """The formula that the text spells. Raises ParseError, with the column, if it spells none."""
    found = tokens(plain_text(text))
    if len(found) > MAX_NESTING and max(_nesting(found)) > MAX_NESTING:
        raise LimitError(f"the formula is nested deeper than the limit of {MAX_NESTING}")
    reader = _parser.parse_interactive("")
    for at, terminal in enumerate(_terminals(found)):
        value = found[at].name or found[at].text
        try:
            result = reader.feed_token(lark.Token(_LARK_NAMES.get(terminal, terminal), value))
        except lark.UnexpectedToken:
            cause = _cause(found[: at + 1], reader.accepts())  # type: ignore[no-untyped-call]
            raise ParseError(cause, text, column_of(plain_text(text), at)) from None
        except LogicError as error:  # from _call, which lark runs one token after the bracket
            raise ParseError(str(error), text, column_of(plain_text(text), at - 1)) from None
    return cast(Formula, result)


def shape_of(text: str) -> tuple[str, tuple[str, ...]] | None:
    """The text with x0, x1 and so on in place of its symbols, and those symbols.

    Texts of one shape need to be parsed only once. None if a token is neither a name nor a sign,
    or could be both, as the words "v" and "any" could.
    """
    words, places = [], dict[str, str]()
    for word, sign, name in tokens(plain_text(text)):
        is_name, is_sign = bool(name), bool(sign) or word.lower() in _FUNCTIONS
        if word and is_name == is_sign:
            return None
        words.append(places.setdefault(name, f"x{len(places)}") if name else word)
    return " ".join(words), tuple(places)


def _terminals(found: list[Token]) -> Iterator[str]:
    """What each token is in the grammar. A word such as v is a connective only after an operand."""
    before = terminal = ""  # the last two
    for token, following in pairwise(found):
        starts_a_count, before = (before, terminal) == ("COUNT", "("), terminal
        if terminal in _ENDS_OF_OPERANDS:
            terminal = token.sign
        elif starts_a_count:
            is_number = token.text.isdecimal() and len(token.text) < 10
            terminal = "BOUND" if is_number or token.name.isidentifier() else ""
        elif token.text.lower() in _FUNCTIONS and following.sign == "(":
            terminal = "COUNT" if token.text.lower() in _WITH_BOUND else "FUNCTION"
        elif token.text.lower() in RESERVED and not token.sign:
            terminal = "FUNCTION"  # whose bracket is missing
        else:
            terminal = "NAME" if token.name else token.sign
        yield terminal
    yield "$END"


def _nesting(found: list[Token]) -> Iterator[int]:
    """At each token, how many brackets are open, and how many negations have come in a row."""
    brackets = negations = 0
    for token in found:
        brackets += (token.sign in _OPENING) - (token.sign in _CLOSING)
        negations = negations + 1 if token.sign == "¬" else 0
        yield from (brackets, negations)


def _cause(found: list[Token], accepted: set[str]) -> str:
    """Why the last of the tokens cannot stand there, given the terminals that could."""
    last, hint = found[-1], advice(found[-1])
    if "NAME" in accepted:
        expected = "a symbol, ¬ or ("
    elif "BOUND" in accepted:
        expected, hint = "how many", "write it as in exactly(2, A, B, C)"
    elif len(found) > 3 and found[-4].text.lower() in _WITH_BOUND and found[-3].sign == "(":
        expected = "a comma after the bound"
    elif _LARK_NAMES["("] in accepted:
        expected = "("
    elif last.sign in ("∧", "⊕", "∨", "→", "←", "↔", ">>", "<<"):
        if any(token.sign in (">>", "<<") for token in found):
            return "add brackets: Python binds >> and << tighter than & and |, but logic looser"
        return "add brackets: these arrows point both ways"
    else:
        closing = next((sign for sign in _CLOSING if _LARK_NAMES[sign] in accepted), "the end")
        expected = f"a connective (& xor | => <=>) or {closing}"
        if last.sign == "(" and found[-2].name:
            hint = "a symbol's indices go in square brackets, as in P[x,y]"
        hint = advice(found[-2]) or hint  # the word 'if' has been taken for a symbol
    seen = "the end" if last is END else repr(last.text.strip()[:40])
    return f"expected {expected}, found {seen}; {hint}".removesuffix("; ")


def _implies(*chain: Formula) -> Formula:
    """A → B → C is A → (B → C)."""
    return reduce(lambda conclusion, premise: premise.implies(conclusion), reversed(chain))


def _iff(*chain: Formula) -> Formula:
    """A ↔ B ↔ C is (A ↔ B) ↔ C."""
    return reduce(Formula.iff, chain)


def _xor(*args: Formula) -> Formula:
    return Formula(Op.XOR, *args) if len(args) > 1 else any_of(*args)


def _any(*args: Formula) -> Formula:
    """A disjunction. One with a * in it keeps its form, so that an axiom can spread the *."""
    if any("*" in name for arg in args for name in arg.symbols()):
        return Formula(Op.OR, *args, name="any")
    return any_of(*args)


_OF_TWO: dict[str, Callable[..., Formula]] = {
    "implies": _implies,
    "implication": _implies,
    "iff": _iff,
    "equivalent": _iff,
    "biconditional": _iff,
}
_WITH_BOUND: dict[str, Callable[..., Formula]] = {"exactly": exactly, "at_most": at_most}
_FUNCTIONS: dict[str, Callable[..., Formula]] = {
    **_OF_TWO,
    **_WITH_BOUND,
    "exactly_one": exactly_one,
    "at_most_one": at_most_one,
    "any": _any,
    "and": all_of,
    "or": any_of,
    "xor": _xor,
}


def _call(word: str, *args: Formula) -> Formula:
    if word.lower() in _OF_TWO and len(args) != 2:
        raise LogicError(f"{word} takes two formulas, not {len(args)}")
    return _FUNCTIONS[word.lower()](*args)


# What lark does with the parts of each rule of the grammar.
_BUILDERS = SimpleNamespace(
    iff=lambda parts: _iff(*parts),
    implies=lambda parts: _implies(*parts),
    implied_by=lambda parts: _implies(*reversed(parts)),
    either=lambda parts: any_of(*parts),
    xor=lambda parts: _xor(*parts),
    both=lambda parts: all_of(*parts),
    negate=lambda parts: ~parts[0],
    call=lambda parts: _call(*parts),
    count=lambda parts: _WITH_BOUND[parts[0].lower()](parts[1].value, *parts[2:]),
    name=lambda parts: symbol(parts[0].value),
    true=lambda _: TRUE,
    false=lambda _: FALSE,
)
# Making the parser's tables is slow, so lark keeps them beside this file's bytecode, if it can.
_parser = lark.Lark(
    GRAMMAR,
    start="formula",
    parser="lalr",
    lexer="basic",
    transformer=_BUILDERS,
    cache=cache_from_source(__file__) + ".lark",
)
_LARK_NAMES = {terminal.pattern.value: terminal.name for terminal in _parser.terminals}
