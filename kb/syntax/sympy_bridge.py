"""Formulas to and from sympy. No text passes through sympy, which would run it as code."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from math import comb
from typing import Any

import sympy
from sympy.logic import boolalg

from kb.errors import LimitError, LogicError
from kb.syntax.formula import FALSE, TRUE, Formula, Op, all_of, any_of, bounds, symbol

MAX_NESTING = 100  # sympy recurses, and overflows the stack not far beyond
MAX_CHOICES = 10_000  # of members, when a count is written out

_FROM_SYMPY: dict[type, Callable[..., Formula]] = {
    boolalg.BooleanTrue: lambda: TRUE,
    boolalg.BooleanFalse: lambda: FALSE,
    boolalg.Not: Formula.__invert__,
    boolalg.And: all_of,
    boolalg.Or: any_of,
    boolalg.Xor: lambda *args: Formula(Op.XOR, *args),
    boolalg.Implies: Formula.implies,
    boolalg.Equivalent: lambda *args: all_of(*(a.iff(b) for a, b in pairwise(args))),
    boolalg.ITE: lambda test, then, otherwise: test.implies(then) & (test | otherwise),
    boolalg.Nand: lambda *args: ~all_of(*args),
    boolalg.Nor: lambda *args: ~any_of(*args),
    boolalg.Xnor: lambda *args: ~Formula(Op.XOR, *args),
}


def from_sympy(expression: Any) -> Formula:
    """The formula that means the same as a sympy expression, or as True or False."""
    if isinstance(expression, bool):
        return TRUE if expression else FALSE
    nodes = [expression]
    for node in nodes:  # the list grows, until it holds every node, each before its arguments
        if not isinstance(node, sympy.Symbol) and type(node) not in _FROM_SYMPY:
            raise LogicError(f"{str(node)[:60]} is not a formula of propositional logic")
        nodes += node.args
    formulas: dict[int, Formula] = {}
    for node in reversed(nodes):
        args = [formulas[id(arg)] for arg in node.args]
        formulas[id(node)] = symbol(node.name) if node.is_Symbol else _FROM_SYMPY[type(node)](*args)
    return formulas[id(expression)]


def to_sympy(formula: Formula) -> Any:
    """The sympy expression that means the same as the formula."""
    if formula.fold(lambda _, depths: max(depths, default=-1) + 1) > MAX_NESTING:
        raise LimitError(f"the formula is nested deeper than sympy's limit of {MAX_NESTING}")
    return formula.fold(_as_sympy)


def _as_sympy(formula: Formula, args: list[Any]) -> Any:
    if formula.op is Op.SYMBOL:
        return sympy.Symbol(formula.name)
    if formula.op not in (Op.EXACTLY, Op.AT_MOST):
        return _TO_SYMPY[formula.op](*args)
    least, most = bounds(formula)
    if comb(len(args) + 1, most + 1) > MAX_CHOICES:
        raise LimitError(
            f"sympy has no {formula.op}, and writing this one out would pass"
            f" the limit of {MAX_CHOICES:,} choices of members"
        )
    return sympy.And(_at_least(least, args), sympy.Not(_at_least(most + 1, args)))


def _at_least(number: int, args: Sequence[Any]) -> Any:
    """That all are true, in some choice of so many of the arguments."""
    if number > len(args):
        return sympy.false
    return sympy.Or(*(sympy.And(*choice) for choice in combinations(args, number)))


def _exclusions(args: Sequence[Any]) -> Iterator[Any]:
    """Conditions that together say that at most one argument is true.

    The two halves do not both hold a true one, and the same goes within each half. That is much
    shorter than a condition for every pair.
    """
    if len(args) > 1:
        halves = args[: len(args) // 2], args[len(args) // 2 :]
        yield ~sympy.And(*(sympy.Or(*half) for half in halves))
        for half in halves:
            yield from _exclusions(half)


_TO_SYMPY: dict[Op, Callable[..., Any]] = {
    Op.NOT: sympy.Not,
    Op.AND: sympy.And,
    Op.XOR: sympy.Xor,
    Op.OR: sympy.Or,
    Op.IMPLIES: sympy.Implies,
    Op.IFF: sympy.Equivalent,
    Op.AT_MOST_ONE: lambda *args: sympy.And(*_exclusions(args)),
    Op.EXACTLY_ONE: lambda *args: sympy.And(sympy.Or(*args), *_exclusions(args)),
}
