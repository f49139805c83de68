"""`exactly(k, …)` and `at_most(k, …)`, against brute force."""

from math import comb, prod
from random import Random

import pytest
import sympy
from pysat.formula import CNF
from pysat.solvers import Minisat22

from kb import (
    KnowledgeBase,
    LimitError,
    LogicError,
    ParseError,
    Sentence,
    all_of,
    as_formula,
    exactly,
    symbol,
    to_dimacs,
    to_sympy,
    with_bounds,
)
from kb.syntax.latex import latex
from kb.working.rewriting import rewritings
from tests.formulas import holds, models, random_count, verdict
from tests.kb.proof.test_proofs import base
from tests.proof_checker import check_proof


def counts(how_many, seed=0):
    random = Random(seed)
    return [random_count(random) for _ in range(how_many)]


def test_text_and_latex_parse_back():
    for formula in counts(150):
        assert as_formula(str(formula)) == as_formula(latex(formula)) == formula
    assert str(as_formula("Exactly( 02, A, ~B | C )")) == "exactly(2, A, ¬B ∨ C)"
    assert as_formula("at_most(1, A, B)") == as_formula("at_most_one(A, B)")
    assert as_formula("exactly & at_most").symbols() == ("exactly", "at_most")


@pytest.mark.parametrize("shortcuts", [False, True])
def test_answers_counts_odds_and_models_are_exact(shortcuts):
    for told, query in zip(counts(50, 1), counts(50, 2), strict=True):
        names = all_of(told, query).symbols()
        worlds = models([told], names)
        if not worlds:
            continue
        kb = base(told, *(symbol(n) | ~symbol(n) for n in names), shortcuts=shortcuts)
        assert kb.ask(query) == verdict(holds(query, world) for world in worlds)
        assert kb.count() == len(worlds)
        assert sorted([m[n] for n in names] for m in kb.models()) == [[*w.values()] for w in worlds]
        weights = [prod(0.2 if value else 0.8 for value in world.values()) for world in worlds]
        true = sum(w for w, world in zip(weights, worlds, strict=True) if holds(query, world))
        odds = kb.probability(query, dict.fromkeys(names, 0.2))
        assert odds == pytest.approx(true / sum(weights))


def test_helper_variables_add_no_models_to_dimacs():
    for formula in counts(60, 3):
        cnf = CNF(from_string=to_dimacs([Sentence.of(formula)]))
        if all(cnf.clauses) and cnf.nv >= len(names := formula.symbols()):
            free = [[n, -n] for n in range(1, cnf.nv + 1)]
            found = sum(1 for _ in Minisat22(cnf.clauses + free).enum_models())
            assert found == len(models([formula], names)), formula


def test_sympy_and_the_textbooks_cnf_mean_the_same():
    random = Random(4)
    for formula in (random_count(random, 1) for _ in range(30)):
        expression = to_sympy(formula)
        cnf = [formula, *(result for _, result in rewritings(formula))][-1]
        for model in random.sample(models(), 5):
            values = {sympy.Symbol(name): value for name, value in model.items()}
            assert bool(expression.subs(values)) == holds(cnf, model) == holds(formula, model)


def test_a_wide_count():
    members = [symbol(f"X{n}") for n in range(40)]
    assert base(exactly(3, *members)).count() == comb(40, 3)
    assert base(~exactly(3, *members)).count() == 2**40 - comb(40, 3)
    with pytest.raises(LimitError, match="limit"):
        to_sympy(exactly(9, *members))
    with pytest.raises(LimitError, match="500 among 1,000"):
        base(exactly(500, *(symbol(f"X{n}") for n in range(1000))))


def test_a_named_bound_must_be_filled_in():
    formula = as_formula("A => exactly(WUMPUSES, A, B, C)")
    assert formula.symbols() == ("A", "B", "C")
    assert str(with_bounds(formula, {"WUMPUSES": 2})) == "A → exactly(2, A, B, C)"
    assert str(with_bounds(formula, {"WUMPUSES": 1})) == "A → exactly_one(A, B, C)"
    kb = KnowledgeBase()
    with pytest.raises(LogicError, match="a number in place of WUMPUSES"):
        kb.tell(formula)
    assert not kb.sentences


@pytest.mark.parametrize("text", ["exactly(-1, A)", "exactly(1.5, A)", "at_most()", "exactly(2 A)"])
def test_a_bad_bound_is_refused(text):
    with pytest.raises(ParseError, match=r"how many|after the bound"):
        as_formula(text)


TWO = "exactly(2, A, B, C, D, E)"


@pytest.mark.parametrize(
    ("told", "query", "rules"),
    [
        ([TWO, "A", "D"], "~E", ["at most k"]),
        ([TWO, "A | B", "C | D"], "~E", ["at most k"]),
        ([TWO, "A", "C | D"], "~E", ["at most k"]),
        ([TWO, "~A", "~B", "~D"], "C & E", ["at least k", "at least k", "and-introduction"]),
        ([TWO, "~B", "~C"], "D | E", ["at least k", "disjunctive syllogism"]),
        (["at_most(0, A, B)"], "~B", ["at most k"]),
        (["A", "B", "C"], "~at_most(2, A, B, C, D)", ["truth table"]),
    ],
)
def test_counting_is_explained_in_a_few_lines(told, query, rules):
    check_proof(why := base(*told).explain(query))
    assert [step.rule for step in why.steps] == rules
