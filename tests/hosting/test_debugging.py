"""What `wumpus run` shows of a user's own agent: its print, its failures and its breakpoints."""

import io
import json
import shlex
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.submissions import UCI_BASE, agent, uci_agent, write
from wumpus import Rules, load_cave, run_episode
from wumpus.cli import program
from wumpus.hosting.listener import MOST_LINES, Listener
from wumpus.hosting.loading import open_agent
from wumpus.hosting.protocol import MARK
from wumpus.hosting.transcript import Debugging, Event, text_of


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(text, options="", typed=None):
    write("mine.py", text)
    arguments = shlex.split(f"run --agent mine.py --cave book {options}")
    return CliRunner().invoke(program, arguments, input=typed)


def test_print_is_shown_once_as_text_at_its_step():
    text = agent(
        "print('turn', self.steps, '[red]\\x1b[2J'); return 'lrc'[self.steps - 1]", "print('top')"
    )
    shown = run(text).stdout
    steps = shown.split("\nStep ")[1:]
    assert [step[0] for step in steps] == ["0", "1", "2"]
    assert all(rf"turn {n} [red]\x1b[2J" in step for n, step in enumerate(steps, 1))
    assert shown.count("Printed  top") == 1
    assert "not the agent's" in " ".join(shown.split())


def test_json_is_alone_on_stdout_and_the_traceback_has_only_the_users_frames():
    write("helper.py", "import json\ndef fail():\n    json.loads('')\n")
    result = run(agent("print('hello'); helper.fail()", "import helper"), "--json")
    assert json.loads(result.stdout)["error"].startswith("JSONDecodeError")
    assert result.stderr.startswith("step 0: hello\n")
    frames = [line.strip() for line in result.stderr.splitlines() if "File" in line]
    assert frames == ['File "mine.py", line 9, in act', 'File "helper.py", line 3, in fail']


def test_a_file_that_will_not_load_shows_its_print_and_traceback():
    result = run("print('starting')\n1 / 0\n")
    assert result.exit_code == 2
    assert 'starting\nTraceback (most recent call last):\n  File "mine.py", line 2' in result.stderr


@pytest.mark.parametrize(
    "hang",
    [
        "while True: print('again')",
        "time.sleep(999)",
        pytest.param(
            "10**10**10", marks=pytest.mark.skipif(sys.platform == "win32", reason="no signal")
        ),
    ],
)
def test_a_timeout_says_which_line_it_was_on(hang):
    result = run(agent(hang), "--time-limit 0.2 --json")
    assert json.loads(result.stdout)["error"] == "passed the time limit of 0.2 s"
    assert f'File "mine.py", line 9, in act\n    {hang}' in result.stderr
    assert result.stderr.count("\n") < MOST_LINES + 10


def test_print_is_cut_short_but_the_log_has_it_all():
    text = agent("for n in range(1000): print(n)\nreturn 'c'")
    shown = run(text, "-q --agent-log log.txt").stderr
    assert f"step 0: {MOST_LINES - 1}\nstep 0: [and " in shown
    assert Path("log.txt").read_text().split()[:1000] == list(map(str, range(1000)))


@pytest.mark.parametrize("size", range(1, 12))
def test_replies_are_told_from_print_however_the_pipe_cuts_them(size):
    class Pipe(io.BytesIO):
        def read1(self):
            return self.read(size)

    pipe = Pipe("a∧\0b".encode() + MARK + b"f\nc\n" + MARK + b"l\nend")
    listener = Listener(Debugging())
    assert [listener.read_line(pipe) for _ in range(3)] == [b"f\n", b"l\n", b""]
    assert text_of(listener.take(), Event.PRINT) == ["a∧\0bc", "end"]


def test_the_debugger_sees_the_agent_but_neither_cave_nor_seed():
    typed = [
        "p self.steps + 41",
        "import gc, wumpus",
        "p 'caves', [x for x in gc.get_objects() if type(x).__name__ in ('Cave', 'Game')]",
        "p 'seed', '8675' + '309' in str([sys.orig_argv, os.environ, self.rules])",
        "c\n",
    ]
    text = agent("breakpoint()\nreturn 'c'")
    result = run(text, "--debug --json --seed 8675309", "\n".join(typed))
    assert json.loads(result.stdout.splitlines()[-1])["error"] is None
    for answer in "(Pdb) ", "42", "('caves', [])", "('seed', False)":
        assert answer in result.stderr


def test_the_clock_stops_at_a_breakpoint():
    def slow_typist(printed):
        time.sleep(1)
        return "c\n"

    path = write("mine.py", agent("breakpoint()\nreturn 'c'", "import pdb"))
    with open_agent(str(path), time_limit=0.5, debugging=Debugging(terminal=slow_typist)) as new:
        assert run_episode(load_cave("book"), new(Rules(), 0)).error is None


@pytest.mark.skipif(sys.platform == "win32", reason="Wine gives no child's processor time")
def test_the_time_taken_to_report_a_sentence_is_not_the_agents():
    slow_to_show = """
from kb import KnowledgeBase, Sentence
class Slow(Sentence):
    def __str__(self):
        end = time.thread_time() + 0.02
        while time.thread_time() < end: pass
        return "A"
"""
    act = """
        self.kb = KnowledgeBase()
        for _ in range(30): self.kb.tell(Slow(Sentence.of("A").schema, ("A",), ("",)))
        return "c"
    """
    assert (
        json.loads(run(agent(act, slow_to_show), "--json --time-limit 0.3").stdout)["error"] is None
    )


def test_a_breakpoint_without_debug_says_what_to_add():
    assert "add --debug" in run(agent("breakpoint()\nreturn 'c'")).stdout
    assert "add --debug" in run(agent("pdb.set_trace()\nreturn 'c'", "import pdb")).stdout
    refused = CliRunner().invoke(program, ["run", "--debug"])
    assert refused.exit_code == 2
    assert "--agent FILE.py" in refused.stderr


def test_a_users_own_kb_module_is_not_hidden():
    write("kb.py", "NAME = 'mine'")
    assert "step 0: mine" in run(agent("print(kb.NAME); return 'c'", "import kb"), "-q").stderr


def test_an_agent_of_another_course_is_shown_with_its_base():
    write("Agent.py", UCI_BASE)
    base = "    from kb import KnowledgeBase\n    kb = KnowledgeBase(); kb.tell('P12')\n"
    shown = run(uci_agent("CLIMB") + base, "-q").stderr
    assert "step 0: thinking False False" in shown
    assert "the agent told P12" in shown
