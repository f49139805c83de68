import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_plots(monkeypatch):
    """They are the slowest part of writing an output folder."""
    monkeypatch.setattr("wumpus.evaluation.report.plots.scores_and_outcomes", lambda _: b"")
