"""No command replaces a file of the user's."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image
from pysat.formula import CNF

from tests.commands import wumpus
from wumpus import InputError
from wumpus.outputs import Output, check_outputs

RELEASED = Path(__file__).parent / "released"
RUN, ASK = "run --cave book --actions f", "ask OK12 --cave book --seed 1"
COMMANDS = [
    f"{RUN} --trace out.json",
    f"{RUN} --trace out.py",
    f"{RUN} --dump-kb out.txt",
    f"{RUN} --dump-kb out.CNF",
    f"{ASK} --export out.tex",
    f"{ASK} --export out.mmd",
    f"{ASK} --export out.json",
    "run --cave book --agent agent.py:Mine --agent-log out.txt",
    "replay game.json --step 0 --width 400 --export out.png",
]
AGENT = """
class Mine:
    def __init__(self, rules):
        pass

    def act(self, percept):
        print("going home", end="")
        return "c"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASED / "lecture.json", "game.json")
    Path("agent.py").write_text(AGENT)


def is_refused(command):
    """Whether the command asks for --force, having printed nothing and changed no file."""
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = wumpus(*command.split())
    after = {path: path.read_bytes() for path in Path().iterdir()}
    return (result.exit_code, result.stdout, after) == (
        2,
        "",
        before,
    ) and "--force" in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_only_an_unchanged_output_is_replaced_without_force(command):
    file = Path(command.split()[-1])
    file.write_text("Rain => Wet  # my homework\n" * 9)
    assert is_refused(command)

    assert wumpus(*command.split(), "--force").exit_code == 0
    output = file.read_bytes()
    assert b"homework" not in output
    assert wumpus(*command.split()).exit_code == 0
    assert file.read_bytes() == output

    for edited in (output + b"Wet\n", output[:3] + b"?" + output[4:], output[1:]):
        file.write_bytes(edited)
        assert is_refused(command)


def test_a_log_holds_what_was_printed_and_then_its_mark():
    wumpus("run", "--agent", "agent.py:Mine", "--agent-log", "log.txt")
    printed, mark = Path("log.txt").read_text().splitlines()
    assert printed == "going home" and mark.startswith("# wumpus log, checksum ")


def test_the_window_does_not_log_over_a_file_of_the_users():
    assert is_refused("play --agent agent.py:Mine --agent-log game.json")


def test_an_output_of_another_kind_is_kept():
    wumpus(*f"{RUN} --trace a.json --dump-kb a.txt".split())
    assert is_refused(f"{ASK} --export a.json")
    assert is_refused("run --agent agent.py:Mine --agent-log a.txt")


def test_a_generated_cave_is_kept_too():
    wumpus("generate", "--out", "cave-2.txt")
    assert is_refused("generate --out cave-2.txt")
    assert is_refused("generate --out . --count 3 --seed 1")


def test_an_empty_file_holds_nothing_to_lose():
    Path("out.json").touch()
    assert wumpus(*f"{RUN} --trace out.json".split()).exit_code == 0


def test_force_marks_no_file_that_was_not_written():
    wumpus("run", "--agent-log", "agent.py", "--force")  # a built-in agent prints nothing
    assert Path("agent.py").read_text() == AGENT


def test_force_replaces_no_input():
    result = wumpus("replay", "game.json", "--export", "game.json", "--force")
    assert "both the trace and --export" in result.stderr


@pytest.mark.parametrize("command", ["run --trace", "run --dump-kb", "generate --out"])
def test_force_does_not_replace_the_rules_file(command):
    Path("mine.toml").write_text("arrows = 2\n")
    result = wumpus(*command.split(), "mine.toml", "--rules", "mine.toml", "--force")
    assert "both the rules and" in result.stderr
    assert Path("mine.toml").read_text() == "arrows = 2\n"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("none/a.txt", "there is no folder none"),
        (".", "not a file"),
        ("x" * 300, "cannot write"),
        ("", "the name is empty"),
    ],
    ids=["no folder", "a folder", "too long", "empty"],
)
def test_a_path_that_will_not_do_is_refused_before_any_work(path, cause):
    result = wumpus("run", "--trace", "first.json", "--dump-kb", path)
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr
    assert not Path("first.json").exists()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_file_that_another_program_holds_is_to_be_closed():
    with Path("game.json").open(), pytest.raises(InputError, match="close it"):
        Output("--trace", "game.json", "trace").write("{}")


def test_other_programs_pass_over_the_mark():
    wumpus(*f"{RUN} --dump-kb a.cnf".split())
    promised = int(Path("a.cnf").read_text().split("p cnf")[1].split()[1])
    assert len(CNF(from_file="a.cnf").clauses) == promised

    wumpus(*f"{ASK} --export a.json".split())
    assert json.loads(Path("a.json").read_text())["answer"] == "entailed"

    for name, sign in [("a.tex", "% "), ("a.mmd", "%% ")]:
        wumpus(*f"{ASK} --export {name}".split())
        assert Path(name).read_text(encoding="utf-8").splitlines()[-1].startswith(sign)


@pytest.mark.parametrize("name", ["photo.png", "photo.gif"])
def test_a_picture_is_told_from_a_photo_and_still_opens(name):
    frames = [Image.new("RGB", (40, 30), colour) for colour in ("red", "blue")]
    frames[0].save(name, save_all=True, append_images=frames[1:], loop=0)
    picture = Output("--export", name, "picture")
    with pytest.raises(InputError, match="--force"):
        check_outputs([picture], {})
    picture.mark()
    check_outputs([picture], {})
    with Image.open(name) as image:
        image.verify()
    with Image.open(name) as image:
        image.seek(1)
        assert (image.n_frames, image.convert("RGB").getpixel((9, 9))) == (2, (0, 0, 255))
