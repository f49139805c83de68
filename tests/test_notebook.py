import sys
from pathlib import Path

import pytest

NOTEBOOK = Path(__file__).parent.parent / "notebooks" / "logic.ipynb"


def test_the_notebook_runs_and_shows_what_its_text_says():
    if sys.platform == "win32":
        pytest.importorskip("rpds", exc_type=ImportError, reason="Wine 8 lacks one of its DLLs")
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    peak = "ratios[guesses.index(max(guesses))]"
    claims = f"assert (chances[0], chances[-1]) == (1, 0) and 4 <= {peak} <= 5.5"
    notebook.cells.append(nbformat.v4.new_code_cell(claims))
    nbclient.NotebookClient(notebook, timeout=None, startup_timeout=600).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert kinds >= {"image/svg+xml", "text/latex", "text/html", "text/markdown", "image/png"}
    for words in "3 of 128 rows", "modus", "4 of 5 possible worlds", "86.2%":
        assert words in str(outputs)
