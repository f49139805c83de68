import json

import pytest

from tests.commands import wumpus

LECTURE = "--cave", "lecture", "--actions", "frrfrf"
LARGE = "--size", "40", "--pits", "0", "--seed", "1", "--actions", "ff"
PROOF = "1. Rain => Wet  premise\n2. Rain  premise\n3. Wet  MP 1, 2\n"


@pytest.fixture
def check(tmp_path):
    def check(text, *options):
        (tmp_path / "proof.txt").write_text(text, encoding="utf-8")
        return wumpus("check", "proof", tmp_path / "proof.txt", *options)

    return check


@pytest.fixture
def weather(tmp_path):
    (tmp_path / "kb.txt").write_text("Rain => Wet  # modus ponens: 2\nRain\nWet => P12 | Q\n~Q\n")
    return "--kb", tmp_path / "kb.txt"


@pytest.mark.parametrize("notation", [[], ["--format", "text"], ["--format", "latex"]])
@pytest.mark.parametrize(
    ("cave", "query"),
    [
        (LECTURE, "OK31"),
        (LECTURE, "W11 | W44 => ~(W33 | W34) & ~P22"),
        (("--cave", "book", "--actions", "frrfrf"), "W44"),
        (LARGE, "~(W[20,20] & W[30,30])"),
        (LARGE, "P[9,9] => B[9,10]"),
    ],
)
def test_what_ask_prints_passes(check, cave, query, notation):
    result = check(wumpus("ask", *cave, query, *notation).stdout, *cave, "--json")
    assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["goal"]


@pytest.mark.parametrize("width", [40, 57, 80])
def test_wrapped_lines_are_joined(check, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    query = "W11 | W44 | W43 => ~(W33 | W34 | W24 | W14) & OK22 & ~OK31"
    printed = wumpus("ask", *LECTURE, query).stdout
    whole = json.loads(wumpus("ask", *LECTURE, query, "--json").stdout)
    result = json.loads(check(printed, *LECTURE, "--json").stdout)
    assert (result["valid"], result["goal"]) == (True, whole["query"]), printed
    assert len(result["lines"]) == len(whole["premises"] + whole["steps"]) < printed.count("\n") - 4


@pytest.mark.parametrize("notation", [[], ["--format", "latex"]])
def test_origins_and_subscripts_of_a_file(check, weather, notation):
    assert check(wumpus("ask", *weather, "P12", *notation).stdout, *weather).exit_code == 0


def test_a_right_proof(check, weather):
    result = check(PROOF, *weather, "--goal", "Wet")
    assert result.exit_code == 0
    assert result.stdout.count("✓") == 3 and "This proves Wet." in result.stdout


def test_a_wrong_line(check, weather):
    result = check(PROOF.replace("MP", "MT"), *weather, "--json")
    assert result.exit_code == 1
    lines = json.loads(result.stdout)["lines"]
    assert [(line["line"], line["ok"]) for line in lines] == [(1, True), (2, True), (3, False)]
    assert "not by modus tollens" in lines[2]["problem"]


@pytest.mark.parametrize(
    ("text", "options", "code", "message"),
    [
        ("", LECTURE, 2, "the file is empty"),
        ("1. ~Pit22  premise", LECTURE, 1, "did you mean P[2,2]?"),
        ("1. ~P22  premise", LECTURE, 1, "not one of the sentences told"),
        ("1. B21  percept", (*LECTURE, "--goal", "P31"), 1, "the goal is P[3,1]"),
        (PROOF, (), 1, "nothing was told"),
        (PROOF, ("--given", "Rain", "--given", "Rain => Wet"), 0, "This proves Wet"),
        (PROOF, ("--actions", "f"), 2, "give --cave or --seed"),
        (PROOF, ("--kb", "kb.txt", *LECTURE), 2, "not both"),
    ],
)
def test_messages(check, text, options, code, message):
    result = check(text, *options)
    assert result.exit_code == code
    assert message in " ".join(result.output.split())


def test_with_nothing_told_it_says_how_to_tell_the_premises(check):
    assert "--kb FILE" in check(PROOF).stdout
    assert "--kb FILE" not in check(PROOF, "--given", "Rain").stdout


def test_the_line_of_a_file_is_not_taken_for_a_citation(check, tmp_path):
    (tmp_path / "kb.txt").write_text("A0\nA0 => A1\nA1 => E\nE => I  # 2\n")
    told = "--kb", tmp_path / "kb.txt"
    result = check(wumpus("ask", "I", *told, "--format", "text").stdout, *told)
    assert result.exit_code == 0, result.output
