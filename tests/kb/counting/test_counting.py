from itertools import combinations, pairwise
from math import prod
from random import Random

import pytest
from pysat.solvers import Solver

from kb import Contradiction, KnowledgeBase, LimitError, LogicError
from kb.counting import diagram, elimination
from kb.syntax.formula import all_of, any_of, at_most_one, exactly_one, symbol
from tests.formulas import NAMES, holds, models, random_formula
from tests.kb.test_knowledge_base import told


def test_nested_operators():
    assert told("A | (B | (C | (D & E)))").count() == 29


def test_counting_leaves_nothing_behind():
    kb = told("~A | B", "~A | ~B")
    assert [kb.count(), kb.count(), kb.count("B"), kb.count()] == [2, 2, 1, 2]


def test_symbols_count_once_told_even_if_nothing_binds_them():
    assert told().count() == 1
    assert told("A | ~A", "B | true").count() == 4
    assert told("A").count(given=["B | C"]) == 3


@pytest.mark.parametrize("shortcuts", [True, False])
def test_counts_and_probabilities_equal_brute_force(shortcuts):
    random = Random(6)
    for _ in range(80):
        kb, facts = KnowledgeBase(shortcuts=shortcuts), []
        for _ in range(5):
            fact = random_formula(random, random.randint(0, 3))
            if models([*facts, fact]):
                kb.tell(fact)
                facts.append(fact)
            given = [random_formula(random, 1) for _ in range(random.randint(0, 2))]
            possible = models([*facts, *given])
            if not possible:
                with pytest.raises(Contradiction):
                    kb.count(given)
                continue
            untold = len(NAMES) - len(all_of(*facts, *given).symbols())
            assert kb.count(given) == len(possible) >> untold

            query = random_formula(random, random.randint(0, 3))
            priors = {name: random.choice([0, 1, *[random.random()] * 18]) for name in NAMES[:4]}
            weights = [prod(p if m[n] else 1 - p for n, p in priors.items()) for m in possible]
            if not any(weights):
                with pytest.raises(Contradiction, match="a prior of"):
                    kb.probability(query, priors, given)
                continue
            share = sum(w for w, m in zip(weights, possible, strict=True) if holds(query, m))
            assert kb.probability(query, priors, given) == pytest.approx(share / sum(weights))


@pytest.mark.parametrize("dense", [8, 100])
def test_entangled_clauses_have_as_many_models_as_pysat_lists(dense, monkeypatch):
    monkeypatch.setattr(elimination, "_DENSE", dense)
    random = Random(dense)
    for size in (85, 90, 100):
        clauses = [
            [n * random.choice([1, -1]) for n in random.sample(range(1, 31), 3)]
            for _ in range(size)
        ]
        kb = told(
            *(" | ".join(f"{'~' * (n < 0)}x{abs(n)}" for n in clause) for clause in clauses),
            *(f"x{n} | true" for n in range(1, 31)),
        )
        with Solver(bootstrap_with=clauses) as solver:
            assert kb.count() == len(list(solver.enum_models()))


def test_six_queens():
    queens = {(x, y): symbol(f"Q{x}{y}") for x in range(6) for y in range(6)}
    kb = told(*(exactly_one(*(queens[x, y] for y in range(6))) for x in range(6)))
    for (a, b), (c, d) in combinations(queens, 2):
        if b == d or abs(a - c) == abs(b - d):
            kb.tell(~(queens[a, b] & queens[c, d]))
    assert kb.count() == 4


@pytest.mark.parametrize(
    ("join", "expected"),
    [(any_of, 2**1500 - 1), (exactly_one, 1500), (at_most_one, 1501)],
    ids=["or", "exactly", "at most"],
)
def test_wide_sentences(join, expected):
    assert told(join(*(symbol(f"x{n}") for n in range(1500)))).count() == expected


def test_a_long_chain_neither_recurses_nor_underflows():
    names = [f"x{n}" for n in range(3000)]
    kb = told(*(symbol(a).implies(symbol(b)) for a, b in pairwise(names)))
    assert kb.count() == 3001
    # Each model weighs about 2^-3000. In the one numbered k, the last k symbols are true.
    weights = [(501 / 499) ** k for k in range(3001)]
    expected = sum(weights[1500:]) / sum(weights)
    assert kb.probability("x1500", dict.fromkeys(names, 0.501)) == pytest.approx(expected)


def test_a_tiny_chance_is_not_rounded_away():
    assert told().probability("~(A | B)", {"A": 1 - 2**-40, "B": 1 - 2**-40}) == 2**-80


@pytest.mark.parametrize("priors", [{"A": 1.5}, {"A": "0.5"}, {"A": float("nan")}, {"A | B": 0.5}])
def test_bad_priors_are_refused(priors):
    with pytest.raises(LogicError, match="prior"):
        told("A | B").probability("A", priors)


def test_a_count_that_is_too_hard_or_interrupted_leaves_the_base_usable(monkeypatch):
    kb = told(*(f"x{n} | x{n + 1}" for n in range(40)))
    with monkeypatch.context() as patch:
        patch.setattr(diagram, "MAX_STEPS", 100)
        with pytest.raises(LimitError, match="limit of 100"):
            kb.count()

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(diagram, "propagate", interrupt)
        with pytest.raises(KeyboardInterrupt):
            kb.count()
    assert kb.count() == 433_494_437  # a Fibonacci number


def test_a_symbol_that_no_longer_matters_joins_no_parts():
    kb = told(*(f"OK{n} <=> ~P{n} & ~(W{n} & Alive)" for n in range(3)), "~W0 & ~W1 & ~W2")
    assert [len(part.numbers) for part in kb._components().components()] == [2, 2, 2]
