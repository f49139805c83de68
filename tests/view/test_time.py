"""The window with a theory with time."""

from pathlib import Path

import pytest

from kb import Answer
from tests.window_driver import setup_of, words_in_panel
from wumpus import Rules, load_cave, make_agent, run_episode
from wumpus.agents.plan import Plan
from wumpus.files import read_text
from wumpus.reasoning.theory import SHIPPED
from wumpus.session.game.steps import episode_of


def answer(viewer, question):
    viewer.state.ask(question)
    viewer.settle()
    return viewer.state.question.answer()


def played_out(viewer):
    viewer.press("a", "end")
    while viewer.state.session.unfinished:  # steps are made in batches
        viewer.press("end")
    return viewer.state.session.steps


def test_the_hybrid_agent_is_shown_with_its_fluents_and_horizons(window):
    viewer = window(setup_of(cave="book").with_axioms("temporal"), agent="hybrid")
    assert isinstance(viewer.state.adviser.hint(viewer.state.session.steps[0]), Plan)
    steps = played_out(viewer)
    assert episode_of(steps) == run_episode(load_cave("book"), make_agent("hybrid", Rules()))
    assert all(step.thought.state.pose == (step.game.cell, step.game.heading) for step in steps)
    assert all(step.plan.horizons for step in steps[1:])


def test_the_question_box_takes_a_time_in_any_game(window):
    player = window(cave="lecture", actions="fl")
    player.press("end")
    assert answer(player, "FacingNorth[2]").explanation.answer is Answer.ENTAILED
    assert answer(player, "OK[2,2,2]").chance == pytest.approx(4 / 9)
    assert "it is now time 2" in answer(player, "L[1,1,3]").cause


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("L[x,y,t+1] <=> Forward", "L[x,y,t+1] <== Forward"),  # too weak to plan
        ("L[x,y,t+1] <=> Forward", "L[x,y,t+1] => Forward"),  # too weak to say where it is
        ("L[x-1,y,t] & FacingEast[t]", "L[x,y-1,t] & FacingEast[t]"),  # it thinks it is elsewhere
        ("exactly_one(W[*,*])", "~L[1,1,0]"),  # contradicted at the start
    ],
)
def test_a_faulty_theory_plays_as_it_does_in_the_terminal(window, old, new):
    Path("mine.txt").write_text(read_text(SHIPPED / "temporal.txt").replace(old, new))
    viewer = window(setup_of(cave="book").with_axioms("mine.txt"), agent="hybrid")
    viewer.press("h")
    expected = run_episode(load_cave("book"), make_agent("hybrid", Rules(), axioms="mine.txt"))
    assert episode_of(played_out(viewer)) == expected
    assert expected.outcome != "gold"


def test_the_shipped_axioms_with_time_are_not_called_the_users(window):
    viewer = window(setup_of(cave="book").with_axioms("temporal"), agent="hybrid")
    viewer.click((2, 1))
    viewer.click((2, 2), button=3)
    assert "Both would have given every percept" in words_in_panel(viewer)
