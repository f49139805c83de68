from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from wumpus.evaluation.batch.workers import Workers


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_plots(monkeypatch):
    """They are the slowest part of writing an output folder."""
    monkeypatch.setattr("wumpus.evaluation.report.plots.scores_and_outcomes", lambda _: b"")


@pytest.fixture
def real_workers():
    """Ask for this to have jobs run in processes, as they do for users."""


@pytest.fixture(autouse=True)
def worker_thread(request, monkeypatch):
    """Starting a worker takes longer than most tests' jobs. Agents still get their processes."""

    @contextmanager
    def one_thread(_jobs):
        with ThreadPoolExecutor(1) as pool:
            yield Workers(pool.submit, 1)

    if "real_workers" not in request.fixturenames:
        monkeypatch.setattr("wumpus.cli.commands.eval.local_workers", one_thread)
        monkeypatch.setattr(
            "wumpus.cli.commands.check.hand_ins.mark_within_limits",
            lambda tasks: ((hand_in, task()) for hand_in, task in tasks.items()),
        )
