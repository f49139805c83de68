import doctest
from pathlib import Path

MANUAL = Path(__file__).parent.parent / "docs" / "knowledge-base.md"


def test_the_examples_run_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert tried and not failed
