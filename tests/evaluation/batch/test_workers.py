"""`wumpus eval` when something is stopped or killed."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Thread

import psutil
import pytest

from tests.submissions import agent, document, is_gone, wait_for, write, wumpus

# While the file `hold` exists, it gets stuck on one episode in four, and says so.
HESITANT = agent(
    """
    if random.random() < 1 / 4 and self.steps == 1 and os.path.exists(HOLD):
        Popen([sys.executable, "-c", "import time; time.sleep(99)"], start_new_session=True)
        open("stuck", "w").close()
        while os.path.exists(HOLD): time.sleep(0.01)
    return random.choice(list(Action))
""",
    top="from subprocess import Popen; HOLD = 'ho' + 'ld'  # not named, so it is no input",
)
ASKED = "eval --agent reflex --agent mine.py --episodes 60 --size 2 --time-limit 60"


pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.fixture(autouse=True)
def stuck_agent(in_empty_folder):
    write("mine.py", HESITANT)
    write("hold", "")


# Windows cannot send Ctrl-C to one program, so there it raises the signal when a file appears.
PROGRAM = """
import os, signal, threading, time, wumpus.cli
def watch():
    while not os.path.exists("ctrl-c"): time.sleep(0.05)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=watch, daemon=True).start()
wumpus.cli.main()
"""


@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_it_leaves_no_process_and_goes_on_to_the_same_results(how):
    command = [sys.executable, "-c", PROGRAM, *ASKED.split(), "--jobs", "1", "--out", "out"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as running:
        try:
            wait_for(Path("stuck").exists)
            family = psutil.Process(running.pid).children(recursive=True)
            assert "another evaluation" in wumpus(f"{ASKED} --out out", exit_code=2).stderr
        finally:
            if how == "kill":
                running.kill()
            elif sys.platform == "win32":
                write("ctrl-c", "")
            else:
                os.killpg(running.pid, signal.SIGINT)
        assert b"Traceback" not in running.communicate(timeout=30)[1]
    assert len(family) >= 3
    wait_for(lambda: all(map(is_gone, family)))

    Path("hold").unlink()
    assert "still to play: mine.py." in wumpus(f"{ASKED} --out out").stderr
    resumed = document(f"{ASKED} --out out")
    assert document(f"{ASKED} --seed {resumed['seed']}")["results"] == resumed["results"]


@pytest.mark.skipif(
    sys.platform == "win32"
    and len({time.time() for _ in range(10)}) > 5
    and sys.version_info < (3, 13),
    reason="Dask loops until Windows' coarse clock repeats itself, and Wine's is too fine",
)
def test_a_cluster_in_another_folder_that_loses_a_worker_and_then_its_scheduler(tmp_path):
    pytest.importorskip("distributed")
    record, started = tmp_path / "scheduler.json", []

    def dask(*words):
        loopback = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0".split()  # noqa: SIM905
        command = [sys.executable, "-m", "dask", *words, *loopback, "--scheduler-file", record]
        started.append(subprocess.Popen(command, cwd=tmp_path.parent, stderr=subprocess.DEVNULL))
        return started[-1]

    def when_stuck(action):
        (thread := Thread(target=lambda: (wait_for(Path("stuck").exists), action()))).start()
        return thread

    def replace_the_worker():
        worker.kill()
        Path("hold").unlink()
        dask("worker", "--no-nanny", "--nthreads", "1")

    try:
        scheduler = dask("scheduler", "--port", "0")
        worker = dask("worker", "--no-nanny", "--nthreads", "1")
        wait_for(lambda: record.exists() and record.read_text().rstrip().endswith("}"))
        asked = f"{ASKED} --seed 1 --scheduler {json.loads(record.read_text())['address']}"
        killer = when_stuck(replace_the_worker)
        on_cluster = document(asked)
        killer.join()

        Path("stuck").unlink()
        write("hold", "")
        killer = when_stuck(scheduler.kill)
        said = wumpus(f"{asked} --out out", exit_code=2).stderr
        killer.join()
    finally:
        for process in started:
            process.kill()
            process.wait()
    assert said.startswith("Error: lost the cluster")
    Path("hold").unlink()
    assert document(f"{ASKED} --out out")["results"] == on_cluster["results"]
