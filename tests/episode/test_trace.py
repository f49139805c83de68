import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from wumpus.cli import program
from wumpus.cli.setups import from_trace
from wumpus.episode.trace import load_trace
from wumpus.reasoning.theory import shipped

RECKLESS = "# Every cell is safe ¬\n\nOK[x,y]  # wishful thinking\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def wumpus(words):
    return CliRunner().invoke(program, words.split(), catch_exceptions=False)


@pytest.fixture
def reckless_game():
    """The trace of a game with false axioms, whose file is gone."""
    Path("mine.txt").write_text(RECKLESS, encoding="utf-8")
    wumpus("run -q --cave book --axioms ./mine.txt --trace game.json")
    Path("mine.txt").unlink()
    return json.loads(Path("game.json").read_text())


def test_a_replay_has_the_axioms_of_the_game_unless_others_are_given(reckless_game):
    setup = from_trace("game.json")
    assert (setup.axioms.name, setup.axioms.text) == ("mine.txt", RECKLESS)
    assert setup.with_axioms("classic").axioms is None


def test_a_review_names_the_false_lines(reckless_game):
    shown = wumpus("review game.json").stdout
    assert "mine.txt; mistakes are judged by the built-in" in shown and "Line 3 was false" in shown
    assert json.loads(wumpus("review game.json --json").stdout)["false_axioms"] == [3]


def test_the_name_of_the_axioms_opens_no_file(reckless_game):
    Path("mine.txt").write_text("this is no axiom")
    assert load_trace("game.json").axioms.text == RECKLESS


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"axioms": "mine.txt"}, "damaged"),
        ({"axioms": {"name": "mine.txt"}}, "has no 'lines'"),
        ({"axioms": {"name": "mine.txt", "lines": ["", "OK[x,y] &"]}}, "mine.txt: line 2"),
        ({"rules": {"width": None, "height": None}}, "needs the size told"),
    ],
)
def test_bad_axioms_in_a_trace_are_refused(reckless_game, change, cause):
    Path("game.json").write_text(json.dumps(reckless_game | change))
    result = wumpus("review game.json")
    assert result.exit_code == 2 and cause in result.stderr


@pytest.mark.parametrize("options", ["", "--axioms classic --size 30", "--wumpuses 2"])
def test_the_built_in_axioms_are_not_recorded(options):
    wumpus(f"run -q --seed 1 --actions c {options} --trace game.json")
    assert json.loads(Path("game.json").read_text())["axioms"] is None


def test_a_game_of_the_hybrid_agent_is_replayed_with_time():
    wumpus("run -q --cave WG/../A. --agent hybrid --trace game.json")
    assert from_trace("game.json").axioms is shipped("temporal")
    assert "Axioms" not in wumpus("review game.json").stdout
