"""The one prior on a hidden size, and that the odds and the planner both follow it."""

import pytest

from wumpus import Cave, Rules
from wumpus.planning.caves import COUNT, Caves
from wumpus.planning.position import Position
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.odds import risks
from wumpus.world.actions import parse_actions
from wumpus.world.game import Game
from wumpus.world.sizes import LONGER, possible_layouts

OPEN = 1000, 1000


@pytest.mark.parametrize("name", ["wsu", "uci"])
def test_the_prior_adds_up_to_one(name):
    layouts = possible_layouts(Rules.named(name), OPEN, (1, 1))
    assert sum(layout.weight for layout in layouts) == pytest.approx(1, abs=1e-4)


def test_a_side_goes_on_only_where_the_usual_sizes_end():
    layouts = possible_layouts(Rules.named("uci"), OPEN, (7, 1))
    wider = sum(weight for (width, _), _, weight in layouts if width > 7)
    assert wider / sum(layout.weight for layout in layouts) == pytest.approx(LONGER, abs=1e-4)


@pytest.mark.parametrize("reached", [(2, 1), (4, 4), (9, 2), (999, 30), (1000, 1000)])
def test_every_layout_fits_the_walls_and_the_cells_visited(reached):
    layouts = possible_layouts(Rules.named("uci"), (reached[0], 1000), reached)
    assert {width for (width, _), _, _ in layouts} == {reached[0]}
    assert min(height for (_, height), _, _ in layouts) == reached[1]
    assert all(layout.weight > 0 for layout in layouts)


def test_the_odds_and_the_planner_agree_on_a_pit_beyond_the_usual_wall():
    rules = Rules.named("wsu")
    game, beliefs = Game.start(Cave(4, 4, {(4, 2)}, (1, 4), (2, 4)), rules), Beliefs(rules)
    beliefs.update(None, game.percept)
    for action in parse_actions("fff"):
        game = game.after(action)
        beliefs.update(action, game.percept)
    imagined = Caves(Position.of(beliefs)).pit[5, 1].bit_count() / COUNT
    assert imagined == pytest.approx(risks(beliefs)[5, 1].pit, abs=0.015)
    assert 0.1 < imagined < 0.2
