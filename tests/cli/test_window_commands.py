import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops

from wumpus.cli import program
from wumpus.episode.trace import load_trace

WUMPUS = [sys.executable, "-m", "wumpus"]
NO_DISPLAY = {
    name: value
    for name, value in os.environ.items()
    if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
}


def wumpus(*words):
    return CliRunner().invoke(program, words)


@pytest.fixture(autouse=True)
def trace(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    wumpus("run", "--cave", "lecture", "--actions", "frrfrf", "--trace", "lecture.json")


def test_a_png_is_of_the_step_asked_for():
    wumpus("replay", "lecture.json", "--export", "last.png", "--width", "800")
    wumpus("replay", "lecture.json", "--export", "six.png", "--width", "800", "--step", "6")
    wumpus("replay", "lecture.json", "--export", "one.PNG", "--width", "800", "--step", "1")
    with Image.open("last.png") as last, Image.open("six.png") as six, Image.open("one.PNG") as one:
        assert last.size == (800, 500)
        assert not ImageChops.difference(last, six).getbbox()
        assert ImageChops.difference(last, one).getbbox()


def test_a_gif_is_exported_with_no_display():
    words = ["replay", "lecture.json", "--export", "a b.gif", "--width", "400", "--speed", "4"]
    subprocess.run([*WUMPUS, *words], env=NO_DISPLAY, check=True)
    with Image.open("a b.gif") as gif:
        assert (gif.size, gif.info["loop"]) == ((400, 250), 0)
        assert gif.n_frames > 20


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("replay lecture.json --export a.mp4", ".gif or .png"),
        ("replay lecture.json --export a.png --step 7", "the game has 6"),
        ("replay lecture.json --export a.png --ask P99", "outside"),
        ("replay lecture.json --export nowhere/a.png", "cannot write"),
        ("replay lecture.json --step 2", "--export"),
        ("replay missing.json", "cannot read"),
        ("play --agent nobody", "no agent is named"),
        ("play --agent missing.py", "no such file"),
        ("play --cave book --no-guess", "not both"),
    ],
)
def test_bad_input_is_refused_with_its_cause(words, cause):
    result = wumpus(*words.split())
    assert result.exit_code == 2
    assert cause in result.output


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_wumpus_run():
    result = subprocess.run(
        [*WUMPUS, "play"], env=NO_DISPLAY, capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "wumpus run" in result.stderr


def test_no_command_imports_pygame_until_it_draws():
    code = (
        "import sys; from wumpus.cli import COMMANDS, program\n"
        "for name in COMMANDS: program.get_command(None, name)\n"
        "program(['review', 'lecture.json'], standalone_mode=False)\n"
        "program(['run'], standalone_mode=False)\n"
        "sys.exit('pygame' in sys.modules)"
    )
    subprocess.run([sys.executable, "-X", "utf8", "-c", code], check=True, capture_output=True)


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    words = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        yield NO_DISPLAY | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


# The command, with a line printed after each frame for the test to wait on.
REPORTING = """
import faulthandler, pygame
from wumpus.cli import main
from wumpus.view.window import Window

def advance(window, *arguments, usual=Window.advance):
    usual(window, *arguments)
    pygame.key.set_repeat()  # a key whose release comes late must not repeat
    width, focused = window.frame.pen.surface.width, window.native.focused
    print(f"{width=} {focused=} over={window.state.playback.over}", flush=True)

Window.advance = advance
faulthandler.dump_traceback_later(180, exit=True)  # a test that fails must end
main()
"""


def test_a_game_is_won_and_saved_in_a_real_window(display):
    def xdotool(words):
        command = ["xdotool", *words.split()]
        return subprocess.check_output(command, env=display, text=True, timeout=180).strip()

    def wait_for(report):
        assert any(report in line for line in game.stdout)

    display["SDL_MOUSE_FOCUS_CLICKTHROUGH"] = "1"  # or a click soon after the focus is dropped
    command = [sys.executable, "-c", REPORTING, "play", "--cave", "book"]
    with subprocess.Popen(command, env=display, stdout=subprocess.PIPE, text=True) as game:
        try:
            wait_for("over=False")  # SDL may replace its first window as it starts to draw
            window = xdotool(f"search --sync --onlyvisible --pid {game.pid}")
            xdotool(f"windowsize --sync {window} 1120 700 windowfocus --sync {window}")
            wait_for("width=1120 focused=True")
            xdotool(f"mousemove --window {window} 210 360 click 1")  # on (1,2)
            xdotool("key s Right Up g Down Down Left c")
            wait_for("over=True")
            xdotool("key ctrl+s Return ctrl+q")
            game.communicate()
            assert game.returncode == 0
        finally:
            game.kill()
    episode = load_trace("game.json").episode
    assert ("".join(episode.actions), episode.outcome) == ("lfsrflfgllffrfc", "gold")


def test_a_game_too_long_to_read_is_raced_through():
    wumpus("run", "--size", "30", "--seed", "1", "--actions", "lr" * 1100, "--trace", "long.json")
    result = wumpus("replay", "long.json", "--export", "long.gif", "--width", "400")
    assert "to fit in 15 s" in result.stderr
    with Image.open("long.gif") as gif:
        assert 100 < gif.n_frames < 200
