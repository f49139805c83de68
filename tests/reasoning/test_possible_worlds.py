import json
from itertools import islice, product
from math import prod

import pytest

from tests.working_checker import check_working
from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.episode.hindsight import final_beliefs
from wumpus.episode.runner import Script
from wumpus.reasoning import possible_worlds
from wumpus.reasoning.questions import Questions
from wumpus.world.actions import parse_actions
from wumpus.world.grid import cells


def after_two_breezes():
    cave = Cave(4, 4, {(2, 2)}, wumpus=(4, 4), gold=(3, 3))
    return Questions(final_beliefs(run_episode(cave, Script(parse_actions("frrfrf")))))


def at_the_end(rules, seed):
    agent = make_agent("logic", rules)
    run_episode(Cave.random(rules, seed), agent, rules)
    return Questions(agent.beliefs)


@pytest.mark.parametrize("query, percent", [("P13", 31), ("P31", 31), ("P22", 86)])
def test_five_worlds_give_the_textbooks_odds(query, percent):
    shown = after_two_breezes().working(query, "truth-table")
    assert shown.cells == [(1, 3), (2, 2), (3, 1)] and len(shown.worlds) == 5
    assert round(100 * shown.odds) == percent
    priors = [prod(0.2 if pit else 0.8 for pit in world.values.values()) for world in shown.worlds]
    assert [w.weight for w in shown.worlds] == pytest.approx([p / sum(priors) for p in priors])


def test_each_weight_is_the_chance_of_all_the_caves_like_that_world():
    rules, places = Rules(3, 3), cells((3, 3))[1:]
    games = (at_the_end(rules, seed) for seed in range(100))
    for questions in islice((game for game in games if not game.beliefs.shots), 5):
        fitting = {}
        for wumpus, *pits in product(places, *[[None, cell] for cell in places]):
            cave = Cave(3, 3, set(filter(None, pits)), wumpus)
            if all(
                (cave.breezy(cell), cave.smelly(cell), cave.letters(cell))
                == (p.breeze, p.stench, "")
                for cell, p in questions.beliefs.visited.items()
            ):
                fitting[cave] = 0.25 ** len(cave.pits)
        shown = questions.working("OK33", "truth-table")
        assert sum(world.weight for world in shown.worlds) == pytest.approx(1)
        for world in shown.worlds:
            alike = [
                c for c in fitting if all(c.letters(x) == world.letters(x) for x in shown.cells)
            ]
            assert world.weight == pytest.approx(
                sum(map(fitting.get, alike)) / sum(fitting.values())
            )
            assert world.query == (not world.letters((3, 3)))


@pytest.mark.parametrize("rules", [Rules(), Rules(12, 12, 0.1), Rules.named("uci")])
def test_the_weights_add_up_to_the_odds_also_when_cells_are_left_out(rules, monkeypatch):
    monkeypatch.setattr(possible_worlds, "MAX_WORLDS", 6)
    for seed in range(4):
        questions = at_the_end(rules, seed)
        for query in "OK33", "B44 | W23", "Alive":
            shown = questions.working(query, "truth-table")
            assert shown.odds == pytest.approx(questions.odds(query))
            assert sum(world.weight for world in shown.worlds) == pytest.approx(1)
            assert str(shown).count("┌") == len(shown.worlds)


def test_a_tiny_chance_is_not_shown_as_none():
    beliefs = final_beliefs(run_episode(Cave(99, 99, wumpus=(50, 50)), Script([]), Rules(99, 99)))
    shown = Questions(beliefs).working("W[9,9]", "truth-table")
    assert [step.reason for step in shown.steps] == ["true, <0.1%", "false, >99.9%"]


def test_what_is_given_rules_worlds_out():
    questions = after_two_breezes()
    questions.tell("~P22")
    assert [world.weight for world in questions.working("P13", "truth-table").worlds] == [1]


@pytest.mark.parametrize("engine", ["resolution", "dpll"])
def test_workings_in_a_cave_replay_and_start_from_few_sentences(engine):
    for seed in range(4):
        questions = at_the_end(Rules(), seed)
        for query in map(questions.read, ["OK22", "P32", "W13"]):
            shown = questions.working(query, engine)
            check_working(json.loads(json.dumps(shown.to_data())), query, questions.ask(query))
            assert len(shown.sentences) < len(questions.kb.sentences) / 2
