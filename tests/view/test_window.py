import gc
import sys
from concurrent.futures import Future
from dataclasses import replace
from random import Random

import pygame
import pytest

from tests.window_driver import setup_of
from wumpus import Cave, Rules, load_cave, make_agent, run_episode
from wumpus.cli.setups import sources
from wumpus.episode.no_guess import no_guess_cave
from wumpus.episode.trace import load_trace
from wumpus.session import commands
from wumpus.session.background import Refused, at_once
from wumpus.session.game.playback import Phase
from wumpus.session.game.session import Session
from wumpus.session.game.setup import Setup
from wumpus.session.panel import Tab
from wumpus.view.bars.caption import caption
from wumpus.view.controls import key_name
from wumpus.view.panels.proof_graph import lanes
from wumpus.view.panels.review import parts


def test_the_keys_win_the_textbook_cave(window):
    player = window(cave="book")
    player.press("up", "s", "right", "up", "g", "down", "down", "left", "c")
    assert player.actions == "lfsrflfgllffrfc"
    assert (player.game.outcome, player.game.score) == ("gold", 975)
    assert player.state.panel.tab is Tab.REVIEW


def test_keys_pressed_faster_than_they_show_are_all_played(window):
    player = window(cave="book")
    for key in ("right", "left", "up", "shift+right"):
        player.send_key(key)
        player.wait(0.01)
    player.settle()
    assert player.actions == "fllfrfr"


@pytest.mark.parametrize(
    ("letter", "typed", "place", "mod", "name"),
    [
        ("ы", "ы", pygame.KSCAN_S, 0, "s"),
        ("ы", "", pygame.KSCAN_S, pygame.KMOD_LCTRL, "ctrl+s"),
        ("s", "s", pygame.KSCAN_S, pygame.KMOD_LGUI, "ctrl+s"),
        ("a", "A", pygame.KSCAN_Q, pygame.KMOD_CAPS, "a"),
        ("8", "[", pygame.KSCAN_8, pygame.KMOD_LCTRL | pygame.KMOD_RALT, "["),
    ],
    ids=["Russian", "Russian with Ctrl", "Cmd", "French with Caps Lock", "German AltGr"],
)
def test_the_keys_work_on_other_keyboards(window, letter, typed, place, mod, name):
    window()
    event = pygame.Event(pygame.KEYDOWN, key=ord(letter), scancode=place, unicode=typed, mod=mod)
    assert key_name(event) == name


def test_a_click_walks_but_only_to_a_cell_beside_the_visited_ones(window):
    player = window(cave="book")
    player.click((3, 3))
    assert player.actions == ""
    assert "not next to" in caption(player.state)[1]
    player.click((2, 1))
    player.click((1, 2))
    assert (player.game.cell, len(player.actions)) == ((1, 2), 6)


@pytest.mark.parametrize("cell", [(3, 1), (1, 3)], ids=["pit", "wumpus"])
def test_a_click_on_a_cell_proved_deadly_shows_its_proof(window, cell):
    player = window(cave="book")
    player.press("right", "left", "up")
    player.click(cell)
    assert (player.game.cell, player.state.selected) == ((1, 2), cell)
    assert player.state.question.answer().lines


def test_a_click_made_before_the_proof_is_on_show_does_not_walk_in_either(window):
    player = window(cave="book")
    for key in ("right", "left", "up"):
        player.send_key(key)
    player.click((3, 1))
    player.settle()
    assert (player.game.cell, player.game.outcome) == ((1, 2), None)
    assert "proved deadly" in caption(player.state)[1]


@pytest.mark.parametrize("pause", ["click", "w", "z .", "end"])
def test_the_reasoning_comes_back_whole_after_blind_play(window, pause):
    player = window(cave="book")
    player.press("b", "right")
    player.click((3, 1), button=3) if pause == "click" else player.press(*pause.split())
    player.press("b", "escape")
    assert (player.state.playback.number, player.state.playback.phase) == (1, Phase.OPEN)


def test_a_shot_at_a_wall_tells_nothing_and_is_still_shown(window):
    viewer = window(cave="book", actions="frs")
    viewer.press(".", ".", *["enter"] * 4)
    assert (viewer.game.has_arrow, viewer.state.playback.step.thought.told) == (False, ())


def test_the_caption_names_every_percept(window):
    player = window(cave="book")
    player.press("up", "right", "up")
    assert all(word in caption(player.state)[1] for word in ("stench", "breeze", "Glitter"))


def test_a_long_game_in_progress_outlasts_a_stray_move_at_its_start(window):
    player = window(cave="book")
    player.press(*"l" * 11, "home", "f", "p", "d")
    assert player.actions == "l" * 11


def test_a_move_after_an_undo_replaces_what_followed(window):
    player = window(cave="book")
    player.press("right", "right")
    assert player.game.outcome == "pit"
    player.press("z", "left")
    assert (player.actions, player.game.outcome) == ("fllf", None)


def test_handing_over_and_taking_over(window):
    player = window(cave="book")
    player.press("right", "a")
    assert player.game.outcome == "gold"
    player.press("home", ".", ".", "g")
    assert [step.player for step in player.state.session.steps[1:]] == [None, "logic", None]


def test_a_hint_is_the_planners_move_and_blind_play_has_none(window):
    player = window(cave="book")
    player.press("right", "h")
    assert caption(player.state)[1] == "The planner would explore (1,2)."
    player.press("b", "h")
    assert player.state.hinted_plan() is None


def test_one_key_walks_the_worked_example(window):
    lecturer, captions = window(cave="lecture", actions="frrfrf"), []
    for _ in range(18):
        lecturer.press("pagedown")
        captions.append(caption(lecturer.state)[1])
    assert "KB ⊨ P[3,1] ∨ P[2,2], but it cannot say which." in captions
    assert captions[-1] == "KB ⊨ OK[2,2],  OK[1,3],  P[3,1]"


def test_a_stray_key_does_not_drop_the_rest_of_a_lecture(window):
    lecturer = window(cave="lecture", actions="frrfrf")
    lecturer.press("right", "f")
    assert lecturer.actions == "frrfrf"
    lecturer.press("end", "g")
    assert lecturer.actions == "frrfrfg"
    lecturer = window(cave="lecture", actions="frrfrf")
    lecturer.press(".", "a", "g")
    assert lecturer.actions == "fg"


def test_a_trackpad_zooms_by_as_much_as_it_was_moved(window):
    player = window(size=(30, 30))
    unit = player.window.frame.grid.unit
    player.post(pygame.MOUSEMOTION, pos=tuple(player.pixel_of((2, 2))))
    player.post(pygame.MOUSEWHEEL, y=1, precise_y=0.3)
    player.settle()
    assert unit < player.window.frame.grid.unit < 1.1 * unit


def test_a_hint_asked_for_in_mid_stride_does_not_undo_the_move(window):
    player = window(cave="book")
    player.send_key("right")
    player.wait(0.01)
    player.press("h")
    assert player.game.cell == (2, 1)


def test_a_settled_cells_proof_unfolds_and_lights_the_cells_of_each_premise(window):
    viewer = window(cave="lecture", actions="frrfrf")
    viewer.press("end")
    viewer.drag(*[viewer.pixel_of((3, 1))] * 2)
    viewer.wait()
    assert viewer.area_of("next")
    lines, lit = viewer.state.question.answer().lines, {}
    for line in lines:
        lit[line.reason] = viewer.window.frame.page.lit
        viewer.press("enter")
    assert lit["no breeze at (1,2)"] == {(1, 2)}
    assert lit["the breeze rule for (2,1)"] == {(2, 1), (1, 1), (3, 1), (2, 2)}
    assert caption(viewer.state)[1] == "So P[3,1], by disjunctive syllogism."


def test_the_worked_examples_proof_fits_the_panel_with_its_verdict(window):
    viewer = window(cave="lecture", actions="frrfrf")
    viewer.resize(1440, 900)
    viewer.press("end", "q", *"P31", "enter")
    assert (viewer.state.question.lines_shown, viewer.window.frame.page.scroll) == (13, 0)


def test_no_arrow_of_a_proof_runs_down_through_a_node(window):
    viewer = window(cave="book", actions="frrfrfrflf")
    viewer.press("end")
    for cell in [(1, 3), (3, 1), (3, 2), (2, 3)]:
        viewer.click(cell)
        lines = viewer.state.question.answer().lines
        lane, order = lanes(lines), [line.number for line in lines]
        assert lines
        for position, line in enumerate(lines):
            for parent in line.parents:
                assert order.index(parent) < position
                assert lane[parent] not in map(lane.get, order[order.index(parent) + 1 : position])


def test_an_open_cell_gets_two_caves_that_fit_the_percepts(window):
    player = window(cave="lecture")
    player.press("right")
    player.click((2, 2), button=3)
    safe, deadly = player.state.question.answer().caves
    assert (safe.letters((2, 2)), deadly.letters((2, 2))) == ("", "P")
    assert all(cave.breezy((2, 1)) and not cave.breezy((1, 1)) for cave in (safe, deadly))


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [("B41", "entailed"), ("p22 | ~P31", "refuted"), ("W44", "unknown"), ("P31 &", "column 6")],
)
def test_the_question_box_takes_any_formula(window, typed, outcome):
    viewer = window(cave="lecture", actions="frrfrf")
    viewer.press("end", "q")
    viewer.type(typed)
    viewer.press("enter")
    why = viewer.state.question.answer()
    assert outcome in (why.cause if isinstance(why, Refused) else why.explanation.answer)


def test_a_mistyped_formula_is_corrected_in_the_box(window):
    player = window(cave="book")
    player.press("q")
    player.type("P12 |")
    player.press("enter")
    player.type("S11")
    player.press("enter")
    assert (player.actions, str(player.state.question.answer().explanation.query)) == (
        "",
        "P[1,2] ∨ S[1,1]",
    )


def test_the_box_holds_only_the_question_that_is_answered_below_it(window):
    player = window(cave="book")
    for formula in ("P12", "W21"):
        player.press("q", *formula, "enter")
        assert player.state.question.about == formula
    player.click((2, 1))
    assert player.state.panel.question_box.text == ""


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("6", "6"),
        ("backspace 6", "6"),
        ("end backspace 6", "4x6"),
        ("home backspace delete 6", "6x4"),
        ("left 1 ctrl+a 6", "6"),
    ],
)
def test_typing_replaces_what_a_field_suggests(window, keys, text):
    player = window()
    player.press("n", *keys.split())
    assert player.state.dialog.fields[0].text == text


def test_enter_is_not_held_up_by_a_proof_that_is_no_longer_on_show(window):
    viewer = window(cave="lecture", actions="frrfrf")
    viewer.press("end")
    viewer.click((3, 1))
    viewer.press("home", "enter")
    assert viewer.state.playback.number == 1


def test_dragging_the_timeline_seeks(window):
    viewer = window(cave="lecture", actions="frrfrf")
    track = viewer.area_of("timeline")
    viewer.drag(track.midleft, track.center)
    viewer.settle()
    assert viewer.state.playback.number == 3


@pytest.mark.parametrize("rules", ["classic", "uci"])
def test_stepping_back_then_forward_gives_the_same_picture(window, rules):
    viewer = window(cave="book", rules=rules, actions="frrfrfsrflfg")
    pictures = []
    for _ in range(12):
        viewer.press(".")
        pictures.append(viewer.pixels())
    assert len(set(pictures)) == 12
    for picture in reversed(pictures):
        assert viewer.pixels() == picture
        viewer.press(",")
    for picture in pictures:
        viewer.press(".")
        assert viewer.pixels() == picture


def frames(player, keys):
    for key in keys:
        player.send_key(key)
        for seconds in (0, 0.1, 0.2, 1000):
            player.wait(seconds)
            yield hash(player.pixels())


@pytest.mark.parametrize("rules", ["wsu", "uci"])
def test_nothing_on_screen_gives_a_hidden_size_away(window, rules):
    keys = ["right", "h", "up", "s", "w", "0", "-", "escape", "v", "b", "n", "d"]
    small = Cave(4, 4, {(3, 1)}, (2, 4), (4, 4))
    large = Cave(9, 12, {(3, 1), (7, 7)}, (2, 11), (8, 1))
    seen = [list(frames(window(Setup(c, Rules.named(rules), "")), keys)) for c in (small, large)]
    assert seen[0] == seen[1]


def test_the_board_shows_what_is_unseen_only_when_the_truth_is_revealed(window):
    book = load_cave("book")
    other = replace(book, pits={(3, 1), (4, 2)}, gold=(4, 4))
    first, second = (list(frames(window(Setup(c, Rules(), "")), "ft")) for c in (book, other))
    assert first[:4] == second[:4]
    assert first[-1] != second[-1]


def test_the_review_jumps_to_the_moment_before_a_mistake(window):
    player = window(cave="book")
    player.press("right", "right")
    player.click("Step 2")
    assert (player.game.cell, player.game.outcome) == ((2, 1), None)
    assert player.window.frame.page.lit == {(3, 1)}


def test_the_reviews_points_add_up_to_the_score(window):
    viewer = window(cave="book")
    viewer.press("a")
    appraisal = viewer.state.adviser.review().appraisal
    shown = [points for _, points in parts(appraisal, 978)]
    assert sum(shown) == viewer.game.score == 978
    assert shown == pytest.approx([appraisal.expected, -appraisal.cost, appraisal.luck], abs=1.5)


def test_large_example_caves_are_shown_where_they_differ(window):
    player = window(Setup(Cave(20, 20, wumpus=(9, 9)), Rules(20, 20), ""))
    player.state.ask("P[1,2] | P[15,15]")
    assert player.state.question.answer().cell_to_show == (15, 15)


def test_a_supposition_is_not_read_out_as_a_conclusion(window):
    player = window(cave="book")
    player.state.ask("P22 => B21")
    question, captions = player.state.question, []
    for _ in range(question.lines):
        captions.append(caption(player.state)[1])
        question.unfold(1)
    assert "Suppose that P[2,2]." in captions


def test_a_new_cave_is_dealt_as_typed_and_a_bad_size_is_named(window):
    player = window()
    player.press("n", "ctrl+u")
    player.type("2000")
    player.press("enter")
    assert "1,000" in player.state.dialog.error
    player.press("ctrl+u")
    player.type("6x3")
    player.press("tab", "tab", "tab")
    player.type("7")
    player.press("enter")
    assert player.state.cave == Cave.random(Rules(6, 3), 7)
    player.press("n", *["up"] * 5, "5", "shift+enter")
    assert player.state.cave == no_guess_cave(Rules(6, 3), 5)


def test_the_editor_saves_what_was_placed_and_asks_before_replacing(window, tmp_path):
    (tmp_path / "cave.txt").write_text("precious")
    editor = window(cave="book")
    editor.press("e", "c", "right")
    for key, cell in (("p", (5, 2)), ("p", (1, 1)), ("w", (2, 2)), ("g", (3, 4))):
        editor.press(key)
        editor.click(cell)
    editor.press("ctrl+s", "enter", "enter", "enter")
    assert (tmp_path / "cave.txt").read_text() == "precious"
    editor.click("Replace")
    assert load_cave("cave.txt") == Cave(5, 4, {(5, 2)}, (2, 2), (3, 4))
    editor.press("e", "up", "right")
    assert editor.game.outcome == "eaten"


@pytest.mark.parametrize("how", ["quit", "n", "drop"])
def test_an_unsaved_cave_is_not_lost_without_a_question(window, how):
    editor = window(cave="book")
    editor.press("e")
    editor.click((2, 2))
    editor.press("e")
    edited = editor.state.cave
    for answer in ("escape", "enter"):
        leave(editor, how)
        editor.press(answer)
        assert (editor.state.closed, editor.state.cave) == (False, edited)
    editor.press("enter")
    assert load_cave("cave.txt") == edited
    assert editor.state.closed == (how == "quit")
    assert (editor.state.cave == load_cave("arrow")) == (how == "drop")


def leave(player, how):
    if how == "quit":
        player.post(pygame.QUIT)
        player.settle()
    elif how == "drop":
        player.drop("arrow")
    elif how == "edit":
        if not player.state.editor:
            player.press("e", "c")
        player.press("e")
    else:
        player.press(how)


@pytest.mark.parametrize("how", ["quit", "n", "ctrl+o", "drop", "edit"])
@pytest.mark.parametrize("answer", [["d"], ["enter", "enter"]], ids=["discard", "save"])
def test_a_game_in_progress_is_not_lost_without_a_question(window, tmp_path, how, answer):
    player = window(cave="book")
    player.press("right")
    leave(player, how)
    assert player.state.dialog.title == "Save the game in progress?"
    player.press("escape")
    assert (player.state.closed, player.actions) == (False, "f")
    leave(player, how)
    player.press(*answer)
    if how in ("n", "ctrl+o"):
        player.type("5" if how == "n" else "arrow")
        player.press("enter")
    assert player.state.closed if how == "quit" else player.actions == ""
    saved = [load_trace(path).episode.actions for path in tmp_path.iterdir()]
    assert list(map("".join, saved)) == ["f"] * (answer != ["d"])


@pytest.mark.parametrize(
    ("keys", "asks"),
    [
        ("h", False),
        ("right right", True),
        ("right right ctrl+s enter", False),
        ("right right n enter", True),
        ("a n enter", False),
        ("right right home", True),
        ("right right z left", True),
        ("right a home", True),
        ("a home . . a", False),
        ("a home . . left", True),
        ("right ctrl+s enter", False),
        ("right ctrl+s enter left", True),
        ("e c z", False),
    ],
)
def test_it_asks_only_when_something_of_ones_own_is_at_stake(window, keys, asks):
    player = window(cave="book")
    player.press(*keys.split(), "ctrl+q")
    assert player.state.closed != asks


def test_finished_games_are_put_aside_with_no_question_and_take_turns_to_come_back(window):
    player = window(cave="book")
    player.press("right", "right", "n")
    assert player.state.dialog.title == "New cave"
    player.press("enter", "c")
    player.drop("arrow")
    for actions in ("c", "ff", "c"):
        player.press("p")
        assert (player.actions, player.state.playback.over, player.state.dialog) == (
            actions,
            True,
            None,
        )
    player.press("z", "l")
    assert player.actions == "l"


def test_a_finished_game_outlasts_going_back_to_let_the_agent_try(window):
    player = window(cave="book")
    player.press("right", "right", "home", "a", "end")
    assert player.actions != "ff"
    player.press("p")
    assert (player.actions, player.state.playback.over, player.state.files.put_aside) == (
        "ff",
        True,
        [],
    )
    player.press("z", "l")
    assert player.actions == "fl"
    player.press("z", "r", "p", "d")
    assert (player.actions, player.state.files.put_aside) == ("ff", [])


def test_a_move_calls_off_a_dropped_file_that_is_slow_to_open(window):
    player, opened = window(cave="book"), Future()
    player.state.run = lambda work: opened
    player.drop("arrow")
    player.press("right")
    opened.set_result(Session(setup_of(cave="arrow"), at_once))
    player.settle()
    assert (player.state.cave, player.actions) == (load_cave("book"), "f")


def test_quitting_offers_once_to_save_every_finished_game_and_replaces_none(window, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/game-2.json").write_text("precious")
    player = window(cave="book")
    player.press("right", "right", "n", "enter", "c", "ctrl+q")
    assert player.state.dialog.title == "Save the 2 games that you played?"
    player.press("enter", "enter")
    assert player.state.closed
    saved = ["".join(load_trace(f"games/game-{n}.json").episode.actions) for n in (1, 3)]
    assert (saved, (tmp_path / "games/game-2.json").read_text()) == (["ff", "c"], "precious")


def test_large_text_enlarges_dialogs_and_the_keys_still_fit(window):
    player = window()
    player.press("?")
    usual = player.area_of("Close")
    player.press("escape", "x", "?")
    assert player.area_of("Close").h > 1.2 * usual.h
    assert player.window.frame.pen.surface.get_rect().contains(
        player.area_of("Close").inflate(30, 20)
    )


def test_rules_from_the_command_line_hold_for_a_cave_opened_later(window):
    player = window(rules="wsu")
    player.state.sources = sources(rules="wsu")
    player.drop("book")
    assert (player.state.cave, player.game.rules.name) == (load_cave("book"), "wsu")


def test_rules_from_a_file_hold_for_a_cave_dealt_later(window, tmp_path):
    (tmp_path / "mine.toml").write_text("gold_reward = 50")
    player = window(rules="mine.toml")
    player.state.sources = sources(rules="mine.toml")
    player.press("n", "5", "enter")
    assert (player.state.cave.size, player.game.rules.gold_reward) == ((5, 5), 50)


def test_an_edited_cave_and_a_game_in_progress_are_both_asked_about(window):
    player = window(cave="book")
    player.press("right", "e", "c", "ctrl+q", "enter", "enter", "enter", "enter")
    assert player.state.closed
    assert load_cave("cave.txt") == Cave(4, 4)
    assert load_trace("game.json").episode.cave == load_cave("book")


def test_a_saved_game_and_a_course_file_open_when_dropped(window, tmp_path):
    player = window(cave="book")
    player.press("a", "ctrl+s", "enter")
    expected = run_episode(load_cave("book"), make_agent("logic", Rules()))
    assert load_trace("game.json") == (expected, "logic", None)
    (tmp_path / "course.txt").write_text("size 5\nwumpus 1 3\ngold 2 3\n")
    player.drop("course.txt")
    assert (player.state.cave.size, player.game.rules.name) == ((5, 5), "wsu")
    (tmp_path / "bad.txt").write_text(". X\n. .\n")
    player.drop("bad.txt")
    assert "line 1" in player.state.dialog.error
    player.drop("game.json")
    assert player.game.score == expected.score


def test_a_students_own_agent_is_watched_until_it_fails(window, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from wumpus import Action\n"
        "class Mine:\n"
        "    def __init__(self, rules): self.moves = [Action.FORWARD]\n"
        "    def act(self, percept): return self.moves.pop()\n"
    )
    viewer = window(agent="mine.py:Mine", cave="book")
    viewer.press("a", "end")
    assert (viewer.actions, viewer.game.outcome) == ("f", "error")
    assert "IndexError" in caption(viewer.state)[1]


def test_skipping_to_the_end_opens_the_review(window):
    viewer = window(cave="book")
    viewer.press("a", "home", "escape", "end")
    assert viewer.state.panel.tab is Tab.REVIEW


def test_a_stray_space_does_not_rewind_ones_own_game(window):
    player = window(cave="book")
    player.press("right")
    player.send_key("space")
    player.wait(0.01)
    player.press("left")
    assert player.actions == "fllf"


def test_why_in_mid_stride_selects_the_cell_ahead_of_where_the_step_ends(window):
    player = window(cave="book")
    player.send_key("right")
    player.wait(0.01)
    player.press("w")
    assert player.state.selected == (3, 1)


def test_a_large_cave_follows_the_explorer_zooms_and_pans(window):
    player = window(Setup(Cave(1000, 1000, gold=(9, 9)), Rules(1000, 1000, 0, 0), ""))
    player.press(*["right"] * 20)
    assert player.window.frame.grid.area.contains(player.window.frame.grid.square((21, 1)))
    start, end = player.pixel_of((21, 3)), player.pixel_of((18, 3))
    player.drag(start, end)
    player.settle()
    assert player.pixel_of((21, 3)).distance_to(end) < 1
    assert player.game.cell == (21, 1)
    player.press(*"-" * 20)
    assert player.window.frame.grid.visible((1000, 1000)) == (range(1, 1001), range(1, 1001))


def test_every_motion_is_animated(window):
    player = window(cave="book")
    for key in "lfsrfflf":
        player.send_key(key)
        pictures = set()
        for _ in range(4):
            player.wait(0.025)
            assert player.state.playback.phase is Phase.ACT
            pictures.add(
                hash(
                    player.window.frame.pen.surface.subsurface(
                        player.window.frame.pen.pixels(player.window.frame.grid.area)
                    )
                    .copy()
                    .get_buffer()
                    .raw
                )
            )
        assert len(pictures) == 4
        player.settle()
    assert player.game.outcome == "pit"


GROUPS = [*commands.PLAYING.values(), *commands.EDITING.values()]
KEYS = sorted(
    {key for group in GROUPS for command in group for key in command.all_keys} - {"ctrl+q"}
    | {"tab", "backspace", "d", "1", "2", "|", "~", "é"}
)


def at_random(player, random):
    width, height = player.window.frame.pen.surface.size
    point, other = ((random.randrange(width), random.randrange(height)) for _ in range(2))
    chance = random.random()
    if player.state.dialog and chance < 0.4:
        player.send_key("escape")
    elif chance < 0.65:
        player.send_key(random.choice(KEYS))
    elif chance < 0.88:
        spot = random.choice(player.window.frame.pen.spots).area.center
        player.drag(*[random.choice([point, spot])] * 2, random.choice([1, 1, 3]))
    elif chance < 0.93:
        player.drag(point, other)
    elif chance < 0.98:
        player.post(pygame.MOUSEWHEEL, precise_y=random.uniform(-9, 9))
    else:
        player.resize(random.randint(600, 1100), random.randint(500, 800))
    if random.random() < 0.6:
        player.wait(random.choice([0, 0.02, 0.3, 3]))


@pytest.mark.parametrize(
    "options",
    [{}, {"size": (2, 1)}, {"size": (1, 30)}, {"rules": "uci"}, {"size": (60, 60), "pits": 0.05}],
    ids=str,
)
def test_random_keys_clicks_and_resizes_never_crash_it(window, options):
    player, random = window(**options), Random(str(options))
    for _ in range(250):
        at_random(player, random)
        playback, session = player.state.playback, player.state.session
        assert session.known.number == playback.number <= session.last


def test_the_loop_leaves_the_settings_of_the_process_as_they_were(window):
    player, before = window(), (gc.get_threshold(), sys.getswitchinterval())
    player.post(pygame.QUIT)
    player.window.run()
    assert (gc.get_threshold(), sys.getswitchinterval()) == before
