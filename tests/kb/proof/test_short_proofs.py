"""Proofs take no detour that a lecturer would leave out."""

from random import Random

import pytest

from kb import as_formula
from kb.proof.derivation import derive
from kb.syntax.formula import Formula, Op, symbol
from tests.formulas import random_formula
from tests.kb.proof.test_proofs import base
from tests.proof_checker import check_proof, satisfiable


def shuffled(formula, random):
    args = [shuffled(arg, random) for arg in formula.args]
    if formula.op is not Op.IMPLIES:
        random.shuffle(args)
    return Formula(formula.op, *args, name=formula.name)


def test_order_costs_no_steps_at_any_depth():
    random, goal = Random(0), symbol("Goal")
    for _ in range(200):
        formula = random_formula(random)
        other = shuffled(formula, random)
        if satisfiable([formula]) and satisfiable([~formula]):
            assert [step.claim for step in derive([formula], other)] == [other]
            assert len(derive([formula, other.implies(goal)], goal)) == 1
            assert len(derive([~formula, other | goal], goal)) == 1


@pytest.mark.parametrize(
    ("told", "query", "rules"),
    [
        (["A <=> B | C"], "C | B <=> A", ["repetition"]),
        (["A | (B | C)"], "(A | B) | C", ["repetition"]),
        (["A & B & C"], "C & A", ["and-elimination"]),
        (["~(A | B)"], "~B & ~A", ["De Morgan"]),
        (["~A | ~B"], "~(A & B)", ["De Morgan"]),
        (["A => B"], "~B => ~A", ["contraposition"]),
        (["A => B"], "B | ~A", ["implication elimination"]),
        (["A => B", "B => C"], "A => C", ["hypothetical syllogism"]),
        (["(A & B) | (A & C)"], "A & (B | C)", ["distributivity"]),
        (["A | B", "B | C | A => D"], "D", ["or-introduction", "modus ponens"]),
    ],
)
def test_nothing_is_supposed_where_a_rule_will_do(told, query, rules):
    check_proof(why := base(*told).explain(query))
    assert [step.rule for step in why.steps] == rules
    assert why.steps[-1].claim == as_formula(query)


@pytest.mark.parametrize(
    ("told", "query"),
    [
        (["A <=> B | E", "C & F => ~B", "E => B", "B => F", "B => C"], "~A & ~B"),
        (["A | B", "A => C & D", "B => D & C"], "C & D"),
        (["A | B", "A => C", "B => C", "C => D", "D => E"], "E"),
    ],
)
def test_only_the_end_of_each_case_comes_twice(told, query):
    check_proof(why := base(*told).explain(query))
    ends = {at for step in why.steps if step.rule == "cases" for at in step.parents[1:]}
    claims = [step.claim for at, step in enumerate(why.steps, len(why.premises)) if at not in ends]
    assert len(claims) == len(set(claims))
