import json
from random import Random

import pytest
from click.testing import CliRunner
from pysat.solvers import Minisat22

from tests.working_checker import check_working
from wumpus.cli import program

LECTURE = "--cave", "lecture", "--actions", "frrfrf"
HOPELESS = "(A | B) & (~A | B) & C & (A | ~B) & (~A | ~B)"


def run(*words, typed=None):
    return CliRunner().invoke(program, list(map(str, words)), input=typed)


def document(*words):
    result = run(*words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def horn(tmp_path):
    path = tmp_path / "horn.txt"
    path.write_text("P => Q\nL & M => P\nB & L => M\nA & P => L\nA & B => L\nA\nB\n")
    return path


@pytest.mark.parametrize("engine", ["resolution", "dpll", "walksat"])
@pytest.mark.parametrize("query", ["P31", "W22", "OK44"])
def test_ask_adds_a_working_to_the_same_answer(engine, query):
    found = document("ask", *LECTURE, query, "--engine", engine)
    check_working(found.pop("working"), found["query"], found["answer"])
    usual = document("ask", *LECTURE, query)
    assert found.keys() == usual.keys()
    assert all(found[key] == usual[key] for key in ("answer", "steps", "probability"))


def test_ask_chains_through_a_file(horn):
    found = document("ask", "--kb", horn, "Q", "--engine", "forward")
    assert (found["answer"], found["working"]["derived"]) == ("entailed", [*"LMPQ"])
    assert (
        "--> "
        in run("ask", "--kb", horn, "Q", "--engine", "backward", "--format", "mermaid").stdout
    )
    assert "count 1" in run("ask", "--kb", horn, "--engine", "forward", typed="why Q").stdout


def test_ask_names_the_sentence_that_is_not_horn():
    result = run("ask", *LECTURE, "P31", "--engine", "forward")
    assert result.exit_code == 2 and "not Horn" in result.output and "breeze rule" in result.output


def test_ask_draws_the_possible_worlds():
    result = run("ask", "--cave", "lecture", "--actions", "f", "P22", "--engine", "truth-table")
    assert result.stdout.count("┌") == 3 and "add up to 55.6%" in " ".join(result.stdout.split())


def test_an_engine_that_cannot_decide_drives_no_agent():
    assert run("run", "--engine", "walksat").exit_code == 2


def test_cnf_prints_and_exports(tmp_path):
    result = run("cnf", "B11 <=> P12 | P21", "--export", tmp_path / "steps.tex")
    assert "4.  distribute ∨ over ∧" in result.stdout
    assert r"$\lnot P_{12} \lor B_{11}$" in (tmp_path / "steps.tex").read_text(encoding="utf-8")
    assert document("cnf", "~(A", "|", "B)")["clauses"] == [["~A"], ["~B"]]


@pytest.mark.parametrize("engine", ["sat", "truth-table", "resolution", "dpll", "walksat"])
def test_sat_gives_a_model(engine):
    found = document("sat", "(A | B) & ~A", "--engine", engine)
    assert (found["satisfiable"], found["model"]) == (True, {"A": False, "B": True})
    assert "A model: ¬A, B" in run("sat", "(A | B) & ~A", "--engine", engine).stdout


def test_unsatisfiable_is_an_answer():
    found = document("sat", HOPELESS, "--count", "--all", "--why", "--engine", "dpll")
    assert [found[key] for key in ("satisfiable", "model", "count", "models")] == [
        False,
        None,
        0,
        [],
    ]
    assert [one["formula"] for one in found["clash"]] == ["A ∨ B", "¬A ∨ B", "A ∨ ¬B", "¬A ∨ ¬B"]
    check_working(found["working"], None, False)


def test_walksat_never_says_no(monkeypatch):
    monkeypatch.setattr("kb.working.walksat.MAX_FLIPS", 400)
    assert document("sat", HOPELESS, "--engine", "walksat")["satisfiable"] is None
    assert "No answer" in run("sat", HOPELESS, "--engine", "walksat").stdout


def test_sat_still_answers_when_the_working_stops(monkeypatch):
    monkeypatch.setattr("kb.working.working.MAX_STEPS", 2)
    found = document("sat", HOPELESS, "--engine", "dpll")
    assert found["satisfiable"] is False and not found["working"]["finished"]


def test_sat_lists_models_up_to_its_limit(monkeypatch):
    assert run("sat", "A => B", "--all").stdout.endswith("  ¬A, ¬B\n  ¬A, B\n  A, B\n")
    monkeypatch.setattr("wumpus.cli.commands.sat.MAX_MODELS", 2)
    found = document("sat", "A => B", "--all", "--count")
    assert (len(found["models"]), found["all_listed"], found["count"]) == (2, False, 3)


def test_sat_agrees_with_pysat_on_dimacs(tmp_path):
    random, path, answers = Random(1), tmp_path / "problem.cnf", set()
    for _ in range(12):
        clauses = [
            [random.choice([n, -n]) for n in random.sample(range(1, 9), 3)] for _ in range(40)
        ]
        path.write_text(
            "p cnf 9 40\n" + "".join(f"{a} {b} {c} 0\n" for a, b, c in clauses) + "%\n0\n"
        )
        with Minisat22(bootstrap_with=[*clauses, [9, -9]]) as solver:
            count = len(list(solver.enum_models()))
        found = document("sat", "--kb", path)
        answers.add(found["satisfiable"])
        assert found["satisfiable"] == bool(count)
        assert document("sat", "--kb", path, "--count")["count"] == count
        if count:
            true = {n if found["model"][f"x{n}"] else -n for n in range(1, 10)}
            assert all(true.intersection(clause) for clause in clauses)
    assert answers == {True, False}


@pytest.mark.parametrize(
    "words",
    [
        ["sat"],
        ["sat", "A &"],
        ["sat", "A", "--kb", "x.cnf"],
        ["sat", "--kb", "missing.cnf"],
        ["sat", "A", "--format", "latex"],
        ["sat", "A", "--engine", "walksat", "--count"],
        ["cnf", "A =>"],
        ["cnf", "A", "--export", "steps.doc"],
    ],
)
def test_bad_input_is_refused(words):
    result = run(*words)
    assert result.exit_code == 2 and not result.stdout
