import json

import pytest
from click.testing import CliRunner

from wumpus.cli import program
from wumpus.cli.prompt import in_figures

LECTURE = "--cave", "lecture", "--actions", "frrfrf"


def ask(*words, typed=None):
    return CliRunner().invoke(program, ["ask", *map(str, words)], input=typed)


@pytest.fixture
def weather(tmp_path):
    path = tmp_path / "the weather.txt"
    path.write_text("Rain => Wet  # [red]streets\x1b[2J\nRain | Sun\n~Sun\n", encoding="utf-8")
    return path


def test_a_proof():
    result = ask(*LECTURE, "P31")
    assert "P[3,1] is entailed" in result.stdout
    assert "disjunctive syllogism: 11, 12" in result.stdout


def test_two_caves():
    assert ask(*LECTURE, "P44").stdout.count("┌") == 2
    document = json.loads(ask("--cave", "lecture", "--actions", "f", "P22", "--json").stdout)
    assert (document["answer"], document["probability"]) == ("unknown", pytest.approx(5 / 9))
    assert [[2, 2] in cave["pits"] for cave in document["caves"]] == [True, False]


@pytest.mark.parametrize("engine", ["sat", "truth-table", "resolution", "dpll"])
def test_a_file_of_sentences(weather, engine):
    document = json.loads(ask("--kb", weather, "--engine", engine, "~Wet", "--json").stdout)
    assert document["answer"] == "refuted"
    assert [premise["origin"][:6] for premise in document["premises"]] == [
        f"line {n}" for n in (1, 2, 3)
    ]


@pytest.mark.parametrize("notation", [[], ["--format", "text"], ["--format", "latex"]])
def test_a_files_text_stays_text(weather, notation):
    output = ask("--kb", weather, "Wet", *notation).stdout
    assert "[red]streets" in output and "\x1b" not in output


def test_a_name_that_was_never_told_earns_a_warning(weather):
    result = ask("--kb", weather, "wet")
    assert "did you mean Wet?" in result.stderr
    assert "unknown" in result.stdout


def test_given_and_export(tmp_path):
    path = tmp_path / "proof.TEX"
    result = ask("--cave", "lecture", "--actions", "f", "--given", "~P22", "P31", "--export", path)
    assert "entailed" in result.stdout
    assert r"$\lnot P_{2,2}$ & given" in path.read_text(encoding="utf-8")


def test_a_fatal_action_is_not_believed():
    result = ask("--cave", "lecture", "--actions", "ff", "P31", "--json")
    assert json.loads(result.stdout)["answer"] == "unknown"
    assert "action 2 is fatal" in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["P22 &"], "column 6"),
        (["__import__('os').getcwd()"], "column"),
        (["(" * 501 + "P22" + ")" * 501], "limit of 500"),
        (["P55"], "outside"),
        (["P22", "--given", "P11"], "contradict"),
        (["--json"], "need a QUERY"),
        (["P22", "--export", "proof.pdf"], ".tex"),
        (["P22", "--kb", "some.txt"], "not both"),
    ],
    ids=range(8),
)
def test_bad_input(words, cause):
    result = ask(*LECTURE, *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_prompt_refuses_mistakes_and_keeps_the_rest(weather):
    typed = ["\ufefftell Wet => Slip", "tell ~Slip", "tel X", "tell (", "", "ASK Slip", "why"]
    typed += ["count", "history", "undo", "undo", "!Slip", "odds", "quit", "Wet"]
    result = ask("--kb", weather, typed="\r\n".join(typed))
    assert result.exit_code == 0
    assert result.stderr.count("Error:") == 4
    lines = result.stdout.splitlines()
    assert lines[1:3] == ["Told Wet → Slip", "Slip is entailed: it must be true."]
    assert "told at the prompt" in result.stdout
    assert lines[-5:] == [
        "1 model",
        "1. Wet → Slip",
        "Took back Wet → Slip",
        "¬Slip is unknown: it may be true or false.",
        "The probability of ¬Slip is 0.5.",
    ]


def test_huge_counts_are_rounded():
    assert in_figures(12345) == "12,345"
    assert in_figures(31415926 * 10**300_000) == "about 3.1416e+300007"


def test_questions_may_be_typed_as_the_narration_writes_them():
    assert "OK[2,2] is entailed" in ask(*LECTURE, "OK[2,2]?").stdout
    result = ask(*LECTURE, typed="P(3, 1)?\nwhy?\n?\n")
    assert not result.stderr
    assert "disjunctive syllogism" in result.stdout and "tell FORMULA" in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_prompt_reads_a_piped_file_in_any_encoding_that_a_file_may_have(encoding):
    result = ask("--cave", "book", typed="tell ¬P22\r\n\r\nask P22".encode(encoding))
    assert "refuted" in result.stdout and not result.stderr


def test_the_prompt_stops_at_input_that_is_not_utf_8():
    result = ask("--cave", "book", typed='ask P11\ntell "снег"\n'.encode("cp1251"))
    assert result.exit_code == 2 and "not UTF-8" in result.stderr


def test_with_no_query_the_file_s_own_is_answered(tmp_path):
    path = tmp_path / "test1.txt"
    path.write_text("TELL\nrain => wet; rain;\nASK\nwet\n")
    assert "wet is entailed" in ask("--kb", path).stdout
    assert json.loads(ask("--kb", path, "--json").stdout)["answer"] == "entailed"
    assert "¬rain is refuted" in ask("--kb", path, "~rain").stdout
    path.write_text("TELL\nrain\nASK\nwet; rain;")
    assert "asks 2 questions" in ask("--kb", path).stderr
