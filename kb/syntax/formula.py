"""Formulas of propositional logic. No method uses recursion, so a formula may be very deep."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NoReturn, TypeVar

from kb.errors import LogicError
from kb.syntax.connectives import Op as Op
from kb.syntax.latex import latex
from kb.syntax.printer import show

T = TypeVar("T")


# The connectives that count their true arguments.
COUNTING = (Op.EXACTLY_ONE, Op.AT_MOST_ONE, Op.EXACTLY, Op.AT_MOST)


class Formula:
    """A formula, as a tree that never changes: a connective and its arguments, or a named symbol.

    ¬ has one argument, → and ↔ have two, and the other connectives may have any number.
    The `name` of `exactly` and of `at_most` is their bound, such as "2" or "WUMPUSES".
    """

    __slots__ = ("_hash", "args", "name", "op")

    def __init__(self, op: Op, *args: "Formula", name: str = "") -> None:
        self.op, self.args, self.name = op, args, name
        self._hash: int = hash((op, args, name))

    def __invert__(self) -> "Formula":
        return Formula(Op.NOT, self)

    def __and__(self, other: "Formula") -> "Formula":
        return Formula(Op.AND, self, _operand(other))

    def __or__(self, other: "Formula") -> "Formula":
        return Formula(Op.OR, self, _operand(other))

    def implies(self, other: "Formula") -> "Formula":
        """The formula self → other."""
        return Formula(Op.IMPLIES, self, _operand(other))

    __rshift__ = implies

    def iff(self, other: "Formula") -> "Formula":
        """The formula self ↔ other."""
        return Formula(Op.IFF, self, _operand(other))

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
        return show(self)

    def __repr__(self) -> str:
        return f"Formula({str(self)!r})"

    def _repr_latex_(self) -> str:
        """Jupyter calls this to typeset the formula."""
        return f"${latex(self)}$"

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

    def with_args(self, args: Iterable["Formula"]) -> "Formula":
        """The same connective over other arguments."""
        return Formula(self.op, *args, name=self.name)

    def substituted(self, meaning: Callable[[str], "Formula"]) -> "Formula":
        """The formula with each symbol replaced by the `meaning` of its name."""
        return self.fold(
            lambda part, args: meaning(part.name) if part.op is Op.SYMBOL else part.with_args(args)
        )

    def renamed(self, names: Mapping[str, str]) -> "Formula":
        """The same formula about other symbols. A name that is not in `names` stays."""
        return self.substituted(lambda name: symbol(names.get(name, name)))


def _operand(other: object) -> Formula:
    if not isinstance(other, Formula):
        raise TypeError(f"a formula joins only with a formula: write as_formula({other!r:.40})")
    return other


def symbol(name: str) -> Formula:
    """The formula that is just this symbol. Any text will do for a name."""
    return Formula(Op.SYMBOL, name=name)


def literal(name: str, value: bool) -> Formula:
    """The symbol if the value is True, and its negation if it is False."""
    return symbol(name) if value else ~symbol(name)


def signed(formula: Formula) -> tuple[Formula, bool]:
    """The formula without its leading negations, and True if their number is even."""
    sign = True
    while formula.op is Op.NOT:
        formula, sign = formula.args[0], not sign
    return formula, sign


def all_of(*formulas: Formula) -> Formula:
    """The conjunction of the formulas. That of none is TRUE."""
    return formulas[0] if len(formulas) == 1 else Formula(Op.AND, *formulas)


def any_of(*formulas: Formula) -> Formula:
    """The disjunction of the formulas. That of none is FALSE."""
    return formulas[0] if len(formulas) == 1 else Formula(Op.OR, *formulas)


def exactly_one(*formulas: Formula) -> Formula:
    """The formula that says that one of these is true, and the others are false."""
    return Formula(Op.EXACTLY_ONE, *formulas)


def at_most_one(*formulas: Formula) -> Formula:
    """The formula that says that no two of these are true."""
    return Formula(Op.AT_MOST_ONE, *formulas)


def exactly(bound: int | str, *formulas: Formula) -> Formula:
    """The formula that says that so many of these are true. A name is a bound to fill in later."""
    return _count(Op.EXACTLY, bound, formulas)


def at_most(bound: int | str, *formulas: Formula) -> Formula:
    """The formula that says that no more than so many of these are true."""
    return _count(Op.AT_MOST, bound, formulas)


def _count(op: Op, bound: int | str, formulas: Sequence[Formula]) -> Formula:
    if isinstance(bound, str) and bound.isidentifier():
        return Formula(op, *formulas, name=bound)
    if not str(bound).isdecimal():
        raise LogicError(f"the bound of {op} is a whole number, 0 or more, not {bound!s:.40}")
    if int(bound) == 1:
        return exactly_one(*formulas) if op is Op.EXACTLY else at_most_one(*formulas)
    return Formula(op, *formulas, name=str(int(bound)))


def with_bounds(formula: Formula, numbers: Mapping[str, int]) -> Formula:
    """The formula with numbers in place of the named bounds. A name not in `numbers` stays."""

    def fill_in(part: Formula, args: list[Formula]) -> Formula:
        if part.op in COUNTING and part.name in numbers:
            return _count(part.op, numbers[part.name], args)
        return part.with_args(args)

    return formula.fold(fill_in)


def bounds(count: Formula) -> tuple[int, int]:
    """The fewest and the most arguments that a counting connective allows to be true."""
    if count.name.isidentifier():
        raise LogicError(f"{count.op}({count.name}, …) needs a number in place of {count.name}")
    most = int(count.name or 1)
    return (most if count.op in (Op.EXACTLY, Op.EXACTLY_ONE) else 0), most


TRUE, FALSE = all_of(), any_of()
