"""Time on the command line: `ask`, `run` and `check proof`."""

import json

import pytest

from tests.commands import wumpus

LECTURE = "--cave", "lecture", "--actions"


def asked(query, actions, *more):
    return json.loads(wumpus("ask", query, *LECTURE, actions, "--json", *more).stdout)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("L[2,1,1]", "entailed"),
        ("L^1_{2,1}", "entailed"),
        ("l_2_1_1", "entailed"),
        ("L[1,1,1]", "refuted"),
        ("Breeze[1] & ~Breeze[0] & Forward[0]", "entailed"),
        ("OK[1,2] & Alive & HaveArrow[1]", "entailed"),
        ("OK[2,2,1]", "unknown"),
        ("Dead[1,3] & L[1,1,0]", "refuted"),
    ],
)
def test_a_question_with_a_time_is_answered(query, answer):
    assert asked(query, "f")["answer"] == answer


def test_an_unknown_answer_has_the_odds_of_its_timeless_twin_and_two_caves():
    reply = asked("OK[2,2,1] & L[2,1,1]", "f")
    assert reply["probability"] == pytest.approx(asked("OK[2,2]", "f")["probability"])
    assert [[2, 2] in cave["pits"] for cave in reply["caves"]] == [False, True]
    assert asked("P[3,1]", "f", "--given", "OK[2,2,0]")["answer"] == "entailed"


@pytest.mark.parametrize(
    ("query", "options", "cause"),
    [
        ("L[2,1,2]", [], "it is now time 1"),
        ("Forward[1]", [], "not yet chosen"),
        ("L[2,1,-1]", [], "starts at time 0"),
        ("L[5,1,1]", [], "outside the 4×4 cave"),
        ("L[2,1]", [], "write L[x,y,t]"),
        ("HaveArow[1]", [], "write HaveArrow[t]"),
        ("L[2,1,1]", ["--axioms", "classic", "--rules", "uci"], "needs the size told"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(query, options, cause):
    result = wumpus("ask", query, *LECTURE, "f", *options)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("query", ["L[2,1,1]", "L[1,2,6]", "L[3,3,6]", "OK[2,2,6]"])
def test_a_proof_is_short_at_any_time_and_passes_the_checker(query, tmp_path):
    proof = wumpus("ask", query, *LECTURE, "frrfrf", "--format", "text").stdout
    assert len(proof.splitlines()) < 36
    (file := tmp_path / "proof.txt").write_text(proof, encoding="utf-8")
    assert wumpus("check", "proof", file, *LECTURE, "frrfrf").exit_code == 0


def test_a_proof_may_not_cite_the_fluent_that_it_is_to_prove(tmp_path):
    (file := tmp_path / "proof.txt").write_text("1. L[2,1,1]   premise\n")
    assert wumpus("check", "proof", file, *LECTURE, "frr").exit_code == 1


@pytest.mark.parametrize("name", ["kb.txt", "kb.cnf"])
def test_the_narration_and_the_dump_show_fluents_and_horizons(name, tmp_path):
    dump = tmp_path / name
    narration = wumpus("run", "--agent", "hybrid", "--cave", "book", "--dump-kb", dump).stdout
    for text in narration, dump.read_text(encoding="utf-8"):
        assert "L[2,1,1],  FacingEast[1],  HaveArrow[1],  WumpusAlive[1]" in text
        assert "horizon 4: L[1,2,5] is unsatisfiable" in text
    reply = wumpus("ask", "--kb", dump, "L[1,2,6] & OK[2,2]", "--json").stdout
    assert json.loads(reply)["answer"] == "entailed"
