from itertools import product
from random import Random

import pytest
import sympy

from kb import LimitError, LogicError, as_formula, from_dimacs, read_dimacs, to_dimacs, to_sympy
from kb.syntax.formula import symbol
from tests.formulas import NAMES, holds, models, random_formula
from tests.kb.test_knowledge_base import told


def test_sympy_gives_a_formula_the_same_meaning():
    random = Random(1)
    for _ in range(60):
        formula = random_formula(random, 2)
        expression = to_sympy(formula)
        assert models([as_formula(expression)]) == models([formula])
        for model in random.sample(models(), 4):
            values = {sympy.Symbol(name): model[name] for name in NAMES}
            assert bool(expression.subs(values)) == holds(formula, model)


def test_sympy_takes_nesting_up_to_its_limit():
    formula = symbol("A")
    for depth in range(100):
        formula = [formula.__or__, formula.__and__][depth % 2](symbol(f"x{depth}"))
    assert len(to_sympy(formula).free_symbols) == 101
    with pytest.raises(LimitError, match="100"):
        to_sympy(~formula)


def test_dimacs_keeps_names_answers_and_counts():
    random = Random(2)
    odd = ("P[1,2]", "x2", "helper7", 'say "#1"', "not", "é")
    for _ in range(40):
        formula, query = random_formula(random, 3, odd), random_formula(random, 1, odd)
        if models([formula], odd):
            kb, again = told(formula), told(*from_dimacs(to_dimacs([formula])))
            assert (again.count(), again.ask(query)) == (kb.count(), kb.ask(query))


@pytest.mark.parametrize(
    "text",
    [
        "p cnf 4 2\n1 -2 0\n2 3 0\n",
        "c made by hand\nc var 1 is the first\np cnf 4  2 \n 1 -2 0\n2 3 0\n%\n0\n\n",
        "\ufeffP CNF\t4 2\r\n1\r\nc within\r\n-2\r\n0 2 3",
        "p cnf 4 2\n1 -2 0 2 3 0\n0\n",
    ],
)
def test_dimacs_as_it_is_found(text):
    sentences = from_dimacs(text)
    assert [str(sentence) for sentence in sentences] == ["x1 ∨ ¬x2", "x2 ∨ x3", "x4 ∨ ¬x4"]
    assert told(*sentences).count() == 8


def test_the_plain_clauses_of_dimacs():
    cnf = read_dimacs("c var 2 Rain\nc index of 3\np cnf 3 3\n1 -2 0\n3\n2 0 0\n")
    assert cnf == ([[1, -2], [3, 2], []], ["x1", "Rain", "x3"], [4, 5, 6], 3)


def test_dimacs_clauses_of_any_shape_mean_what_they_say():
    random = Random(3)
    literals = [n for n in range(-6, 7) if n]
    for _ in range(40):
        clauses = [random.choices(literals, k=random.randint(2, 9)) for _ in range(5)]
        text = "p cnf 6 5\n" + "".join(f"{' '.join(map(str, clause))} 0\n" for clause in clauses)
        rows = product(*([n, -n] for n in range(1, 7)))
        count = sum(all(set(row) & set(clause) for clause in clauses) for row in rows)
        sentences = from_dimacs(text)
        assert told(*sentences).count() == told(*map(str, sentences)).count() == count


def test_a_long_clause_is_counted_and_cited():
    text = f"p cnf 100 2\n{' '.join(map(str, range(1, 101)))} 0\n-1 0"
    kb = told(*from_dimacs(text))
    assert kb.count() == 2**99 - 1
    why = kb.explain("x100", given=[f"~x{n}" for n in range(2, 100)])
    assert why.answer == "entailed" and "line 2" in str(why)


def test_repeated_literals():
    assert told(*from_dimacs("p cnf 2 2\n1 1 0\n2 -2 -1 0")).count() == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "header .* is missing"),
        ("1 2 0", "line 1: expected the header"),
        ("p wcnf 2 1\n1 2 0", "line 1: expected the header"),
        ("p cnf 2 1\n1 x 0", "line 2: expected whole numbers"),
        ("p cnf 2 1\n1 -3 0", "line 2: variable 3 is past the 2"),
        ("c\np cnf 2 2\n1 2 0", "line 2: the header promises 2 clauses, but there are 1"),
        ("c var 1 x2\np cnf 2 1\n1 2 0", "variables 1 and 2 are both named x2"),
        ("p cnf 2 1\nc ind 1 0\n1 2 0", "line 2: 'c ind 1 0' asks for a projected"),
        ("c p weight -1 0.4 0\np cnf 2 1\n1 2 0", "line 1: .* weighted"),
        ("p cnf 2000000000 0", "limit of 1,000,000"),
    ],
)
def test_broken_dimacs_is_refused_with_its_cause(text, cause):
    with pytest.raises(LogicError, match=cause):
        from_dimacs(text)
