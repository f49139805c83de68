from dataclasses import replace
from functools import partial, reduce
from itertools import product
from random import Random

import pytest

from benchmarks.workloads import Baseline
from wumpus import Action, Cave, InputError, Percept, Rules, make_agent, run_episode
from wumpus.evaluation.exact import expectation
from wumpus.planning.walks import walks
from wumpus.reasoning import deadline
from wumpus.reasoning.routes import route_to, route_to_any, route_until
from wumpus.world.game import Game
from wumpus.world.grid import HEADINGS, cells, out_of_line
from wumpus.world.moves import in_line, pose_after


def exactly(make, rules):
    return expectation(lambda cave: run_episode(cave, make(rules), rules), rules)


def logic(rules):
    return make_agent("logic", rules)


def test_the_baseline_has_its_published_expectation():
    result = exactly(Baseline, Rules())
    assert (round(result.score, 3), round(result.gold_rate, 5)) == (273.379, 0.28349)
    assert result.histories == 5615


def test_logic_never_dies_and_expects_337():
    result = exactly(logic, Rules())
    assert result.death_rate == 0
    assert result.score >= 337


@pytest.mark.parametrize("make", [logic, lambda rules: make_agent("reflex", rules, seed=3)])
def test_the_expectation_is_the_mean_over_all_caves(make):
    rules, places = Rules(3, 2, 0.3), cells((3, 2))[1:]
    mean = deaths = 0
    for layout, wumpus, gold in product(product([0, 1], repeat=5), places, places):
        pits = {cell for cell, pit in zip(places, layout, strict=True) if pit}
        episode = run_episode(Cave(3, 2, pits, wumpus, gold), make(rules), rules)
        chance = 0.3 ** len(pits) * 0.7 ** (5 - len(pits)) / 25
        mean += chance * episode.score
        deaths += chance * (episode.outcome in ("pit", "eaten"))
    result = exactly(make, rules)
    assert (result.score, result.death_rate) == pytest.approx((mean, deaths))


@pytest.mark.parametrize("rules", ["wsu", "uci"])
def test_logic_never_dies_with_the_size_hidden(rules):
    rules, random = Rules.named(rules), Random(1)
    outcomes = set()
    for seed in range(250):
        size = random.randint(2, 20), random.randint(2, 20)
        cave = Cave.random(Rules(*size, random.choice([0.03, 0.2])), seed)
        outcomes.add(run_episode(cave, logic(rules), rules).outcome)
    assert outcomes == {"gold", "left"}


@pytest.mark.parametrize(
    ("rules", "outcomes"),
    [
        (Rules(2, 1, 0), {"gold"}),
        (Rules(1, 30, 0), {"gold"}),
        (Rules(5, 5, 0), {"gold"}),
        (Rules(3, 3, 0, wumpuses=0), {"gold"}),
        (Rules(4, 4, 1), {"left"}),
    ],
)
def test_odd_caves(rules, outcomes):
    episodes = [run_episode(Cave.random(rules, seed), logic(rules), rules) for seed in range(40)]
    assert {episode.outcome for episode in episodes} == outcomes


def test_logic_takes_over_a_game_and_goes_back_for_the_gold():
    cave, rules = Cave(gold=(2, 1), wumpus=(4, 4)), Rules()
    agent, game, history = logic(rules), Game.start(cave, rules), []
    for action in map(Action, "ff"):
        history.append((game.percept, action))
        game = game.after(action)
    agent.catch_up(history)
    while not game.outcome:
        game = game.after(agent.act(game.percept))
    assert (game.outcome, game.score) == ("gold", 992)


def test_reflex_reacts_to_the_percept_and_random_does_not():
    reflex, random = make_agent("reflex", Rules()), make_agent("random", Rules())
    assert {reflex.act(Percept(glitter=True)) for _ in range(50)} == {Action.GRAB}
    assert {random.act(Percept(glitter=True)) for _ in range(200)} == set(Action)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [("clever", {}, "choose from"), ("logic:3", {}, "no setting"), ("logic", {"x": 1}, "'x'")],
)
def test_bad_agents(name, options, cause):
    with pytest.raises(InputError, match=cause):
        make_agent(name, Rules(), **options)


def test_a_trip_between_any_poses_is_as_cheap_as_a_walk_one_action_at_a_time():
    random = Random(2)
    for _ in range(12):
        floor = {cell for cell in cells((25, 25)) if random.random() < random.choice([0.75, 0.9])}
        start = random.choice(sorted(floor)), random.choice([*HEADINGS])
        cheapest = dict(walks([start], floor, (25, 25)))
        safe = floor & {cell for cell, _ in cheapest}
        for cell in random.sample(sorted(safe), min(len(safe), 25)):
            actions, end = route_to(cell, start, safe)
            assert len(actions) == min(cheapest[cell, facing] for facing in HEADINGS)
            assert end == reduce(pose_after, actions, start)
            aimed = [n for pose, n in cheapest.items() if pose[0] in safe and in_line(pose, cell)]
            if aimed:
                goal, at_least = partial(in_line, target=cell), partial(out_of_line, cell)
                assert len(route_until(goal, start, safe, at_least)[0]) == min(aimed)


def test_routes_are_safe_and_cheapest():
    random = Random(1)
    for _ in range(40):
        pits = {cell for cell in cells((9, 9))[1:] if random.random() < 0.25}
        cave = Cave(9, 9, pits)
        start = Game.start(cave, Rules().for_cave(cave))._replace(
            heading=random.choice([*HEADINGS])
        )
        cheapest, games = {(start.cell, start.heading): 0}, [start]
        for game in games:
            for after in map(game.after, "flr"):
                if not after.outcome and (after.cell, after.heading) not in cheapest:
                    cheapest[after.cell, after.heading] = -after.score
                    games.append(after)
        safe = {cell for cell, _ in cheapest}
        pose = start.cell, start.heading
        routes = [route_to(cell, pose, safe) for cell in safe]
        if far := {cell for cell in safe if sum(cell) > random.randint(2, 6)}:
            routes.append(route_to_any(far, pose, safe))
            assert routes[-1][1][0] in far
        for actions, (cell, heading) in routes:
            game = start
            for action in actions:
                game = game.after(action)
            assert (game.cell, game.heading, game.outcome) == (cell, heading, None)
            assert len(actions) == min(cheapest[cell, facing] for facing in HEADINGS)


def hurried_rules():
    yield replace(Rules.named("wsu"), pit_probability=0.02), (30, 30), 3
    yield Rules(arrow_cost=120, min_score=-110), None, 20
    for limit in 1, 2, 5, 12, 40:
        yield Rules(6, 6, 0.05, max_actions=limit, max_actions_per_cell=0), None, 8
        yield replace(Rules.named("uci"), pit_probability=0.05, min_score=-limit), None, 8
        yield Rules(action_cost=3, arrow_cost=20, min_score=-2 * limit), None, 8


@pytest.mark.parametrize("name", ["logic", "odds:0.5", "clips", "planner"])
def test_agents_are_out_before_any_limit(name):
    if name == "clips":
        pytest.importorskip("clips")
    outcomes = set()
    for rules, size, count in hurried_rules():
        for seed in range(0 if size and name == "planner" else count):
            episode = run_episode(Cave.random(rules, seed, size), make_agent(name, rules), rules)
            assert episode.outcome != "limit", (rules, seed)
            outcomes.add(episode.outcome)
    assert {"gold", "left"} <= outcomes


@pytest.mark.parametrize(("limit", "outcome"), [(12, "gold"), (11, "left")])
def test_logic_uses_its_last_action(limit, outcome):
    rules = Rules(5, 1, 0, wumpuses=0, max_actions=limit, max_actions_per_cell=0)
    assert run_episode(Cave(5, 1, gold=(5, 1)), logic(rules), rules).outcome == outcome


def test_the_way_home_is_seldom_searched_for(monkeypatch):
    searches = []
    monkeypatch.setattr(deadline, "route_to", lambda *a: searches.append(a) or route_to(*a))
    rules = Rules(80, 80, 0, wumpuses=0, max_actions=5000, max_actions_per_cell=0)
    episode = run_episode(Cave(80, 80), logic(rules), rules)
    assert episode.outcome == "left" and len(episode.actions) > 4950
    assert len(searches) < 60


@pytest.mark.parametrize("name", ["logic", "odds:0", "planner"])
def test_with_no_arrow_none_is_shot(name):
    rules = Rules(3, 3, arrows=0)
    for seed in range(40):
        assert (
            "s" not in run_episode(Cave.random(rules, seed), make_agent(name, rules), rules).actions
        )
