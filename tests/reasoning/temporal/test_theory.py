"""The shipped theory with time, held to the simulator on games of random actions."""

from random import Random

import pytest

from wumpus import Cave, Rules, run_episode
from wumpus.episode.false_axioms import false_axioms
from wumpus.episode.runner import Script
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.temporal.beliefs import TemporalBeliefs
from wumpus.reasoning.theory import shipped
from wumpus.world.actions import parse_actions
from wumpus.world.game import Game


@pytest.mark.parametrize("rules", [Rules(3, 3, 0.1), Rules(3, 2, 0.1, arrows=0), Rules(1, 3, 0.1)])
def test_it_is_true_of_every_step_and_settles_the_state(rules):
    for seed in range(8):
        actions = Script(parse_actions("".join(Random(seed).choices("fffflrsgw", k=14))))
        episode = run_episode(Cave.random(rules, seed), actions, rules)
        assert not false_axioms(shipped("temporal"), episode)
        timed, timeless = TemporalBeliefs(rules), Beliefs(rules)
        for action, game in [(None, Game.start(episode.cave, rules)), *episode.moves()]:
            if not game.outcome:
                timed.update(action, game.percept)
                timeless.update(action, game.percept)
                assert timed.state[1:] == (
                    game.cell,
                    game.heading,
                    game.has_arrow,
                    game.wumpus_alive,
                )
                assert timed.safe == timeless.safe
