"""The window with a user's own theory."""

from pathlib import Path

import pytest

from kb import Answer
from tests.window_driver import setup_of
from wumpus import Rules, load_cave, make_agent, run_episode
from wumpus.session.game.steps import episode_of
from wumpus.view.bars.caption import caption

STENCH_AND_SAFETY = """
S[x,y] <=> W[x,y] | W[x-1,y] | W[x+1,y] | W[x,y-1] | W[x,y+1]
OK[x,y] <=> ~P[x,y] & ~(W[x,y] & Alive)
"""
THEORIES = {
    "weak": "B[x,y] => P[x-1,y] | P[x+1,y] | P[x,y-1] | P[x,y+1]" + STENCH_AND_SAFETY,
    "false": "~P[x,y]  # no pits" + STENCH_AND_SAFETY,
    "contradicted": "~B[x,y]\n~P[x,y]" + STENCH_AND_SAFETY,
    "contradictory": "P[2,2]\n~P[2,2]",
    "counted": "exactly(WUMPUSES, W[*,*])" + STENCH_AND_SAFETY,
}


@pytest.fixture
def believer(window):
    def open_window(theory):
        Path("mine.txt").write_text(THEORIES[theory])
        return window(setup_of(cave="book").with_axioms("mine.txt"))

    return open_window


@pytest.mark.parametrize(
    ("theory", "outcome"),
    [("weak", "left"), ("false", "pit"), ("contradicted", "error"), ("contradictory", "error")],
)
def test_the_agent_plays_as_it_does_in_the_terminal(believer, theory, outcome):
    viewer = believer(theory)
    viewer.press("a", "end")
    expected = run_episode(load_cave("book"), make_agent("logic", Rules(), axioms="mine.txt"))
    assert episode_of(viewer.state.session.steps) == expected
    assert viewer.game.outcome == outcome


def test_the_board_proofs_and_hints_follow_the_theory(believer):
    player = believer("weak")
    player.press("h")
    assert caption(player.state)[1].startswith("Logic would")
    player.click((2, 1), button=3)
    why = player.state.question.answer()
    assert (why.explanation.answer, why.chance) == (Answer.UNKNOWN, None)
    assert player.state.session.known.cells[2, 1].ok is Answer.UNKNOWN


def test_a_contradiction_ends_a_persons_game_and_names_the_line(believer):
    player = believer("contradicted")
    player.press("right")
    assert player.game.outcome == "error"
    assert "line 1 of mine.txt" in caption(player.state)[1]
    player.press("z", "up")
    assert (player.game.cell, player.game.outcome) == ((1, 2), None)


def test_only_the_end_names_the_line_that_was_false(believer):
    player = believer("false")
    player.press("right")
    assert player.state.adviser.review().false_axioms == []
    player.press("right")
    (false,) = player.state.adviser.review().false_axioms
    assert (false.instance.axiom.line, str(false.instance)) == (1, "¬P[3,1]")


def test_a_file_is_picked_by_mouse_and_holds_for_the_caves_that_it_can(window):
    player = window(cave="book")
    Path("mine.txt").write_text(THEORIES["weak"])
    Path("typo.txt").write_text("Breez[x,y]")
    for target in ("Game ▾", "Choose the axioms…", "typo.txt"):
        player.click(target)
    assert "line 1" in player.state.dialog.error
    for target in ("mine.txt", "New cave", "uci", "Deal"):
        player.click(target)
    assert "needs the size told" in player.state.dialog.error
    for target in ("classic", "Deal"):
        player.click(target)
    assert player.state.cave != load_cave("book")
    assert player.state.session.theory.name.endswith("mine.txt")


def test_a_saved_game_opens_with_its_axioms(believer, window):
    believer("false").press("right", "ctrl+s", "enter")
    Path("mine.txt").unlink()
    viewer = window(cave="lecture")
    viewer.drop("game.json")
    assert viewer.state.session.theory.text == THEORIES["false"]


def test_a_named_count_follows_the_rules_of_each_new_cave(believer):
    player = believer("counted")
    player.press("n", "tab", "tab", "tab", "tab", "2", "enter")
    assert player.game.rules.wumpuses == 2
    assert str(player.state.session.theory.axioms[0].formula) == "exactly(2, W[*,*])"
