"""The commands, in a cave with two wumpuses in a row, three golds and another entrance."""

import json

import pytest
from click.testing import CliRunner

from wumpus.cli import program

CAVE = "--cave G..G./...../.A.WW/G.... --arrows 3"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def wumpus(line, typed=None):
    result = CliRunner().invoke(program, line.split(), input=typed)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("actions", "ending"),
    [("rfrfgllflfc", "climbed out with 1 of 3 golds"), ("sfff", "was eaten by a wumpus")],
)
def test_the_ending_counts_and_the_trace_keeps_it(actions, ending):
    assert ending in wumpus(f"run {CAVE} --actions {actions} --trace game.json")
    assert ending in wumpus("review game.json")


def test_json_has_the_counts():
    run = json.loads(wumpus(f"run {CAVE} --json"))
    assert [run[key] for key in ("wumpuses", "golds", "arrows", "golds_held")] == [2, 3, 3, 3]
    caves = json.loads(wumpus(f"ask {CAVE} --actions fsf OK52 --json"))["caves"]
    assert [(len(cave["wumpuses"]), cave["entrance"]) for cave in caves] == [(2, [2, 2])] * 2


def test_a_proof_printed_after_two_screams_is_marked_right(tmp_path):
    proof = wumpus(f"ask {CAVE} --actions fss Dead52")
    (tmp_path / "proof.txt").write_text(proof, encoding="utf-8")
    assert "Every line is right" in wumpus(f"check proof proof.txt {CAVE} --actions fss")


def test_a_dump_after_a_scream_answers_as_the_cave_does():
    wumpus(f"run {CAVE} --actions fs --dump-kb dump.txt")
    for question, answer in ("OK[4,2]", "entailed"), ("OK[3,3]", "unknown"):
        assert f"is {answer}" in wumpus(f"ask --kb dump.txt {question}")
        assert f"is {answer}" in wumpus(f"ask {CAVE} --actions fs {question}")


@pytest.mark.parametrize("engine", ["sat", "truth-table"])
def test_pictures_mark_the_dead(engine):
    answer = wumpus(f"ask {CAVE} --actions fsf OK52 --engine {engine}")
    assert "w dead" in answer
    assert any(" w " in line for line in answer.splitlines() if "│" in line)


def test_the_prompt_gives_the_odds_of_a_hit():
    replies = wumpus(f"ask {CAVE} --actions fsf", "odds Hit[5,2,1]\nodds Dead52\n").splitlines()
    hit, dead = (line.split()[-1] for line in replies if "The probability" in line)
    assert hit == dead == "0.125."


def test_a_no_guess_cave_is_won_whole():
    counts = "--size 5 --wumpuses 2 --golds 3 --pit-count 2 --seed 1"
    wumpus(f"generate {counts} --no-guess --out cave.txt")
    assert "3 of 3 golds" in wumpus("run --cave cave.txt --pit-count 2")
