"""`wumpus eval` when something is stopped or killed."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from threading import Thread

import psutil
import pytest

from tests.submissions import agent, document, is_gone, wait_for, write, wumpus

# While the file `hold` exists, it gets stuck on one episode in thirty, and says so.
HESITANT = agent(
    """
    if random.random() < 1 / 30 and self.steps == 1 and os.path.exists(HOLD):
        Popen([sys.executable, "-c", "import time; time.sleep(99)"], start_new_session=True)
        open("stuck", "w").close()
        while os.path.exists(HOLD): time.sleep(0.01)
    return random.choice(list(Action))
""",
    top="from subprocess import Popen; HOLD = 'ho' + 'ld'  # not named, so it is no input",
)
ASKED = "eval --agent reflex --agent mine.py --episodes 300 --size 3 --time-limit 60"


@pytest.fixture(autouse=True)
def stuck_agent(in_empty_folder):
    write("mine.py", HESITANT)
    write("hold", "")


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
    assert len(family) >= 3
    wait_for(lambda: all(map(is_gone, family)))

    Path("hold").unlink()
    assert "still to play: mine.py." in wumpus(f"{ASKED} --out out").stderr
    resumed = document(f"{ASKED} --out out")
    assert document(f"{ASKED} --seed {resumed['seed']}")["results"] == resumed["results"]


def local_cluster(distributed, workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def test_a_cluster_that_loses_a_worker_gives_the_same_results():
    distributed = pytest.importorskip("distributed")

    def kill_a_busy_worker():
        wait_for(Path("stuck").exists)
        workers = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]
        next(worker for worker in workers if worker.children()).kill()
        Path("hold").unlink()

    with local_cluster(distributed, workers=2) as cluster:
        (killer := Thread(target=kill_a_busy_worker)).start()
        on_cluster = document(f"{ASKED} --seed 1 --scheduler {cluster.scheduler_address}")
        killer.join()
    assert not Path("hold").exists()
    assert on_cluster["results"] == document(f"{ASKED} --seed 1")["results"]


def test_a_cluster_in_another_folder_that_goes_away(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    write("class/s01.py", HESITANT)
    asked = "eval --agents class --episodes 100 --size 3 --seed 1 --time-limit 60 --out out"
    monkeypatch.chdir(tmp_path.parent)
    with local_cluster(distributed, workers=1) as cluster:
        monkeypatch.chdir(tmp_path)
        there = f"--scheduler {cluster.scheduler_address}"
        on_cluster = document(f"{asked.removesuffix('--out out')} {there}")

        def close_the_scheduler():
            wait_for(Path("class/stuck").exists)
            cluster.sync(cluster.scheduler.close)

        write("class/hold", "")
        (closer := Thread(target=close_the_scheduler)).start()
        said = wumpus(f"{asked} {there}", exit_code=2).stderr
        closer.join()
    assert "lost the cluster" in said and "Traceback" not in said
    Path("class/hold").unlink()
    Path("class/stuck").unlink()
    assert document(asked)["results"] == on_cluster["results"]
