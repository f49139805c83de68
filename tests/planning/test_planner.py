"""The planner as a player: its scores, its reasons, its limits, and taking over a game."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tests.caves_by_brute_force import PossibleCaves
from wumpus import Action, Cave, Outcome, Percept, Rules, load_cave, make_agent, run_episode
from wumpus.episode.runner import play
from wumpus.evaluation.exact import expectation
from wumpus.planning import choices, solver
from wumpus.planning.choices import routine_step
from wumpus.planning.position import Position
from wumpus.world.actions import parse_actions
from wumpus.world.game import Game


def episode(cave, rules, agent="planner"):
    return run_episode(cave, make_agent(agent, rules), rules)


def take_over(cave, rules, letters):
    """The planner and the game, after someone else has played these actions."""
    agent, game, history = make_agent("planner", rules), Game.start(cave, rules), []
    for action in parse_actions(letters):
        history.append((game.percept, action))
        game = game.after(action)
    agent.catch_up(history)
    return agent, game


def finish(agent, game):
    return [game for _, game in play(game, agent)][-1]


def plans(cave, rules):
    """Each decision of a game, with the agent as it has just made it."""
    agent, latest = make_agent("planner", rules), None
    for _ in play(Game.start(cave, rules), agent):
        if agent.plan is not latest:
            yield agent, (latest := agent.plan)


@pytest.mark.parametrize(
    ("width", "height", "optimum"), [(2, 2, 515.00), (3, 2, 498.83), (3, 3, 434.56)]
)
def test_its_exact_expectation_is_the_optimum(width, height, optimum):
    rules = Rules(width, height)
    score = expectation(lambda cave: episode(cave, rules), rules).score
    # The optimum keeps to its first way home; the planner may find a shorter one as it walks.
    assert optimum - 0.005 < score < optimum + 0.015


def test_it_shoots_for_what_a_miss_reveals():
    agent = make_agent("planner", Rules())
    assert agent.act(Percept(stench=True)) == Action.SHOOT
    assert agent.act(Percept(stench=True)) == Action.FORWARD


def test_it_gives_its_reasons():
    agent = make_agent("planner", Rules())
    assert agent.act(Percept(breeze=True)) == Action.CLIMB
    home, *gambles = agent.plan.options
    assert str(home) == "go home: worth −1"
    assert {option.what for option in gambles} == {"enter (2,1)", "enter (1,2)"}
    assert all(o.risk == pytest.approx(5 / 9) and o.value < -300 for o in gambles)


def test_its_risks_equal_brute_force_and_it_explores_only_safe_cells():
    rules, checked = Rules(4, 3, 0.15), 0
    for seed in range(60):
        game, agent = Game.start(Cave.random(rules, seed), rules), make_agent("planner", rules)
        possible, latest = PossibleCaves(4, 3), None
        possible.see(game)
        for action, after in play(game, agent):
            steps = [o for o in agent.plan.options if o.risk is not None and agent.plan != latest]
            for option in steps:
                verb, place = option.what.split()
                cell = int(place[1]), int(place[3])
                weights = (0.15 / 0.85) ** sum(possible.layouts >> n & 1 for n in range(12))
                pit = weights[possible.layouts & possible.bit[cell] != 0].sum() / weights.sum()
                wumpus = possible.alive * (cell in possible.lairs) / len(possible.lairs)
                assert option.risk == pytest.approx(1 - (1 - pit) * (1 - wumpus))
                assert (verb == "explore") == (cell in agent.beliefs.safe) == (not option.risk)
                checked += verb == "enter"
            latest = agent.plan
            if not after.outcome:
                possible.see(after, shot=action == Action.SHOOT)
    assert checked > 50


@pytest.mark.parametrize(
    "rules", [Rules(5, 2), Rules(6, 6, 0.1), Rules.named("uci")], ids=["small", "large", "hidden"]
)
def test_shared_work_never_changes_a_decision(rules):
    def cold(cave):
        choices._weigh_cached.cache_clear()
        solver._shared.cache_clear()
        return episode(cave, rules).actions

    caves = [Cave.random(rules, seed) for seed in range(8)]
    alone = [cold(cave) for cave in caves]
    for seed in range(100, 130):
        episode(Cave.random(rules, seed), rules)
    choices._weigh_cached.cache_clear()
    assert [episode(cave, rules).actions for cave in reversed(caves)] == alone[::-1]


@pytest.mark.parametrize("rules", [Rules(9, 7, 0.08), Rules.named("uci"), Rules.named("wsu")])
def test_a_step_taken_without_search_is_the_one_that_search_puts_first(rules):
    routine = 0
    for seed in range(8):
        for agent, plan in plans(Cave.random(rules, seed), rules):
            values = [option.value for option in plan.options]
            assert values == sorted(values, reverse=True)
            position = Position.of(agent.beliefs)
            if not (agent.beliefs.gold or agent.beliefs.has_gold) and routine_step(position):
                assert plan.options[0].what == str(plan)
                routine += 1
    assert routine > 10


def test_options_read_later_are_those_of_their_moment():
    rules = Rules(8, 8, 0.05)
    cave = Cave(8, 8, {(5, 1)}, (6, 6), (8, 8))
    at_once = [list(plan.options) for _, plan in islice(plans(cave, rules), 12)]
    choices._weigh_cached.cache_clear()
    kept = [plan for _, plan in islice(plans(cave, rules), 12)]
    assert [list(plan.options) for plan in kept] == at_once


def test_a_gamble_read_later_has_the_risk_of_its_moment():
    rules, gambles = Rules(), 0
    for cave in (Cave.random(rules, seed) for seed in range(20)):
        at_once = [list(plan.options) for _, plan in plans(cave, rules)]
        kept = [plan for _, plan in plans(cave, rules)]
        assert [list(plan.options) for plan in kept] == at_once
        gambles += any(option.risk for options in at_once[:-1] for option in options)
    assert gambles


@pytest.mark.parametrize("side", [60, 1000])
def test_it_leaves_a_cave_too_large_to_be_worth_searching(side):
    agent = make_agent("planner", Rules(side, side, 0.01))
    assert agent.act(Percept()) == Action.CLIMB
    assert [option.what for option in agent.plan.options] == ["go home", "explore (2,1)"]


def test_it_searches_a_large_cave_that_is_worth_it():
    rules = Rules(24, 24, 0.0, wumpuses=0)
    assert episode(Cave(24, 24, gold=(12, 12)), rules).outcome == Outcome.GOLD


@pytest.mark.parametrize(
    "rules", [Rules(4, 3), Rules(7, 5, 0.1), Rules.named("uci")], ids=["small", "large", "hidden"]
)
def test_it_takes_over_from_any_history(rules):
    random, finished = Random(1), 0
    for seed in range(40):
        letters = "".join(random.choices("fffflrrgs", k=random.randrange(4, 25)))
        cave = Cave.random(rules, seed)
        game = Game.start(cave, rules)
        for action in parse_actions(letters):
            game = game if game.outcome else game.after(action)
        if not game.outcome:
            assert finish(*take_over(cave, rules, letters)).outcome != Outcome.LIMIT
            finished += 1
    assert finished > 10


def test_it_goes_back_for_gold_that_was_passed():
    agent, game = take_over(load_cave("book"), Rules(), "lfrflfrrf")
    agent.act(game.percept)
    fetch, leave = agent.plan.options
    assert (fetch.what, fetch.value, leave.value) == ("grab the gold at (2,3)", 989, -4)


@pytest.mark.parametrize("limit", [6, 11, 17, 30])
@pytest.mark.parametrize("size", [(4, 4), (9, 9), (None, None)])
def test_it_is_out_before_the_action_limit(limit, size):
    rules = Rules(*size, 0.05, max_actions=limit, max_actions_per_cell=0)
    outcomes = {episode(Cave.random(rules, seed), rules).outcome for seed in range(12)}
    assert Outcome.LEFT in outcomes
    assert Outcome.LIMIT not in outcomes


def test_it_is_out_before_the_score_falls_through_the_floor():
    rules = replace(Rules.named("uci"), min_score=-25)
    outcomes = {episode(Cave.random(rules, seed), rules).outcome for seed in range(40)}
    assert Outcome.GOLD in outcomes
    assert Outcome.LIMIT not in outcomes


@pytest.mark.parametrize("name", ["wsu", "uci"])
@pytest.mark.parametrize("size", [(2, 1), (1, 6), (3, 3), (5, 5), (9, 3), (10, 10)])
def test_it_finds_the_gold_in_a_cave_of_no_usual_size(name, size):
    cave = Cave(*size, gold=size)
    assert episode(cave, Rules.named(name).for_cave(cave)).outcome == Outcome.GOLD


def test_a_long_corridor_of_hidden_size_does_not_exhaust_the_stack():
    rules = replace(Rules.named("wsu"), pit_probability=0)
    assert episode(Cave(42, 1, wumpus=(39, 1)), rules).outcome == Outcome.LEFT


def test_it_uses_how_the_caves_are_dealt():
    """In a cave two rows high, pits dealt in a square lie in the first two columns."""
    cave = Cave(7, 2, {(2, 2)}, None, (7, 1))
    rules = Rules(None, None, 0.4, wumpuses=0, usual_sizes=((7, 2, 1),))
    assert episode(cave, rules).outcome == Outcome.LEFT
    assert episode(cave, replace(rules, pits_in_square=True)).outcome == Outcome.GOLD


@pytest.mark.parametrize("pits", [0, 1])
@pytest.mark.parametrize("size", [(2, 1), (3, 3), (6, 6), (None, None)])
def test_certain_pits_and_none_at_all(pits, size):
    rules = Rules(*size, pits)
    for seed in range(5):
        assert not episode(Cave.random(rules, seed), rules).outcome.deadly


def test_a_cave_without_gold_is_searched_and_left():
    for rules in Rules(), Rules(5, 5), Rules.named("wsu"):
        cave = Cave(*(rules.size or (4, 4)), wumpus=(4, 4))
        played = episode(cave, rules)
        assert played.outcome == Outcome.LEFT
        assert played.cells_visited >= cave.width * cave.height - 1
