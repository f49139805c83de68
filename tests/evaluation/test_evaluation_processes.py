"""`wumpus eval` when something is stopped or killed."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

import pytest

from tests.submissions import agent, document, write, wumpus

psutil = pytest.importorskip("psutil")

# While the file `hold` exists, it gets stuck on one episode in thirty, and says so.
HESITANT = agent("""
    if random.random() < 1 / 30 and self.steps == 1 and os.path.exists("hold"):
        open("stuck", "w").close()
        while os.path.exists("hold"): time.sleep(0.01)
    return random.choice(list(Action))
""")
ASKED = "eval --agent reflex --agent mine.py --episodes 300 --size 3 --time-limit 60"


@pytest.fixture(autouse=True)
def stuck_agent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("mine.py", HESITANT)
    write("hold", "")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_it_leaves_no_process_and_goes_on_to_the_same_results(how):
    command = [sys.executable, "-m", "wumpus", *ASKED.split(), "--jobs", "1", "--out", "out"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as running:
        try:
            wait_for(Path("stuck").exists)
            family = psutil.Process(running.pid).children(recursive=True)
            assert "another evaluation" in wumpus(f"{ASKED} --out out", exit_code=2).stderr
        finally:
            os.killpg(running.pid, signal.SIGINT) if how == "ctrl-c" else running.kill()
        assert b"Traceback" not in running.communicate(timeout=30)[1]
    assert len(family) >= 2
    wait_for(lambda: all(map(is_gone, family)))

    Path("hold").unlink()
    assert "still to play: mine.py." in wumpus(f"{ASKED} --out out").stderr
    resumed = document(f"{ASKED} --out out")
    assert document(f"{ASKED} --seed {resumed['seed']}")["results"] == resumed["results"]


def test_a_cluster_that_loses_a_worker_gives_the_same_results():
    distributed = pytest.importorskip("distributed")

    def kill_a_busy_worker():
        wait_for(Path("stuck").exists)
        workers = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]
        next(worker for worker in workers if worker.children()).kill()
        Path("hold").unlink()

    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        (killer := Thread(target=kill_a_busy_worker)).start()
        on_cluster = document(f"{ASKED} --seed 1 --scheduler {cluster.scheduler_address}")
        killer.join()
    assert not Path("hold").exists()
    assert on_cluster["results"] == document(f"{ASKED} --seed 1")["results"]
