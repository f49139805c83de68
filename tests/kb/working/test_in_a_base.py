from itertools import product
from random import Random

import pytest

from kb import KnowledgeBase, LogicError, as_formula
from tests.formulas import models, random_formula
from tests.working_checker import check_working
from wumpus import Rules, load_cave, make_agent, run_episode


def base(*statements, **options):
    kb = KnowledgeBase(**options)
    for statement in statements:
        kb.tell(statement)
    return kb


def test_a_working_takes_what_is_given_and_changes_nothing():
    kb = base("A => B")
    shown = kb.working("B", "dpll", given="A")
    check_working(shown.to_data(), "B", "entailed")
    assert (shown.answer, kb.ask("B")) == ("entailed", "unknown")
    with pytest.raises(LogicError, match="choose from truth-table"):
        kb.working("B", "sat")


def test_a_large_base_is_cut_down_and_says_so():
    kb = base("x0", *(f"x{n} => x{n + 1}" for n in range(100)), "y | z | ~x1")
    assert [str(s) for s in kb.working("x2").sentences] == ["x0", "x0 → x1", "x1 → x2"]
    assert [str(s) for s in kb.working("y").sentences] == ["y ∨ z ∨ ¬x1", "x1"]
    assert "(2 of 102)" in str(kb.working("y"))


def test_the_sentences_that_bear_on_an_open_question_allow_what_the_whole_base_allows():
    random, cut = Random(9), 0
    for _ in range(80):
        told = [as_formula("S").iff(random_formula(random, 1, "ABCDE")), as_formula("E")]
        told += [random_formula(random, 1, random.sample("ABCDE", 2)) for _ in range(3)]
        if models(told) and (kb := base(*told)).ask("A & B") == "unknown":
            few = [s.formula for s in kb.working("A & B", relevant_only=True).sentences]
            assert {(m["A"], m["B"]) for m in models(few)} == {
                (m["A"], m["B"]) for m in models(told)
            }
            cut += len(few) < len(told)
    assert cut > 5


def brute_force(clauses):
    brute_force.calls += 1
    variables = {abs(literal) for clause in clauses for literal in clause}
    rows = (set(row) for row in product(*[(n, -n) for n in variables]))
    return next((row for row in rows if all(row.intersection(c) for c in clauses)), None)


def test_a_students_function_is_an_engine():
    brute_force.calls = 0
    assert base("A | B", "A => C", "B => C", engine=brute_force).ask("C") == "entailed"
    assert brute_force.calls
    brute_force.calls, cave = 0, load_cave("book")
    played = run_episode(cave, make_agent("logic", Rules(), engine=brute_force))
    assert played == run_episode(cave, make_agent("logic", Rules())) and brute_force.calls


def test_a_function_whose_no_would_read_as_yes_is_refused():
    with pytest.raises(LogicError, match="returned 'UNSAT'"):
        base("A | B", engine=lambda clauses: "UNSAT").ask("A")


def test_counting_reports_its_progress():
    reports = []
    count = base("A | B", "B | C").count(progress=lambda *report: reports.append(report))
    assert count == 5 and reports == [(1, 3), (2, 3), (3, 3)]


def test_jupyter_shows_bases_and_proofs_with_users_text_escaped():
    kb = KnowledgeBase()
    assert "Nothing" in kb._repr_html_()
    kb.tell('P[1,2] & ("<img>" | C)', "<script>")
    for shown in kb, kb.explain("P[1,2]"), kb.explain('"<img>"'):
        html = shown._repr_html_()
        assert "&lt;img&gt;" in html and "<img" not in html and "<script" not in html
    assert "<i>P</i><sub>1,2</sub>" in kb._repr_html_()
