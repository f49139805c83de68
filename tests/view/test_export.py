import pytest
from PIL import Image

from tests.window_driver import setup_of
from wumpus.cli.setups import sources
from wumpus.session.game.recorder import Recorder
from wumpus.view import export
from wumpus.view.widgets.page import Page


@pytest.mark.parametrize("question", ["OK22", "OK22 & W13 & P31", None])
def test_a_picture_holds_the_whole_of_its_panel(tmp_path, monkeypatch, question):
    hidden, draw = [], Page.draw

    def measured(page, area, *others):
        hidden.append(page.height - area.h)
        return draw(page, area, *others)

    monkeypatch.setattr(Page, "draw", measured)
    setup = setup_of("frrfrf", cave="book")
    export.write(setup, sources(), str(tmp_path / "x.png"), 6, question, 560)
    assert hidden[-1] < 1
    assert Image.open(tmp_path / "x.png").height > 350 or question != "OK22 & W13 & P31"


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_an_early_step_of_a_long_trace_costs_only_the_early_steps(tmp_path, monkeypatch, name):
    written, write = [], Recorder.write
    monkeypatch.setattr(Recorder, "write", lambda *given: written.append(1) or write(*given))
    setup = setup_of("l" * 100_000, size=(50, 50))
    export.write(setup, sources(), str(tmp_path / name), step=1, width=400, speed=8)
    assert 1 < len(written) < 300
