"""All that the window does, done with the mouse alone."""

import pygame
import pytest

from wumpus import Rules, load_cave, make_agent, run_episode
from wumpus.episode.trace import load_trace
from wumpus.session.game.playback import Phase
from wumpus.session.panel import Tab
from wumpus.view.bars.caption import caption
from wumpus.view.widgets import theme, tooltip


def clicks(player, *targets):
    for target in targets:
        player.click(target)


def names(player):
    return [spot.name for spot in player.window.frame.pen.spots]


@pytest.mark.parametrize("size", [(800, 500), (600, 760)], ids=["wide", "tall"])
def test_a_game_is_won_with_an_aimed_shot(window, size):
    player = window(cave="book")
    player.resize(*size)
    clicks(player, "Rules", "Play", (2, 1), (1, 2), (2, 2), (1, 2), "Shoot", "shoot north")
    assert player.game.percept.scream
    clicks(player, (2, 3), "Grab", (1, 1), "Climb")
    assert player.game.outcome == "gold"


def test_a_click_beside_the_arrows_puts_the_bow_down(window):
    player = window(cave="book")
    clicks(player, "Shoot", (3, 3))
    assert (player.actions, player.state.aiming) == ("", False)


def test_an_agent_is_picked_from_a_list_and_named_in_the_header(window):
    viewer = window(cave="book")
    clicks(viewer, "Rules", "Watch", "planner")
    expected = run_episode(load_cave("book"), make_agent("planner", Rules()))
    assert viewer.actions == "".join(expected.actions)
    assert "Playing: planner ▾" in names(viewer)


def test_the_play_button_starts_the_agent_when_there_is_nothing_to_replay(window):
    viewer = window(cave="book")
    clicks(viewer, "▶  Let the agent play")
    assert (viewer.game.outcome, viewer.state.session.steps[1].player) == ("gold", "logic")


def test_rules_a_sample_and_a_saved_game_are_picked_from_lists(window, tmp_path):
    player = window()
    clicks(player, "New cave", "6x6", "0.1", "uci", "Deal")
    rules = player.game.rules
    assert (player.state.cave.size, rules.pit_probability, rules.name) == ((6, 6), 0.1, "uci")
    clicks(player, "Game ▾", "Open a sample or a file…", "book", (2, 1))
    clicks(player, "Game ▾", "Save…", "Save")
    (tmp_path / "saved").mkdir()
    (tmp_path / "game.json").rename(tmp_path / "saved/game.json")
    clicks(player, "New cave", "Deal", "Game ▾", "Open a sample or a file…", "saved", "game.json")
    assert (player.state.cave, player.actions) == (load_cave("book"), "f")


def test_a_failed_agent_is_not_praised(window, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n    def __init__(self, rules): pass\n    def act(self, percept): 1 / 0\n"
    )
    viewer, rows = window(cave="book"), []
    clicks(viewer, "Playing: you ▾")
    viewer.post(pygame.MOUSEWHEEL, precise_y=-9)
    viewer.wait()
    clicks(viewer, "Your own agent…", "mine.py")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(viewer.window.frame.page), "row", lambda _, *row, **__: rows.append(row))
        viewer.settle()
    titles = [row[1] for row in rows]
    assert "It ended in an error" in titles and "None" not in titles
    assert rows[0][3] == "After 0 actions"


def test_a_click_on_a_phase_goes_to_it(window):
    viewer = window(cave="lecture", actions="frrfrf")
    viewer.press(".")
    playback, seen = viewer.state.playback, []
    for name in ("TELL", "PERCEIVE", "ACT", "PLAN", "ASK"):
        viewer.click(name)
        seen.append((playback.number, playback.phase))
    phases = Phase.TELL, Phase.PERCEIVE, Phase.ACT, Phase.PLAN, Phase.ASK
    assert seen == list(zip((1, 1, 2, 2, 1), phases, strict=True))


def test_pointing_at_a_sentence_and_its_symbol_says_them_in_words(window):
    viewer = window(cave="lecture", actions="frrfrf")
    viewer.resize(1440, 900)
    viewer.press("end", "q", *"P31", "enter")
    lines = viewer.state.question.answer().lines
    number = 1 + [line.reason for line in lines].index("the breeze rule for (2,1)")
    row = viewer.area_of(f"line {number}")
    viewer.point_at((row.x + 25, row.y + 18))
    assert tooltip.lines(viewer.window.frame.pen, (4, 4)) == [
        "There is a breeze at (2,1) just when a pit is beside it.",
        "B[2,1] means “there is a breeze at (2,1)”",
    ]


def test_a_cells_odds_are_put_the_same_way_everywhere(window):
    player = window(cave="book")
    player.click((2, 1))
    assert caption(player.state, (2, 2))[1].startswith("56% deadly")
    player.click((2, 2), button=3)
    assert player.state.question.answer().odds_in_words == "56% deadly"


def test_the_verdict_stays_in_view_above_a_long_proof(window):
    viewer = window(cave="book", actions="frrfrf")
    viewer.press("end", "q", *"OK22 & W13", "enter")
    pen = viewer.window.frame.pen
    top = viewer.area_of("Ask").move(0, 40 * pen.scale)

    def verdict():
        return pygame.image.tobytes(viewer.window.frame.pen.surface.subsurface(top), "RGB")

    at_the_end = verdict()
    assert viewer.window.frame.page.scroll > 100
    viewer.state.panel.scroll = 0
    viewer.wait()
    assert verdict() == at_the_end


def test_the_light_theme_is_light_and_its_text_has_contrast(window):
    player = window(cave="book")
    clicks(player, "View ▾", "Light theme")
    assert min(pygame.transform.average_color(player.window.frame.pen.surface)[:3]) > 200

    def luminance(rgb):
        red, green, blue = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in rgb)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    for ink in (theme.TEXT, theme.DIM, theme.FAINT, theme.GOLD, *theme.SYMBOLS.values()):
        assert luminance(theme.CARD.light) / luminance(ink.light) > 4
        assert luminance(ink.dark) / luminance(theme.CARD.dark) > 4


def test_only_the_moves_that_would_do_something_have_a_button(window):
    player = window(cave="book")

    def moves():
        return {"Grab", "Shoot", "Climb", "Undo", "timeline"} & set(names(player))

    assert moves() == {"Shoot", "Climb"}
    clicks(player, (1, 2), "Shoot", "shoot north")
    assert moves() == {"Undo", "timeline"}
    clicks(player, (2, 2), (2, 3))
    assert moves() == {"Undo", "Grab", "timeline"}


def test_the_scroll_bar_can_be_dragged(window):
    viewer = window(cave="book")
    viewer.click("Base")
    assert "sentence 1" not in names(viewer)
    bar = viewer.area_of("scroll bar")
    viewer.drag(bar.midtop, bar.midbottom)
    viewer.wait()
    assert "sentence 1" in names(viewer)


def test_a_second_game_is_saved_beside_the_first_with_no_typing(window):
    player = window(cave="book")
    for cell in (2, 1), (1, 1):
        clicks(player, cell, "Game ▾", "Save…", "Save")
    saved = [load_trace(name).episode.actions for name in ("game.json", "game-1.json")]
    assert list(map(len, saved)) == [1, 4]


def test_a_hints_route_does_not_stay_under_a_proof(window):
    player = window(cave="book")
    player.click("Hint")
    assert player.state.hinted_plan()
    player.click((2, 1), button=3)
    assert not player.state.hinted_plan()


def test_deciding_not_to_shoot_keeps_the_full_screen(window):
    player = window(cave="book")
    clicks(player, "View ▾", "Full screen", "Shoot", "Do not shoot", "Shoot")
    player.press("escape")
    assert (player.state.aiming, player.state.options.full_screen) == (False, True)
    player.press("escape")
    assert not player.state.options.full_screen


def test_a_blind_game_ends_with_only_the_tabs_that_show_something(window):
    player = window(cave="book")
    clicks(player, "View ▾", "Blind: no help", (2, 1), (3, 1))
    assert [name for name in names(player) if name in list(Tab)] == ["Rules", "Review"]


def test_the_words_for_a_sentence_do_not_cover_its_steps_to_cnf(window):
    viewer = window(cave="book")
    viewer.click("Base")
    viewer.point_at(viewer.area_of("sentence 50").center)
    assert tooltip.lines(viewer.window.frame.pen, (4, 4))
    viewer.click("sentence 50")
    assert not tooltip.lines(viewer.window.frame.pen, (4, 4))


def test_a_persons_first_step_fits_the_panel(window):
    player = window(cave="book")
    player.resize(1169, 668)
    clicks(player, "Rules", "Play")
    assert player.window.frame.page.overflow == 0
