"""The hybrid agent, held to the simulator, to the logical agent's beliefs and to A*."""

import pytest

from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.episode.false_axioms import false_axioms
from wumpus.episode.runner import Episode, Script, play
from wumpus.errors import InputError
from wumpus.evaluation.exact import expectation
from wumpus.exercises.axioms.simulator import for_each_heading
from wumpus.files import read_text
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.routes import route_until
from wumpus.reasoning.theory import SHIPPED, parse_axioms, shipped
from wumpus.world.actions import SHOOT, parse_actions
from wumpus.world.game import Game, Outcome
from wumpus.world.moves import in_line

EMPTY_WAY = Cave(4, 4, pits={(4, 1)}, wumpus=(4, 4), gold=(2, 3))


def checked_episode(cave, rules):
    """Play, and at every step compare what the agent deduced and planned with the truth."""
    agent, logic, start = make_agent("hybrid", rules), Beliefs(rules), Game.start(cave, rules)

    def moves():
        before, last_action, last_plan = start, None, None
        for action, game in play(start, agent):
            logic.update(last_action, before.percept)
            state = agent.beliefs.state
            assert state.pose == (before.cell, before.heading)
            assert (state.has_arrow, state.wumpus_alive) == (before.has_arrow, before.wumpus_alive)
            assert agent.beliefs.safe == logic.safe
            if agent.plan is not last_plan:
                check_route(agent.plan, logic)
            before, last_action, last_plan = game, action, agent.plan
            yield action, game

    episode = Episode.of(start, moves())
    assert episode.outcome in (Outcome.GOLD, Outcome.LEFT)
    return episode


def check_route(plan, logic):
    exploring = plan.aim.startswith("explore")

    def arrived(pose):
        if plan.actions[-1] == SHOOT:
            return in_line(pose, plan.target)
        return pose[0] in logic.unexplored if exploring else pose[0] == plan.target

    shortest = len(route_until(arrived, logic.pose, logic.safe)[0])
    assert len(plan.actions) == shortest + (not exploring)
    assert [horizon.length for horizon in plan.horizons] == list(range(shortest + 1))
    assert [horizon.model is None for horizon in plan.horizons] == [True] * shortest + [False]


def edited(old, new):
    text = read_text(SHIPPED / "temporal.txt")
    assert old in text
    return parse_axioms(text.replace(old, new), "mine.txt")


def without(origin):
    lines = read_text(SHIPPED / "temporal.txt").splitlines()
    return edited(next(line for line in lines if line.endswith(origin)), "")


def line_of(origin):
    return next(axiom.line for axiom in shipped("temporal").axioms if axiom.origin == origin)


def episode_by(theory, cave=EMPTY_WAY, **settings):
    rules = Rules(**settings).for_cave(cave)
    return run_episode(cave, make_agent("hybrid", rules, axioms=theory), rules)


@pytest.mark.parametrize(
    ("rules", "episodes"), [(Rules(), 10), (Rules(arrows=0), 3), (Rules(5, 3, 0.05), 2)]
)
def test_its_pose_safe_cells_and_routes_are_right(rules, episodes):
    for seed in range(episodes):
        checked_episode(Cave.random(rules, seed), rules)


def test_on_every_small_cave_it_wins_the_gold_as_often_as_logic():
    rules = Rules(2, 2)
    hybrid = expectation(lambda cave: checked_episode(cave, rules), rules)
    logic = expectation(lambda cave: run_episode(cave, make_agent("logic", rules), rules), rules)
    assert hybrid.gold_rate == pytest.approx(logic.gold_rate)
    assert hybrid.score == pytest.approx(logic.score, abs=0.5)


@pytest.mark.parametrize("limit", [1, 2, 7, 12, 17])
def test_it_is_home_before_the_action_limit(limit):
    rules = Rules(max_actions=limit, max_actions_per_cell=0)
    checked_episode(Cave(4, 4, wumpus=(4, 4), gold=(4, 2)), rules)


def test_it_takes_over_a_game_with_a_bump_a_wait_and_a_second_shot():
    rules, history = Rules(), []
    game = Game.start(EMPTY_WAY, rules)
    for action in parse_actions("rfswsllf"):
        history.append((game.percept, action))
        game = game.after(action)
    agent = make_agent("hybrid", rules)
    agent.catch_up(history)
    assert Episode.of(game, play(game, agent)).outcome == Outcome.GOLD


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Rules.named("uci"), "needs the size told"),
        (Rules(wumpuses=0), "needs one wumpus"),
        (Rules(wumpuses=2), "2 wumpuses"),
        (Rules(arrows=2), "2 arrows"),
        (Rules(entrance=(2, 2)), "the entrance at"),
        (Rules(9, 8), "stops at 64 cells"),
    ],
)
def test_it_refuses_rules_that_its_axioms_do_not_describe(rules, cause):
    with pytest.raises(InputError, match=f"the hybrid agent.*{cause}"):
        make_agent("hybrid", rules)


def test_a_theory_for_the_other_agent_says_so():
    with pytest.raises(InputError, match="--agent hybrid"):
        make_agent("logic", Rules(), axioms="temporal")
    with pytest.raises(InputError, match="--agent logic"):
        make_agent("hybrid", Rules(), axioms="classic")


@pytest.mark.parametrize("origin", [axiom.origin for axiom in shipped("temporal").axioms])
def test_with_any_line_left_out_it_survives_and_names_the_cause_of_a_failure(origin):
    episode = episode_by(theory := without(origin))
    assert episode.outcome in (Outcome.GOLD, Outcome.LEFT) or "does not prove" in episode.error
    assert not false_axioms(theory, episode)


def test_without_a_frame_axiom_it_does_not_trust_a_plan_that_teleports():
    theory = edited("L[x,y,t+1] <=> Forward", "L[x,y,t+1] <== Forward")
    assert "does not prove that the moves lead there" in episode_by(theory).error


def test_it_plays_by_a_right_theory_that_says_nothing_of_walls():
    lines = read_text(SHIPPED / "temporal.txt").splitlines()
    kept = [line for line in lines if not line.endswith(("bump rule", "location rule"))]
    effects = for_each_heading(
        "L[x,y,t] & Facing{ahead}[t] & Forward[t] & In[{next}] => L[{next},t+1]\n"
    )
    frame = ["L[x,y,t] & (~Forward[t] | Bump[t+1]) => L[x,y,t+1]", "exactly_one(L[*,*,t])"]
    theory = parse_axioms("\n".join([*kept, *frame, effects]), "mine.txt")
    assert episode_by(theory).actions == episode_by(shipped("temporal")).actions


def test_without_the_safety_rule_it_gives_up():
    assert episode_by(without("the safety rule")).actions == ("c",)


def test_a_contradiction_ends_the_episode_and_names_the_false_line():
    theory = edited("(Breeze[t] <=> B[x,y])", "(Breeze[t] <=> B[x,y]) & ~Breeze[t]")
    episode, line = (
        episode_by(theory, Cave(4, 4, {(3, 1)}, (4, 4), (2, 3))),
        line_of("feeling a breeze"),
    )
    assert episode.outcome == Outcome.ERROR
    assert f"{line}" in episode.error.partition(" of mine.txt cannot be true")[0]
    (false,) = false_axioms(theory, episode)
    assert str(false).startswith(f"Line {line} was false")
    assert "at time 1" in str(false)


def test_a_line_that_forbids_every_route_is_named_though_the_game_stops_before_it_fails():
    theory = edited("L[x-1,y,t] & FacingEast[t] |", "")
    episode = episode_by(theory, Cave(3, 1, wumpus=(3, 1), gold=(2, 1)))
    assert "allows no route" in episode.error
    (false,) = false_axioms(theory, episode)
    assert (false.instance.axiom.line, false.going_on) == (line_of("the location rule"), ("f",))


def test_a_line_is_held_to_the_action_at_its_own_time():
    theory = parse_axioms("Shoot[t] => HaveArrow[t]", "mine.txt")
    assert not false_axioms(theory, run_episode(EMPTY_WAY, Script(parse_actions("sf"))))
    assert false_axioms(theory, run_episode(EMPTY_WAY, Script(parse_actions("ss"))))


def test_a_theory_that_loses_track_of_the_explorer_ends_and_is_found_out():
    theory = edited("L[x-1,y,t] & FacingEast[t]", "L[x,y-1,t] & FacingEast[t]")
    episode = episode_by(theory, max_actions=60, max_actions_per_cell=0)
    lines = [false.instance.axiom.line for false in false_axioms(theory, episode)]
    assert lines == [line_of("the location rule")]
