import json
import re
import shlex
from pathlib import Path

import pytest

from tests.commands import wumpus
from wumpus import Cave, Rules, load_cave
from wumpus.reasoning.theory import shipped_names
from wumpus.world.formats import picture_format

FILES = Path(__file__).parents[1] / "axioms"


def check(file, *arguments):
    return wumpus("check", "axioms", file, "--size", "3x2", *arguments)


def test_a_right_file_exits_with_0():
    result = check(FILES / "lecture.txt", "--arrows", 0)
    assert result.exit_code == 0
    assert result.output.endswith("Every line is true, and no rule is missing.\n")


def test_a_false_line_is_drawn_with_its_instance_and_values():
    result = check(FILES / "lecture.txt")
    assert result.exit_code == 1
    assert (
        "✗ 5. OK[x,y] ↔ ¬P[x,y] ∧ ¬W[x,y]\n"
        "      ┌─────────────┐\n"
        "    2 │  G   ·   ·  │  False in this cave, after shoot:\n"
        "    1 │  →   w   ·  │  OK[2,1] ↔ ¬P[2,1] ∧ ¬W[2,1]\n"
        "      └─────────────┘  true:  OK[2,1] W[2,1]\n"
        "         1   2   3     false: P[2,1]\n"
    ) in result.output


@pytest.mark.parametrize(("name", "arrows"), [("lecture.txt", 1), ("wrong-in-time.txt", 0)])
def test_the_printed_command_replays_the_game(name, arrows, tmp_path):
    data = json.loads(check(FILES / name, "--arrows", arrows, "--json").stdout)
    false = [line for line in data["axioms"] if not line["holds"]]
    commands = re.findall("Replay: wumpus (.*)", check(FILES / name, "--arrows", arrows).output)
    assert false and (data["sound"], data["complete"]) == (False, False)
    for line, command in zip(false, commands, strict=True):
        trace = tmp_path / f"{line['line']}.json"
        assert wumpus(*shlex.split(command), "--trace", trace).exit_code == 0
        played = json.loads(trace.read_text(encoding="utf-8"))
        assert (played["cave"], played["actions"]) == (line["cave"], line["actions"])
        assert played["rules"]["arrows"] == arrows


@pytest.mark.parametrize("size", [(4, 4), (1, 2), (2, 1), (2, 2), (1, 4), (3, 1)])
def test_a_cave_in_one_line_is_read_back(size):
    for seed in range(40):
        cave = Cave.random(Rules(*size, 0.4), seed)
        assert load_cave(picture_format.write_in_one_line(cave)) == cave


@pytest.mark.parametrize("starter", ["static", "time"])
def test_a_starter_is_true_but_lacks_rules_which_are_never_printed(starter, tmp_path):
    file = tmp_path / "mine.txt"
    assert check(file, "--starter", starter).exit_code == 0
    result = check(file)
    assert result.exit_code == 1 and "Every line is true, but" in result.output
    _, missing = result.output.split("Missing: the breeze rule")
    assert not set(missing) & set("↔∨∧¬")
    assert starter not in shipped_names()


def test_a_starter_never_replaces_a_file(tmp_path):
    (file := tmp_path / "mine.txt").write_text("Alive")
    result = check(file, "--starter", "static")
    assert (result.exit_code, file.read_text()) == (2, "Alive")


def test_a_long_file_shows_only_its_false_lines(tmp_path):
    (file := tmp_path / "long.txt").write_text("~P[1,1]\n" * 70 + "P[1,1]\n" * 12)
    output = check(file).output
    assert (output.count("✓"), output.count("✗"), output.count("Replay")) == (0, 12, 10)


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("", [], "there is no axiom in the file"),
        (
            "Alive\nBreze[t] => B[x,y]",
            [],
            "line 2: Breze[t] is not a symbol of the cave; did you mean Breeze[t]?",
        ),
        ("B[x,y] <=> ___", [], "line 1: "),
        ("Alive", ["--arrows", 2], "2 is not in the range"),
    ],
)
def test_bad_input_is_named(text, arguments, message, tmp_path):
    (file := tmp_path / "mine.txt").write_text(text)
    result = check(file, *arguments)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr
