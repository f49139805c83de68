"""Text to formulas, by operator-precedence parsing. The text is never run as code.

A formula is a row of operands with a connective between each two. An operand is any number of
negations and then a symbol, a constant, a formula in brackets, or a function of some formulas.
Open brackets wait on a stack, so deep nesting needs no recursion.
"""

from collections.abc import Callable
from functools import reduce
from typing import NoReturn

from kb.errors import LimitError, ParseError
from kb.syntax.connectives import Op
from kb.syntax.formula import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    any_of,
    at_most_one,
    exactly_one,
    symbol,
)
from kb.syntax.names import RESERVED
from kb.syntax.tokens import END, Token, advice, column_of, tokens
from kb.syntax.typesetting import plain_text

MAX_NESTING = 500


def _implies(*chain: Formula) -> Formula:
    """A → B → C is A → (B → C)."""
    return reduce(lambda conclusion, premise: premise.implies(conclusion), reversed(chain))


def _implied_by(*chain: Formula) -> Formula:
    return _implies(*reversed(chain))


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


# From the loosest to the tightest.
_CONNECTIVES: dict[str, Callable[..., Formula]] = {
    "↔": _iff,
    "→": _implies,
    "←": _implied_by,
    ">>": _implies,
    "<<": _implied_by,
    "∨": any_of,
    "⊕": _xor,
    "∧": all_of,
}
_OF_TWO: dict[str, Callable[..., Formula]] = {
    "implies": _implies,
    "implication": _implies,
    "iff": _iff,
    "equivalent": _iff,
    "biconditional": _iff,
}
_FUNCTIONS: dict[str, Callable[..., Formula]] = _OF_TWO | {
    "exactly_one": exactly_one,
    "at_most_one": at_most_one,
    "any": _any,
    "and": all_of,
    "or": any_of,
    "xor": _xor,
}
_CONSTANTS = {"true": TRUE, "false": FALSE}
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def parse(text: str) -> Formula:
    """The formula that the text spells. Raises ParseError, with the column, if it spells none."""
    return _Parser(text).formula()


def shape_of(text: str) -> tuple[str, tuple[str, ...]] | None:
    """The text with x0, x1 and so on in place of its symbols, and those symbols.

    Texts of one shape need to be parsed only once. None if a token has no meaning, or has two,
    as v and any have.
    """
    words, places = [], dict[str, str]()
    for word, sign, name in tokens(plain_text(text)):
        meanings = [name, sign or word.lower() in _FUNCTIONS]
        if word and (all(meanings) or not any(meanings)):
            return None
        words.append(places.setdefault(name, f"x{len(places)}") if name else word)
    return " ".join(words), tuple(places)


class _Group:
    """What has been read since a bracket was opened, or since the start of the text."""

    def __init__(self, closing: str, function: str = "") -> None:
        self.closing, self.function = closing, function
        self.arguments: list[Formula] = []  # of the function, up to the last comma
        self.operands: list[Formula] = []
        self.signs: list[str] = []  # one between each two operands
        self.negations = 0  # that wait for the next operand

    def add(self, operand: Formula) -> None:
        for _ in range(self.negations):
            operand = ~operand
        self.operands.append(operand)
        self.negations = 0

    def wants_operand(self) -> bool:
        return len(self.operands) == len(self.signs)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokens(plain_text(text))
        self.at = 0  # the index of the token being read
        self.groups = [_Group(closing="the end")]

    def formula(self) -> Formula:
        while True:
            token, group = self.tokens[self.at], self.groups[-1]
            if group.wants_operand():
                self.read_operand(token, group)
            elif token is END and len(self.groups) == 1:
                return _join(group.operands, group.signs)
            else:
                self.read_after_operand(token, group)
            self.at += 1

    def read_operand(self, token: Token, group: _Group) -> None:
        word = token.text.lower()
        if word in _FUNCTIONS and self.tokens[self.at + 1].sign == "(":
            self.at += 1
            self.open(_Group(")", function=word))
        elif token.name:
            group.add(symbol(token.name))
        elif token.sign == "¬":
            group.negations += 1
            _check_nesting(group.negations)
        elif token.sign in _CLOSING:
            self.open(_Group(_CLOSING[token.sign]))
        elif token.sign in _CONSTANTS:
            group.add(_CONSTANTS[token.sign])
        elif token.sign == ")" and group.function and self.tokens[self.at - 1].sign == "(":
            self.close(group)  # a function of no arguments
        elif word in RESERVED and not token.sign:
            self.at += 1
            self.expected("(")
        else:
            self.expected("a symbol, ¬ or (")

    def read_after_operand(self, token: Token, group: _Group) -> None:
        if token.sign in _CONNECTIVES:
            self.check_mixture(token.sign, group)
            group.signs.append(token.sign)
        elif token.sign == group.closing or (token.sign == "," and group.function):
            group.arguments.append(_join(group.operands, group.signs))
            group.operands, group.signs = [], []
            if token.sign != ",":
                self.close(group)
        else:
            self.expected(f"a connective (& xor | => <=>) or {group.closing}")

    def open(self, group: _Group) -> None:
        _check_nesting(len(self.groups))
        self.groups.append(group)

    def close(self, group: _Group) -> None:
        if group.function in _OF_TWO and len(group.arguments) != 2:
            self.refuse(f"{group.function} takes two formulas, not {len(group.arguments)}")
        self.groups.pop()
        self.groups[-1].add(_FUNCTIONS.get(group.function, all_of)(*group.arguments))

    def check_mixture(self, sign: str, group: _Group) -> None:
        """Refuse connectives side by side whose order readers would not agree on."""
        if not group.signs or (sign == group.signs[-1] and sign not in (">>", "<<")):
            return
        for shift in ">>", "<<":
            if shift in (sign, group.signs[0]):
                self.refuse(
                    f"add brackets: Python binds {shift} tighter than & and |, logic looser"
                )
        if sign in ("→", "←") and {"→", "←"} <= {sign, *group.signs}:
            self.refuse("add brackets: these arrows point both ways")

    def expected(self, what: str) -> NoReturn:
        token = self.tokens[self.at]
        found = "the end" if token is END else repr(token.text.strip()[:40])
        hint = advice(token)
        if token.sign == "(" and self.tokens[self.at - 1].name:
            hint = "a symbol's indices go in square brackets, as in P[x,y]"
        self.refuse(f"expected {what}, found {found}; {hint}".removesuffix("; "))

    def refuse(self, cause: str) -> NoReturn:
        raise ParseError(cause, self.text, column_of(plain_text(self.text), self.at))


def _join(operands: list[Formula], signs: list[str]) -> Formula:
    """The formula of a row of operands: cut it at its loosest connective, and join each part."""
    if not signs:
        return operands[0]
    loosest = next(sign for sign in _CONNECTIVES if sign in signs)
    parts, start = [], 0
    for end, sign in enumerate([*signs, loosest]):
        if sign == loosest:
            parts.append(_join(operands[start : end + 1], signs[start:end]))
            start = end + 1
    return _CONNECTIVES[loosest](*parts)


def _check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(f"the formula is nested deeper than the limit of {MAX_NESTING}")
