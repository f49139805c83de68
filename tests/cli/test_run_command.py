import json
import os
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from wumpus import InputError, Rules
from wumpus.cli import COMMANDS, program
from wumpus.cli.dealing import CHOSEN
from wumpus.episode.trace import load_trace


def wumpus(*arguments):
    return CliRunner().invoke(program, arguments, catch_exceptions=False)


def result_of(*arguments):
    return json.loads(wumpus("run", "--json", *arguments).stdout)


def test_the_worked_example_is_narrated():
    text = wumpus("run", "--cave", "lecture", "--actions", "frrfrf").stdout
    start, breeze, calm = text.split("Step ")[1:]
    assert "Proved   OK[2,1],  OK[1,2]" in start
    assert "a breeze at (2,1)" in breeze and "Open     P[3,1] ∨ P[2,2]" in breeze
    assert "Proved   OK[2,2],  OK[1,3],  P[3,1]" in calm and "Open" not in calm


def test_json_and_dying_is_a_normal_run():
    result = result_of("--cave", "book", "--actions", "ff")
    assert result.items() >= {"score": -1002, "outcome": "pit", "actions": "ff"}.items()
    assert wumpus("run", "--cave", "book", "--actions", "ff").exit_code == 0


@pytest.mark.parametrize(
    "options", [[], ["--agent", "reflex"], ["--size", "30x9", "--rules", "uci"]]
)
def test_the_printed_command_repeats_the_run(options):
    first = wumpus("run", *options).stdout
    again = wumpus(*shlex.split(first.split("Repeat")[1])[1:]).stdout
    assert again.splitlines() == [line for line in first.splitlines() if CHOSEN not in line]


def test_a_large_cave_gets_a_summary():
    text = wumpus("run", "--size", "40", "--pits", "0.02", "--seed", "1").stdout
    assert len(text.splitlines()) < 10 and "of 1,600 cells visited" in text


def test_a_file_brings_its_rules_unless_others_are_named():
    wsu = ["--cave", "tests/caves/book.wsu.txt", "--actions", "lfsfrfgrrflffc"]
    assert result_of(*wsu).items() >= {"score": 977, "rules": "wsu"}.items()
    assert result_of(*wsu, "--rules", "classic")["score"] == 976


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--agent clever", "choose from"),
        ("--size 0", "from 1 to 1,000"),
        ("--size 5000", "from 1 to 1,000"),
        ("--size big", "like 6 or 6x4"),
        ("--pits 2", "from 0 to 1"),
        ("--cave nowhere.txt", "cannot read nowhere.txt"),
        ("--cave bok", "book"),
        ("--cave tests/caves/bad/short-row.txt", "line 2"),
        ("--cave book --size 5", "not both"),
        ("--actions fx", "'x' is not an action"),
        ("--quiet --trace no/such/folder.json", "cannot write"),
    ],
)
def test_bad_input_gets_one_message(options, cause):
    result = wumpus("run", *options.split())
    assert (result.exit_code, result.stdout, result.stderr.count("Error")) == (2, "", 1)
    assert cause in result.stderr


def test_a_file_name_stays_text(tmp_path):
    path = tmp_path / "[red]cave.txt"
    path.write_text(". G\n. .")
    assert "[red]cave" in wumpus("run", "--cave", str(path)).stdout
    assert "\\x1b[2J" in wumpus("run", "--cave", "\x1b[2J").stderr


def test_a_trace_holds_the_whole_episode(tmp_path):
    path = tmp_path / "my game.json"
    result = result_of("--rules", "uci", "--seed", "5", "--trace", str(path))
    episode, agent, _ = load_trace(path)
    assert (agent, episode.rules) == ("logic", Rules.named("uci"))
    assert (episode.score, "".join(episode.actions)) == (result["score"], result["actions"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "format version 3"),
        ({"format": "other"}, "not a trace"),
        ({"actions": "cf"}, "over after 1"),
        ({"rules": None}, "damaged"),
        ({"cave": ["X ."]}, "not a cell"),
    ],
)
def test_bad_traces_are_refused(change, cause, tmp_path):
    path = tmp_path / "trace.json"
    result_of("--trace", str(path))
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=cause):
        load_trace(path)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    assert name in wumpus("--help").stdout
    assert "Options:" in wumpus(name, "--help").stdout


def test_redirected_output_is_utf8_and_nothing_heavy_is_imported():
    command = [sys.executable, "-X", "importtime", "-m", "wumpus", "run", "--cave", "book"]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "∨".encode() in done.stdout and b"\x1b" not in done.stdout
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "pysat" in imported
    assert not imported & {"pygame", "sympy", "numpy", "matplotlib"}


def test_explain_adds_a_proof_for_each_settled_cell():
    text = wumpus("run", "--cave", "lecture", "--actions", "frrfrf", "--explain").stdout
    claims = [line.split()[1] for line in text.splitlines() if line.startswith("Why")]
    assert claims == ["OK[2,1]", "OK[1,2]", "OK[2,2]", "OK[1,3]", "P[3,1]"]
    assert "disjunctive syllogism" in text.split("Why")[-1]


@pytest.mark.parametrize("name", ["base.cnf", "base.txt"])
def test_the_dumped_base_answers_as_the_agents_did(name, tmp_path):
    path = str(tmp_path / name)
    result_of("--cave", "book", "--actions", "frrfrff", "--dump-kb", path)
    for query, answer in [
        ("P[3,1] & W[1,3]", "entailed"),
        ("P[2,2]", "refuted"),
        ("OK[1,3]", "refuted"),
        ("P[1,4]", "unknown"),
    ]:
        assert json.loads(wumpus("ask", query, "--kb", path, "--json").stdout)["answer"] == answer


@pytest.mark.parametrize(
    "words",
    [
        "run --cave cave.txt --trace ./cave.txt",
        "run --cave cave.txt --dump-kb link.txt",
        "run --agent mine.py:Mine --agent-log mine.py",
        "run --agent clips:mine.clp --trace mine.clp",
        "run --trace new.json --dump-kb NEW.json",
        "play --agent mine.py --agent-log mine.py",
        "ask A --kb base.json --export base.json",
        "ask P22 --cave base.json --export base.json",
        "replay game.png --export game.png",
    ],
)
def test_no_output_replaces_an_input_or_another_output(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("cave.txt", "mine.py", "mine.clp", "base.json", "game.png"):
        (tmp_path / name).write_text(". G")
    (tmp_path / "link.txt").hardlink_to("cave.txt")
    result = wumpus(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "another name" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [". G"] * 6


def test_an_earlier_output_is_replaced_even_if_named_like_a_sample(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result_of("--cave", "book", "--actions", "f", "--trace", "book")
    result_of("--actions", "c", "--trace", "book")
    assert load_trace("book").episode.outcome == "left"


@pytest.mark.parametrize("columns", [50, 80, 120])
def test_every_sentence_keeps_its_origin_and_every_proof_its_words(columns, monkeypatch):
    def narration(width):
        monkeypatch.setenv("COLUMNS", str(width))
        text = wumpus("run", "--cave", "book", "--explain").stdout.split("Player")[1]
        return text.split("Repeat")[0].replace("─", "")

    wide, narrow = narration(400), narration(columns)
    assert "the stench rule for (2,2)" in wide
    assert sorted(narrow.split()) == sorted(wide.split())
    assert max(map(len, narrow.splitlines())) <= columns


def test_an_unknown_answer_with_no_chance_says_why():
    assert "rarely or never" in wumpus("ask", "P33", "--pits", "0").stdout
    assert "rarely or never" not in wumpus("ask", "P33").stdout
