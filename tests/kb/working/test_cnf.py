from random import Random

from kb import KnowledgeBase, as_formula
from kb.working import CnfWorking
from tests.formulas import models, random_formula
from tests.working_checker import is_true


def test_the_breeze_rule_becomes_three_clauses_in_four_steps():
    data = CnfWorking("B11 <=> P12 | P21").to_data()
    rules = ["eliminate ↔", "eliminate →", "move ¬ inwards", "distribute ∨ over ∧"]
    assert [step["rule"] for step in data["steps"]] == rules
    assert data["clauses"] == [["~B11", "P12", "P21"], ["~P12", "B11"], ["~P21", "B11"]]


def test_every_step_and_the_clauses_mean_what_the_formula_means():
    random, checked = Random(3), 0
    for _ in range(60):
        formula = random_formula(random, 2)
        data, wanted = CnfWorking(formula).to_data(), models([formula])
        for step in data["steps"]:
            assert len(step["formula"]) > 500 or models([as_formula(step["formula"])]) == wanted
        if not data["helpers"]:
            assert [m for m in models() if all(is_true(c, m) for c in data["clauses"])] == wanted
            checked += 1
    assert checked > 50


def test_a_formula_that_would_explode_gets_helpers_and_keeps_its_models():
    working = CnfWorking(" | ".join(f"a{n} & b{n}" for n in range(12)))
    assert working.helpers and "limit of 5,000" in working.conclusion
    kb = KnowledgeBase()
    for clause in working.clauses:
        kb.tell(clause)
    assert kb.count() == 4**12 - 3**12


def test_a_helper_never_takes_the_name_of_a_symbol():
    working = CnfWorking(" | ".join(f"helper{n} & b{n}" for n in range(1, 13)))
    assert working.helpers and all(name.startswith("_") for name in working.helpers)
