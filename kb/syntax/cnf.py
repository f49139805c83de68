"""Formulas to clauses, in linear size, by distribution and the Tseitin transformation.

Small subformulas are multiplied out, which gives the clauses found in textbooks. A subformula
that has grown too large is named by a helper variable. Each helper is equivalent to what it
names, so the clauses have exactly as many models as the formula.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

from kb.engines.sat import sequential_counter
from kb.errors import LimitError
from kb.syntax.formula import Formula, Op, bounds, signed

Clause = tuple[int, ...]  # as in DIMACS: variable 3 is 3, and its negation is -3

MAX_COUNTER = 100_000  # the bound of a count, times its number of other members
_MOST_LITERALS = 24  # that a subformula may have before a helper takes its place


class Cases(NamedTuple):
    """The clauses that say a subformula is true, and those that say it is false."""

    true: list[Clause]
    false: list[Clause]

    def __invert__(self) -> "Cases":
        return Cases(self.false, self.true)


_TRUE = Cases([], [()])


def to_cnf(formula: Formula, symbols: Sequence[str]) -> tuple[list[Clause], int]:
    """The clauses and their number of variables: `symbols` from 1 on, and then the helpers."""
    encoder = _Encoder(symbols)
    conjuncts = [formula]
    while conjuncts:
        conjunct = conjuncts.pop()
        if conjunct.op is Op.AND:
            conjuncts += conjunct.args[::-1]
        elif conjunct.op is Op.OR and all(signed(arg)[0].op is Op.SYMBOL for arg in conjunct.args):
            encoder.clauses += _distribute([tuple(map(encoder.literal, conjunct.args))], [()])
        else:
            args = [arg.fold(encoder.cases) for arg in conjunct.args]
            for condition in encoder.conditions(conjunct, args):
                encoder.clauses += condition.true
    return encoder.clauses, encoder.variables


class _Encoder:
    """Works out the cases of each subformula from those of its arguments."""

    def __init__(self, symbols: Sequence[str]) -> None:
        self.numbers = {name: number for number, name in enumerate(symbols, 1)}
        self.variables = len(symbols)
        self.clauses: list[Clause] = []

    def literal(self, formula: Formula) -> int:
        """The number of a symbol, or of its negation."""
        inner, sign = signed(formula)
        return self.numbers[inner.name] if sign else -self.numbers[inner.name]

    def cases(self, formula: Formula, args: list[Cases]) -> Cases:
        """The cases of a formula, given those of its arguments."""
        return reduce(self.both, self.conditions(formula, args) or [_TRUE])

    def conditions(self, formula: Formula, args: list[Cases]) -> list[Cases]:
        """The formula as a conjunction, given the cases of its arguments."""
        match formula.op:
            case Op.SYMBOL:
                return [_variable(self.numbers[formula.name])]
            case Op.NOT:
                return [~args[0]]
            case Op.AND:
                return args
            case Op.OR:
                return [reduce(self.either, args or [~_TRUE])]
            case Op.XOR:
                return [reduce(lambda a, b: ~self.same(a, b), args)]
            case Op.IMPLIES:
                return [self.either(~args[0], args[1])]
            case Op.IFF:
                return [self.same(*args)]
            case Op.AT_MOST_ONE | Op.EXACTLY_ONE:
                some, conditions = ~_TRUE, []
                for arg in map(self.small, args):
                    conditions.append(~self.both(some, arg))
                    some = self.small(self.either(some, arg))
                return [*conditions, some] if formula.op is Op.EXACTLY_ONE else conditions
            case Op.AT_MOST | Op.EXACTLY:
                _, bound = bounds(formula)
                at_least, at_most = self.counter(bound, [self.as_literal(arg) for arg in args])
                return at_most + at_least if formula.op is Op.EXACTLY else at_most

    def counter(self, bound: int, literals: list[int]) -> tuple[list[Cases], list[Cases]]:
        """The conditions that at least so many literals are true, and that at most so many are.

        PySAT's counter says only when each of its helpers must be true. That would leave them
        free otherwise, and so add models. Here each is also made false unless it must be true
        (Clark's completion). The conditions can then be negated, too.
        """
        if bound > len(literals):
            return [~_TRUE], []
        if bound * (len(literals) - bound) > MAX_COUNTER:
            raise LimitError(
                f"a count of {bound:,} among {len(literals):,} is too large: its bound times"
                f" its number of other members passes the limit of {MAX_COUNTER:,}"
            )
        # The counter gets a spare input: the bound is reached just when one more would pass it.
        spare = len(literals) + 1
        numbers = dict(enumerate(literals, 1))  # ours, for each of the counter's variables
        reasons = defaultdict(list)  # for each helper, the conjunctions that make it true
        at_least, at_most = [], []
        for clause in sequential_counter(spare, bound):
            for variable in map(abs, clause):
                if variable not in numbers and variable != spare:
                    numbers[variable] = self.new_helper()
            body = [numbers[-n] for n in clause if n < 0 and n != -spare]
            not_all = tuple(-literal for literal in body)
            if (head := max(clause)) > 0:
                self.clauses.append((*not_all, numbers[head]))
                reasons[numbers[head]].append(body)
            elif -spare in clause:
                at_least = [_variable(literal) for literal in body]
            else:
                at_most.append(Cases(_distribute([not_all], [()]), [(n,) for n in body]))
        for helper, bodies in reasons.items():
            self.clauses += [(-helper, *one_of_each) for one_of_each in product(*bodies)]
        return at_least, at_most

    def both(self, a: Cases, b: Cases) -> Cases:
        """The cases of a ∧ b."""
        if () in a.true or () in b.true:  # the empty clause: one of the two is plainly false
            return ~_TRUE
        a, b = self.small(a), self.small(b)
        return Cases(a.true + b.true, _distribute(a.false, b.false))

    def either(self, a: Cases, b: Cases) -> Cases:
        """The cases of a ∨ b, by De Morgan's law."""
        return ~self.both(~a, ~b)

    def same(self, a: Cases, b: Cases) -> Cases:
        """The cases of a ↔ b."""
        a, b = self.small(a), self.small(b)
        return Cases(
            _distribute(a.false, b.true) + _distribute(a.true, b.false),
            _distribute(a.true, b.true) + _distribute(a.false, b.false),
        )

    def small(self, cases: Cases) -> Cases:
        """The cases themselves or, if they are large, those of a new helper that names them."""
        if sum(len(clause) or 1 for clause in cases.true + cases.false) <= _MOST_LITERALS:
            return cases
        return _variable(self.as_literal(cases))

    def as_literal(self, cases: Cases) -> int:
        """The literal that the cases are of, or else a new helper that is equivalent to them."""
        match cases:
            case Cases([(literal,)], [(negation,)]) if negation == -literal:
                return literal
        helper = self.new_helper()
        self.clauses += _distribute([(-helper,)], cases.true)
        self.clauses += _distribute([(helper,)], cases.false)
        return helper

    def new_helper(self) -> int:
        self.variables += 1
        return self.variables


def _variable(number: int) -> Cases:
    return Cases([(number,)], [(-number,)])


def _distribute(left: list[Clause], right: list[Clause]) -> list[Clause]:
    """The clauses of `left ∨ right`, without repeated literals and tautologies."""
    unions = (dict.fromkeys(a + b) for a in left for b in right)
    return [tuple(union) for union in unions if not any(-literal in union for literal in union)]
