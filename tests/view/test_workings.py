"""A question by resolution, DPLL and possible worlds, and the list of the base."""

from itertools import product

import pytest
from PIL import Image

from kb import FALSE, KnowledgeBase, Op, all_of, symbol
from tests.commands import wumpus
from tests.window_driver import setup_of, words_in_panel
from wumpus import Rules
from wumpus.files import ASSETS
from wumpus.session.game import listing, walkthrough
from wumpus.session.game.setup import Setup
from wumpus.view.bars.caption import caption
from wumpus.view.widgets import tooltip
from wumpus.world.cave import Cave

NEEDS_A_GUESS = "(P33 <=> P34) | (P34 <=> P44) | (P33 <=> P44)"


@pytest.fixture
def lecture(window):
    viewer = window(cave="lecture", actions="frrfrf")
    viewer.press("end")
    return viewer


def clicks(viewer, *targets):
    for target in targets:
        viewer.click(target)


def rewind(viewer):
    slider = viewer.area_of("steps")
    viewer.drag(slider.center, slider.midleft)
    viewer.settle()


def entails(premises, conclusion):
    return not KnowledgeBase().satisfiable([*premises, ~conclusion])


def test_a_row_of_the_ask_phase_leads_to_a_refutation_that_is_sound(lecture):
    clicks(lecture, "ASK", "OK[2,2] ?", "Resolution")
    steps = lecture.state.question.walkthrough
    assert steps.lines[-1].formula == FALSE
    told = [formula for formula, _ in steps.sentences]
    for line in steps.lines:
        parents = [steps.lines[number - 1].formula for number in line.parents]
        assert entails(parents or [*told, "~OK[2,2]"], line.formula)
        assert all(number < line.number for number in line.parents)
    assert caption(lecture.state)[1].endswith("so OK[2,2] must be true.")


def test_a_lecturer_steps_pauses_and_goes_back_with_the_mouse(lecture):
    clicks(lecture, (3, 1), "Resolution")
    question, step = lecture.state.question, lecture.state.playback.number
    rewind(lecture)
    assert caption(lecture.state)[1] == "Suppose ¬P[3,1], and look for the empty clause."
    clicks(lecture, "next", "next", "next", "next", "back")
    assert caption(lecture.state)[1] == "Resolving 1 and 2 on B[1,2] gives ¬P[2,2]."
    assert lecture.window.frame.page.lit == {(1, 2), (2, 2)}
    lecture.drag(*[lecture.area_of("play").center] * 2)
    lecture.wait(1.5)
    lecture.click("pause")
    assert (question.lines_shown, lecture.state.playback.number) == (5, step)


def test_dpll_takes_back_the_values_of_a_branch_that_failed(lecture):
    lecture.state.ask(NEEDS_A_GUESS)
    lecture.press("3")
    steps = lecture.state.question.walkthrough
    kinds = [step.kind for step in steps.steps]
    assert kinds == ["guess", "unit", "unit", "conflict"] * 2
    assert [len(moment.values) for moment in steps.moments[1:-1]] == [1, 2, 3, 3] * 2
    assert steps.moments[1].values["P[3,3]"] != steps.moments[5].values["P[3,3]"]
    assert steps.branch(6) == {5, 6}
    assert FALSE in steps.steps[2].clauses


def test_an_unknown_answer_is_worked_in_both_directions(window):
    player = window(cave="book")
    player.click((2, 1))
    player.click((2, 2), button=3)
    player.click("DPLL")
    first = player.state.question.moment.values
    player.click("Work the other half")
    assert (first["OK[2,2]"], player.state.question.moment.values["OK[2,2]"]) == (False, True)


@pytest.mark.parametrize(("cell", "odds"), [((1, 3), "31% deadly"), ((2, 2), "86% deadly")])
def test_five_worlds_add_up_to_the_percentage_on_the_cell(window, cell, odds):
    player = window(Setup(Cave(4, 4, pits={(2, 2)}, wumpus=(4, 4)), Rules(), ""))
    clicks(player, (2, 1), (1, 2))
    player.click(cell, button=3)
    player.click("Possible worlds")
    pictures = player.state.question.walkthrough.pictures
    frontier = (1, 3), (2, 2), (3, 1)
    fitting = [p for p in product((0, 1), repeat=3) if (p[0] or p[1]) and (p[1] or p[2])]
    weights = {pits: 0.2 ** sum(pits) * 0.8 ** (3 - sum(pits)) for pits in fitting}
    drawn = {tuple(one.world.letters(c) == "P" for c in frontier): one for one in pictures}
    assert drawn.keys() == weights.keys()
    for pits, picture in drawn.items():
        assert picture.amount == f"{weights[pits] / sum(weights.values()):.1%}"
        assert picture.word == ("deadly" if pits[frontier.index(cell)] else "safe")
    assert odds in caption(player.state)[1]


def test_under_a_users_axioms_the_worlds_are_their_models(window, tmp_path):
    (tmp_path / "mine.txt").write_bytes((ASSETS / "axioms/classic.txt").read_bytes() + b"\n# mine")
    viewer = window(setup_of("f", cave="book").with_axioms("mine.txt"))
    viewer.press("end")
    clicks(viewer, (2, 2), "Possible worlds")
    pictures = viewer.state.question.walkthrough.pictures
    assert [(one.word, one.amount) for one in pictures] == [
        ("deadly", "1 model"),
        ("deadly", "1 model"),
        ("safe", "1 model"),
    ]


@pytest.mark.parametrize("options", [{"size": (80, 80)}, {"size": (6, 6), "rules": "uci"}])
def test_every_method_works_in_a_large_cave_and_with_a_hidden_size(window, options):
    player = window(**options)
    player.click((2, 2), button=3)
    for method in ("Resolution", "DPLL", "Possible worlds"):
        player.click(method)
        assert player.state.question.walkthrough.finished
    chance = 1 - player.state.question.answer().chance
    assert player.state.question.walkthrough.total(99) == pytest.approx(chance)


def test_a_working_that_is_cut_says_so(lecture, monkeypatch):
    monkeypatch.setattr(walkthrough, "MOST_STEPS", 3)
    monkeypatch.setattr("kb.working.resolution.MAX_PAIRS", 3)
    clicks(lecture, (3, 1), "DPLL")
    assert "shows the first 3 of" in words_in_panel(lecture)
    lecture.click("Resolution")
    assert "The working stops here" in words_in_panel(lecture)


def test_the_base_is_listed_whole_a_page_at_a_time(window):
    player, numbers = window(size=(7, 7)), []
    player.click("Base")
    told = player.state.playback.settled.sentences
    for _ in range(0, told + 1, listing.PAGE_LENGTH):
        numbers += [line.number for line in player.state.browser.listing()[0].lines]
        player.click("›")
    assert told > listing.PAGE_LENGTH
    assert numbers == list(range(told + 1, 0, -1))  # Alive is supposed, and comes first


def test_a_click_on_a_cell_filters_the_base_and_does_not_walk(window):
    player = window(cave="book")
    player.click("Base")
    everything = [line.premise for line in player.state.browser.listing()[0].lines]
    player.click((2, 1))
    kept = [line.premise for line in player.state.browser.listing()[0].lines]
    assert list(map(str, kept)) == [str(one) for one in everything if "[2,1]" in str(one)]
    player.click("Show all")
    assert (player.actions, player.state.browser.listing()[0].matching) == ("", len(everything))


def test_a_sentence_unfolds_into_clauses_that_say_the_same(lecture):
    clicks(lecture, "Base", (4, 4))
    line = lecture.state.browser.listing()[0].lines[0]
    lecture.click(f"sentence {line.number}")
    assert "1. Eliminate ↔" in words_in_panel(lecture)
    clauses = lecture.state.adviser.conversion(line.premise).clauses
    assert all(clause.op is Op.OR for clause in clauses)
    assert entails(clauses, line.formula) and entails([line.formula], all_of(*clauses))
    lecture.click(f"sentence {line.number}")
    lecture.point_at(lecture.area_of(f"sentence {line.number}").move(-9, 0).midright)
    assert tooltip.lines(lecture.window.frame.pen, (4, 4))[0].startswith("(4,4) is safe just when")
    lecture.press("enter", "enter")
    assert lecture.state.browser.unfolded < line.number


def test_a_long_sentence_is_shortened():
    formula = all_of(*(symbol(f"P[{x},1]") for x in range(1, 99)))
    assert walkthrough.text_of(walkthrough.shortened(formula)).endswith("P[6,1] ∧ …")


def test_an_export_ends_on_the_chosen_working(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wumpus("run", "--cave", "book", "--trace", "game.json", "--quiet")
    pictures = set()
    for engine in ("resolution", "dpll", "truth-table"):
        options = f"--export x.png --width 400 --step 6 --ask P31 --engine {engine}"
        wumpus("replay", "game.json", *options.split())
        with Image.open("x.png") as picture:
            pictures.add(picture.tobytes())
    assert len(pictures) == 3


def test_half_a_screen_shows_eight_lines_of_a_proof(lecture):
    lecture.resize(720, 900)
    lecture.click((3, 1))
    lines = [spot for spot in lecture.window.frame.pen.spots if spot.name.startswith("line ")]
    assert len(lines) >= 8
