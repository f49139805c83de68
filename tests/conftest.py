import pytest


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    """Every test prints to 80 columns with no colour, whatever terminal runs the tests."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
