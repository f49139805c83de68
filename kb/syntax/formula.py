"""Formulas of propositional logic. Nothing here recurses, so depth is no danger."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from typing import NoReturn, TypeVar

T = TypeVar("T")


class Op(StrEnum):
    SYMBOL = "symbol"
    NOT = "¬"
    AND = "∧"
    XOR = "⊕"
    OR = "∨"
    IMPLIES = "→"
    IFF = "↔"
    EXACTLY_ONE = "exactly_one"
    AT_MOST_ONE = "at_most_one"


class Formula:
    """An immutable tree. → and ↔ have two arguments; the other connectives may have any number."""

    __slots__ = ("_hash", "args", "name", "op")

    def __init__(self, op: Op, *args: "Formula", name: str = "") -> None:
        self.op, self.args, self.name = op, args, name
        self._hash: int = hash((op, args, name))

    def __invert__(self) -> "Formula":
        return Formula(Op.NOT, self)

    def __and__(self, other: "Formula") -> "Formula":
        return Formula(Op.AND, self, other)

    def __or__(self, other: "Formula") -> "Formula":
        return Formula(Op.OR, self, other)

    def implies(self, other: "Formula") -> "Formula":
        return Formula(Op.IMPLIES, self, other)

    def iff(self, other: "Formula") -> "Formula":
        return Formula(Op.IFF, self, other)

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a formula is neither true nor false by itself:"
            " write & | ~ for and, or, not; or ask a knowledge base"
        )

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Formula) or self._hash != other._hash:
            return False
        return self is other or all(
            (a.op, a.name, len(a.args)) == (b.op, b.name, len(b.args))
            for a, b in zip(self.walk(), other.walk(), strict=True)
        )

    def __str__(self) -> str:
        from kb.syntax.printer import show

        return show(self)

    def __repr__(self) -> str:
        return f"Formula({str(self)!r})"

    def walk(self) -> Iterator["Formula"]:
        """Every subformula, from left to right, each before its own parts."""
        stack = [self]
        while stack:
            yield (formula := stack.pop())
            stack += formula.args[::-1]

    def fold(self, combine: Callable[["Formula", list[T]], T]) -> T:
        """Compute from the leaves up: `combine` gets a subformula and its arguments' results."""
        results: list[T] = []
        for formula in reversed(list(self.walk())):
            results.append(combine(formula, [results.pop() for _ in formula.args]))
        return results[0]

    def symbols(self) -> tuple[str, ...]:
        """The names in the formula, in order of first appearance."""
        return tuple({part.name: None for part in self.walk() if part.op is Op.SYMBOL})

    def renamed(self, names: Mapping[str, str]) -> "Formula":
        """The same formula about other symbols. A name that is not in `names` stays."""

        def rename(part: Formula, args: list[Formula]) -> Formula:
            if part.op is Op.SYMBOL:
                return symbol(names.get(part.name, part.name))
            return Formula(part.op, *args, name=part.name)

        return self.fold(rename)


def symbol(name: str) -> Formula:
    return Formula(Op.SYMBOL, name=name)


def signed(formula: Formula) -> tuple[Formula, bool]:
    """The formula without its leading negations, and whether they cancel out."""
    sign = True
    while formula.op is Op.NOT:
        formula, sign = formula.args[0], not sign
    return formula, sign


def all_of(*formulas: Formula) -> Formula:
    return formulas[0] if len(formulas) == 1 else Formula(Op.AND, *formulas)


def any_of(*formulas: Formula) -> Formula:
    return formulas[0] if len(formulas) == 1 else Formula(Op.OR, *formulas)


def exactly_one(*formulas: Formula) -> Formula:
    return Formula(Op.EXACTLY_ONE, *formulas)


def at_most_one(*formulas: Formula) -> Formula:
    return Formula(Op.AT_MOST_ONE, *formulas)


TRUE, FALSE = all_of(), any_of()
