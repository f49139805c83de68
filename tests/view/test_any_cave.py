"""The window with several wumpuses, golds and arrows, and another entrance."""

from wumpus import Cave, Rules
from wumpus.reasoning.example_caves import letters_after
from wumpus.view.bars.caption import caption
from wumpus.view.bars.status import amounts
from wumpus.view.board import board
from wumpus.view.panels.rules import things

CAVE = "G..G./...../.A.WW/G...."


def looks(player, monkeypatch):
    """How each cell is drawn in the next frame."""
    drawn = {}

    def note(pen, grid, extent, look):
        drawn.update({(x, y): look((x, y)) for x in range(1, 6) for y in range(1, 5)})

    with monkeypatch.context() as patch:
        patch.setattr(board, "draw_tiles", note)
        player.point_at((1, 1))
    return drawn


def test_the_truth_shows_which_wumpus_is_dead_and_which_gold_is_gone(window, monkeypatch):
    player = window(cave=CAVE, arrows=3)
    assert amounts(player.game) == ("3 arrows", "0 of 3")
    player.press("s")
    assert "a wumpus is dead, with 1 still alive" in caption(player.state)[1]
    player.press("down", "left", "g", "t")
    assert amounts(player.game) == ("2 arrows", "1 of 3")
    drawn = looks(player, monkeypatch)
    holds = {cell: look.holds for cell, look in drawn.items() if look.holds}
    assert holds == {(4, 2): "w", (5, 2): "W", (1, 4): "G", (4, 4): "G"}
    assert [cell for cell, look in drawn.items() if look.entrance] == [(2, 2)]
    player.press("right", "up", "c")
    assert "climbed out with 1 of 3 golds" in caption(player.state)[1]


def test_a_second_gold_is_drawn_though_one_is_in_hand(window, monkeypatch):
    player = window(cave="...../...../...../AGG.W")
    player.press("f", "g", "f")
    drawn = looks(player, monkeypatch)
    assert (drawn[2, 1].holds, drawn[3, 1].holds) == ("", "G")


def test_a_wumpus_is_marked_dead_only_once_that_is_proved(window):
    player = window(cave=CAVE, arrows=3)

    def dead():
        return {cell for cell, known in player.state.session.known.cells.items() if known.dead}

    player.press("f", "s")
    assert dead() == set()  # the scream may have come from either cell in the line
    player.press("s")
    assert dead() == {(4, 2), (5, 2)}
    player.press("z")
    assert dead() == set()


def test_each_example_cave_has_its_own_dead(window):
    player = window(cave=CAVE, arrows=3)
    player.press("f", "s", "f", "w")
    why = player.state.question.answer()
    safe, deadly = (letters_after(why.shots, cave, (5, 2)) for cave in why.caves)
    assert "W" not in safe
    assert "W" in deadly


def test_odds_gives_the_hint_and_agents_that_refuse_are_explained(window):
    player = window(cave=CAVE)
    player.press("h")
    assert caption(player.state)[1].startswith("The odds agent would explore")
    player.click("Playing: you ▾")
    offered = {item.title for item in player.state.dialog.items}
    assert offered >= {"logic", "odds"}
    assert not offered & {"planner", "hybrid"}
    assert "The planner keeps to the classic counts" in player.state.dialog.text


def test_the_editor_adds_wumpuses_and_golds_and_moves_the_entrance(window):
    player = window(cave="..../..../..P./A.WG", pit_count=1)
    player.press("e")
    for tool, cell in ("w", (4, 4)), ("g", (1, 4)), ("p", (2, 4)), ("a", (2, 3)), ("a", (3, 2)):
        player.press(tool)
        player.click(cell)
    assert "cannot be on the entrance" in player.state.notice
    player.press("right", "e")
    wumpuses, golds = {(3, 1), (4, 4)}, {(4, 1), (1, 4)}
    cave = Cave(5, 4, {(3, 2), (2, 4)}, wumpuses=wumpuses, golds=golds, entrance=(2, 3))
    assert player.game.cave == cave
    assert player.game.rules == Rules(5, 4, wumpuses=2, golds=2, pit_count=2, entrance=(2, 3))


def test_a_new_cave_has_the_numbers_typed_and_the_next_keeps_them(window):
    player = window()
    player.press("n", "up", "3", "up", "2", "up", "x", "up", "2", "enter")
    assert "number of golds" in player.state.dialog.error
    player.press("down", "ctrl+u", "4", "enter")
    rules = Rules(wumpuses=2, golds=4, arrows=2, pit_count=3)
    assert player.game.rules == rules
    player.press("n", "enter")
    assert player.game.rules == rules
    player.press("n", "down")
    player.type("0.1")
    player.press("enter")
    assert player.game.rules == Rules(4, 4, 0.1, wumpuses=2, golds=4, arrows=2)


def test_the_rules_card_counts_and_leaves_out_what_the_cave_lacks():
    rows = things(Rules(wumpuses=2, golds=3, arrows=0, pit_count=1))
    assert [row[1] for row in rows] == ["3 golds, each", "1 pit", "2 wumpuses"]
