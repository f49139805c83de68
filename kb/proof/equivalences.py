"""The textbook's standard equivalences: rules that reword a formula, and hold both ways.

Each function takes a formula and gives the other side of its equivalence, or None if the formula
does not have the right shape.
"""

from collections.abc import Callable
from itertools import product
from math import prod

from kb.proof.facts import opposite
from kb.proof.normal_form import operands
from kb.proof.rule_names import Rule
from kb.syntax.formula import Formula, Op, all_of, any_of, signed

Rewrite = Callable[[Formula], Formula | None]

_MOST_PRODUCTS = 64  # that distributing may make


def _de_morgan(formula: Formula) -> Formula | None:
    core, sign = signed(formula)
    if sign or core.op not in (Op.AND, Op.OR):
        return None
    join = any_of if core.op is Op.AND else all_of
    return join(*map(opposite, core.args))


def _contrapositive(formula: Formula) -> Formula | None:
    if formula.op is not Op.IMPLIES:
        return None
    antecedent, consequent = formula.args
    return opposite(consequent).implies(opposite(antecedent))


def _without_implication(formula: Formula) -> Formula | None:
    if formula.op is not Op.IMPLIES:
        return None
    antecedent, consequent = formula.args
    return opposite(antecedent) | consequent


def _without_biconditional(formula: Formula) -> Formula | None:
    if formula.op is not Op.IFF:
        return None
    left, right = formula.args
    return left.implies(right) & right.implies(left)


def _distributing(outer: Op, inner: Op) -> Rewrite:
    """The rewrite that distributes the outer connective over the inner one."""

    def distributed(formula: Formula) -> Formula | None:
        factors = [operands(arg, inner) for arg in formula.args]
        if formula.op is not outer or not 1 < prod(map(len, factors)) <= _MOST_PRODUCTS:
            return None
        return Formula(inner, *(Formula(outer, *choice) for choice in product(*factors)))

    return distributed


EQUIVALENCES: list[tuple[Rule, Rewrite]] = [
    (Rule.DE_MORGAN, _de_morgan),
    (Rule.CONTRAPOSITION, _contrapositive),
    (Rule.IMPLICATION_ELIMINATION, _without_implication),
    (Rule.BICONDITIONAL_ELIMINATION, _without_biconditional),
    (Rule.DISTRIBUTIVITY, _distributing(Op.OR, Op.AND)),
    (Rule.DISTRIBUTIVITY, _distributing(Op.AND, Op.OR)),
]
