"""The Gymnasium environment."""

import pytest

from tests.submissions import GYM_EXAMPLE
from wumpus import Action, Cave, Rules, make_agent, run_episode

gymnasium = pytest.importorskip("gymnasium")
NAME = "wumpus.gym:WumpusWorld-v0"


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("rules", ["classic", "uci"])
def test_passes_check_env_in_every_render_mode(rules):
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make(NAME, rules=rules, render_mode="rgb_array").unwrapped)


def test_it_is_the_same_game():
    env, rules = gymnasium.make(NAME), Rules()
    for seed in range(30):
        episode = run_episode(Cave.random(rules, seed), make_agent("reflex", rules, seed))
        env.reset(seed=seed)
        steps = [env.step(list(Action).index(action)) for action in episode.actions]
        assert [tuple(step[0]) for step in steps] == [game.percept for _, game in episode.moves()]
        assert sum(step[1] for step in steps) == episode.score
        assert steps[-1][2:4] == (episode.outcome != "limit", episode.outcome == "limit")


def test_the_example_in_the_docs(capsys):
    exec(GYM_EXAMPLE, {})
    assert ">" in capsys.readouterr().out.splitlines()[3]


def test_any_cave_is_played_and_drawn():
    cave = Cave(4, 1, wumpuses={(3, 1), (4, 1)}, golds={(1, 1), (2, 1)}, entrance=(2, 1))
    env = gymnasium.make(NAME, rules=Rules(gold_reward=50), cave=cave, render_mode="ansi")
    env.reset()
    rewards = [env.step(list(Action).index(Action(letter)))[1] for letter in "sgc"]
    assert rewards == [-11, -1, 49]
    assert env.render().split() == ["G", ">", "w", "W"]


def test_each_gold_carried_out_is_rewarded():
    cave = Cave(4, 2, wumpuses={(4, 1), (4, 2)}, golds={(2, 1), (3, 1)}, entrance=(2, 1))
    env = gymnasium.make("wumpus.gym:WumpusWorld-v0", rules=Rules(arrows=2), cave=cave)
    env.reset()
    rewards = [env.step(list(Action).index(letter))[1] for letter in "gfgssllfc"]
    assert sum(rewards) == 2000 - 9 - 20


def test_a_cave_brings_its_own_counts_and_entrance_to_a_rules_file(tmp_path):
    file = tmp_path / "large.toml"
    file.write_text("width = 9\nheight = 9\nwumpuses = 20\nentrance = [7, 7]\naction_cost = 3")
    env = gymnasium.make(NAME, rules=file, cave=Cave(4, 4, wumpus=(3, 3), gold=(2, 2)))
    env.reset()
    assert env.step(1)[1] == -3
