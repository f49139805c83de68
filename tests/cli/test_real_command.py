"""What click's test runner cannot show: arguments, shells and streams that fail."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import real_wumpus
from wumpus.cli.output.command_lines import command_line
from wumpus.episode.trace import load_trace

GAME = Path(__file__).parents[1] / "released" / "book.json"


def test_a_formula_is_not_taken_for_a_path(tmp_path):
    """On Windows, click would replace each of these."""
    (tmp_path / "P1").touch()  # which P[1,2] matches, as a pattern of file names
    words = ["~P22", "&", "P[1,2]", "--given", "~P31", "--cave", "lecture", "--json"]
    done = real_wumpus("ask", *words, cwd=tmp_path)
    assert json.loads(done.stdout)["query"] == "¬P[2,2] ∧ P[1,2]"


def test_a_path_may_start_with_the_home_folder_and_is_otherwise_left_alone(tmp_path):
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "X": "other"}
    real_wumpus("run", "--trace", "~/$X %X%.json", env=os.environ | home, cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["$X %X%.json"]


def test_files_are_saved_though_the_reader_has_left(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)  # as `head` does
    trace = tmp_path / "game.json"
    done = real_wumpus("run", "--cave", "book", "--trace", trace, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")
    assert load_trace(trace).episode.score == 978


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "words", [["run"], ["run", "--trace", "a"], ["ask", "P22"], ["review", GAME], ["--help"]]
)
def test_a_full_disk_gets_one_message(words, tmp_path):
    with Path("/dev/full").open("w") as full:
        done = real_wumpus(*words, stdout=full, cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr == "Error: cannot write the output: No space left on device\n"
    assert (tmp_path / "a").exists() == ("--trace" in words)


@pytest.mark.parametrize("shell", ["cmd", "powershell"] if sys.platform == "win32" else ["sh"])
def test_a_printed_command_gives_the_shell_the_same_words(shell, tmp_path, monkeypatch):
    words = ["my caves\\José's cave (1).txt", "a&b;c,d=e", "50%", "$5", "@x", "mine.py:A"]
    (tmp_path / "wumpus").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.delenv("PROMPT", raising=False)
    if shell == "cmd":
        monkeypatch.setenv("PROMPT", "$P$G")
    line = f"{Path(sys.executable).name} {command_line(*words)}"
    if shell == "powershell":
        printed = in_powershell(line)
    else:
        printed = subprocess.check_output(line, shell=True)
    assert json.loads(printed) == words


def in_powershell(line):
    start = [shutil.which("powershell"), "-NoProfile", "-Command"]
    if not (start[0] and subprocess.check_output([*start, "1"]).strip()):
        pytest.skip("needs PowerShell, and Wine's does nothing")
    return subprocess.check_output([*start, line])


def test_plain_pygame_gets_the_cure(tmp_path):
    (tmp_path / "pygame.py").touch()  # like plain pygame, it has no IS_CE
    done = real_wumpus("replay", GAME, "--export", "a.png", cwd=tmp_path)
    assert done.returncode == 2 and "pip uninstall -y pygame pygame-ce" in done.stderr
