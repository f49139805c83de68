"""An agent answers for what it does, and not for the machine or for an earlier episode."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.submissions import UCI_BASE, agent, document, is_gone, uci_agent, wait_for, write
from wumpus import Action, Percept, Rules, load_cave, run_episode
from wumpus.hosting import process, watchdog
from wumpus.hosting.loading import open_agent

BOOK = load_cave("book")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def errors(text, episodes=1, time_limit=10):
    with open_agent(str(write("mine.py", text)), time_limit=time_limit) as new_agent:
        return [
            run_episode(BOOK, new_agent(Rules(), seed)).error for seed in range(1, episodes + 1)
        ]


@pytest.mark.parametrize(
    "top",
    [
        "import io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
        "import io; sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')",
        "sys.stdout = os.fdopen(sys.stdout.fileno(), 'w', 1)",
        "print('x', file=sys.stderr); sys.stderr.close(); os.close(2)",
    ],
)
def test_an_agent_may_wrap_or_close_its_streams(top):
    text = agent(
        "print('x', flush=True); print(os.getpid(), file=open('pids', 'a')); return 'c'", top
    )
    assert errors(text, episodes=3) == [None] * 3
    assert len(set(Path("pids").read_text().split())) == 1


def test_what_an_episode_does_to_its_process_fails_no_other():
    only_once = "import multiprocessing; multiprocessing.set_start_method('spawn')"
    assert errors(agent("return 'c'", only_once), episodes=2) == [None] * 2
    late = agent("""
        if self.steps == 3:
            assert "SEEN" not in os.environ
            os.environ["SEEN"] = "yes"
        return "lrc"[self.steps - 1]
    """)
    assert errors(late, episodes=2) == [None] * 2


def test_a_failure_that_is_the_agents_own_needs_no_new_process_each_time():
    text = agent("print(os.getpid(), file=open('pids', 'a')); return {}[random.random()]")
    assert all(error.startswith("KeyError") for error in errors(text, episodes=5))
    assert len(set(Path("pids").read_text().split())) == 2


@pytest.mark.parametrize(
    "hang", ["while True: pass", "import queue; queue.Queue().get()", "while 1: time.sleep(.01)"]
)
def test_a_hung_agent_times_out(hang):
    assert errors(agent(hang), time_limit=0.2) == ["passed the time limit of 0.2 s"]


def test_time_in_which_the_program_is_suspended_is_not_charged():
    write("mine.py", agent("open('begun', 'w')\nwhile not os.path.exists('go'): pass\nreturn 'c'"))
    command = [sys.executable, "-m", "wumpus", "run", "--agent", "mine.py", "--time-limit", "1"]
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE) as running:
        wait_for(Path("begun").exists)
        family = watchdog.process_tree(running.pid)
        for member in family:
            member.suspend()
        time.sleep(1.2)
        write("go", "")
        for member in family:
            member.resume()
        assert b'"error": null' in running.communicate()[0]


def test_a_slow_start_is_not_charged(monkeypatch):
    monkeypatch.setattr(process, "LOADING_TIME", 0)
    monkeypatch.setenv("PYTHONPATH", str(Path("slow").absolute()), prepend=os.pathsep)
    write(
        "slow/sitecustomize.py", "import os, time\nif not os.path.exists('warm'): time.sleep(0.7)"
    )
    cold = "if not os.path.exists('warm'): open('warm', 'w'); time.sleep(999)"
    assert errors(agent("return 'c'", cold), time_limit=0.3) == [None]


def test_memory_is_limited(monkeypatch):
    monkeypatch.setattr(watchdog, "MEMORY_LIMIT", 2**27)
    text = agent("kept = []\nwhile len(kept) < 200: kept.append(b'x' * 2**20)\ntime.sleep(999)")
    assert errors(text) == ["passed the memory limit of 0.125 GB"]


def test_processes_that_an_agent_starts_end_with_it():
    sleeper = "Popen([sys.executable, '-c', 'import time; time.sleep(99)'], start_new_session=True)"
    text = agent(
        f"open('pid', 'w').write(str({sleeper}.pid)); return 'c'", "from subprocess import *"
    )
    with open_agent(str(write("mine.py", text))) as new_agent:
        assert new_agent(Rules(), 0).act(Percept()) == Action.CLIMB
        child = psutil.Process(int(Path("pid").read_text()))
    wait_for(lambda: is_gone(child))


def test_none_on_gold_at_the_entrance_wastes_an_action_that_can_be_replayed():
    write("Agent.py", UCI_BASE)
    write("MyAI.py", uci_agent(None, "GRAB", "CLIMB"))
    write("cave.txt", "4\t4\n2\t2\n0\t0\n0\n")
    played = document("run --agent MyAI.py --cave cave.txt --trace t.json")
    assert (played["score"], played["actions"]) == (997, "wgc")
    assert document("run --cave cave.txt --actions wgc")["score"] == 997
    assert document("review t.json")["score"] == 997
    assert "".join(Action) == "flrgsc"


def test_the_log_has_each_line_once_with_one_line_end():
    write("mine.py", agent("print('step', self.steps); return 'l'[self.steps - 1]"))
    document("run --agent mine.py --agent-log log.txt")
    assert Path("log.txt").read_bytes().startswith(f"step 1{os.linesep}step 2{os.linesep}".encode())
    assert Path("log.txt").read_text().count("step 1") == 1
