"""The window shows a user's own agent, and says whose reasoning is on show."""

from functools import partial

import pytest

from tests.submissions import STARTER, agent, write
from wumpus.hosting.loading import open_agent
from wumpus.hosting.transcript import Debugging
from wumpus.session.panel import Tab
from wumpus.view.widgets.pen import Pen

CONFUSED = STARTER.replace('"P", self.percept.breeze', '"P", self.percept.stench')


@pytest.fixture
def words(monkeypatch):
    """Gives all the text of a window's next frame."""
    drawn, typeset = [], Pen.typeset

    def noting(pen, text, *others, **named):
        drawn.append(text)
        return typeset(pen, text, *others, **named)

    def of(viewer):
        drawn.clear()
        viewer.wait()
        return "\n".join(drawn)

    monkeypatch.setattr(Pen, "typeset", noting)
    return of


def watching(window, name, text=None, blind=False):
    viewer = window(cave="book", agent=name)
    if text:
        write(name, text)
    state = viewer.state
    state.sources = state.sources._replace(open_agent=partial(open_agent, debugging=Debugging()))
    state.options.blind = blind
    state.hand_over()
    while state.session.unfinished or state.playback.moving:
        viewer.settle()
    return viewer


def test_the_agents_own_sentences_are_shown_and_the_false_one_from_its_step_on(window, words):
    viewer = watching(window, "mine.py", CONFUSED)
    assert "in this cave P[3,1] is true" in words(viewer)
    viewer.click("Base")
    assert "4 sentences in the agent's self.kb" in words(viewer)
    assert "false in this cave · mine.py, line 17" in words(viewer)
    viewer.click("Reasoning")
    viewer.state.playback.seek(0)
    shown = words(viewer)
    assert "¬P[2,1] ∧ ¬W[2,1]?\nentailed" in shown
    assert "P[3,1]" not in shown
    assert "OK[" not in shown


def test_a_blind_game_gives_nothing_away(window, words):
    viewer = watching(window, "mine.py", CONFUSED, blind=True)
    viewer.state.playback.seek(1)
    for tab in Tab:
        viewer.state.panel.open(tab)
        assert "P[3,1]" not in words(viewer)


def test_print_and_traceback_are_shown_for_an_agent_with_no_base(window, words):
    shown = words(watching(window, "mine.py", agent("print('hello\\0'); 1 / 0")))
    for part in r"hello\x00", 'File "mine.py", line 9, in act', "could prove, not the agent's":
        assert part in shown


def test_only_a_player_that_reasons_is_said_to(window, words):
    for name in "logic", "reflex":
        viewer = watching(window, name)
        viewer.state.playback.seek(0)
        viewer.click("Reasoning")
        assert ("not the agent's" in words(viewer)) == (name == "reflex")
    person = window(cave="book")
    person.press("right")
    assert "not yours" in words(person)
