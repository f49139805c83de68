from random import Random

import pytest

from kb import as_formula
from kb.syntax.latex import escaped, latex
from tests.formulas import random_formula


def test_latex_reads_back_as_the_same_formula():
    random = Random(0)
    names = ("A", "Rain", "P[1,2]", "L[x-1,y,t]", "has_coat", "it rains", "α", "P_1")
    for _ in range(200):
        formula = random_formula(random, 3, names)
        assert as_formula(formula._repr_latex_()) == formula


def test_a_formula_as_a_book_prints_it():
    assert latex(as_formula("~OK[1,2] | any(W[*,*])")) == (
        r"\lnot \mathit{OK}_{1,2} \lor \mathrm{any}(W_{*,*})"
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("x − 1 ≤ 4", r"x $-$ 1 $\leq$ 4"),
        ("“CO₂”\u00a0– 5%", r"``CO2'' -- 5\%"),
        ("cafe\u0301 ❄", "café (snowflake)"),
        ("＄＼input", r"\$\textbackslash{}input"),
    ],
)
def test_signs_that_pdflatex_cannot_read_are_spelt_out(text, written):
    assert escaped(text) == written
