"""The odds are held equal to brute force: deal every cave, and keep those that replay the game."""

from dataclasses import replace
from functools import partial
from itertools import combinations, product
from random import Random

import pytest

from kb import Contradiction
from tests.formulas import holds, random_formula
from wumpus import Action, Cave, Percept, Rules, make_agent, run_episode
from wumpus.errors import InputError
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.odds import probability, risks
from wumpus.world import sizes
from wumpus.world.game import Game
from wumpus.world.grid import cells, inside

HIDDEN = replace(
    Rules.named("uci"), usual_sizes=((2, 2, 3), (3, 2, 1), (2, 3, 1), (4, 2, 2), (3, 3, 1))
)


def believed(rules, cave, letters):
    game, beliefs = Game.start(cave, rules), Beliefs(rules)
    beliefs.update(None, game.percept)
    for action in map(Action, letters):
        game = game.after(action)
        beliefs.update(action, game.percept)
    return beliefs


def every_game(rules):
    p = rules.pit_probability
    for size, pit_area, weight in rules.layouts:
        places, area = cells(size)[1:], cells(pit_area)[1:]
        lairs = places if rules.has_wumpus else [None]
        for dealt in product([False, True], repeat=len(area)):
            pits = {cell for cell, pit in zip(area, dealt, strict=True) if pit}
            chance = weight * p ** len(pits) * (1 - p) ** (len(area) - len(pits))
            for wumpus, gold in product(lairs, places) if chance else ():
                game = Game.start(Cave(*size, pits, wumpus, gold), rules)
                yield game, chance / len(lairs) / len(places)


def wanderings(rules, seed, games):
    """Beliefs along random walks, each with all the games that fit and their chances."""
    random, everything = Random(seed), list(every_game(rules))
    for _ in range(games):
        game = Game.start(Cave.random(rules, random.randrange(10**6)), rules)
        beliefs, action, rivals = Beliefs(rules), None, everything
        for _ in range(25):
            rivals = [(g, w) for g, w in rivals if g.percept == game.percept and not g.outcome]
            if beliefs.update(action, game.percept):
                total = sum(w for _, w in rivals)
                yield beliefs, [(g, w / total) for g, w in rivals]
            choices = [a for a in map(Action, "ffffffflllrgs") if not game.after(a).outcome]
            game = game.after(action := random.choice(choices))
            rivals = [(g.after(action), w) for g, w in rivals]


def dangers(game, cell):
    pit, wumpus = cell in game.cave.pits, game.wumpus_alive and cell == game.cave.wumpus
    return pit, wumpus, pit or wumpus


def truths(game, places):
    cave, model = game.cave, {}
    for cell in places:
        values = cell in cave.pits, cell == cave.wumpus, cave.breezy(cell), cave.smelly(cell)
        for letter, value in zip("PWBS", values, strict=True):
            model[f"{letter}[{cell[0]},{cell[1]}]"] = value
        model[f"OK[{cell[0]},{cell[1]}]"] = not dangers(game, cell)[2]
    return model


@pytest.mark.parametrize(
    "rules",
    [Rules(4, 2), Rules(3, 3, 0.3, wumpuses=0), Rules(2, 3, 0), HIDDEN],
    ids=["4x2", "no wumpus", "no pits", "hidden size"],
)
def test_risks_and_lairs_equal_brute_force(rules, monkeypatch):
    monkeypatch.setattr(sizes, "LONGER", 1e-14)
    monkeypatch.setattr(sizes, "RARE", 1e-14)
    for beliefs, rivals in wanderings(rules, 1, 8):
        for cell, risk in risks(beliefs).items():
            expected = [sum(w * dangers(g, cell)[kind] for g, w in rivals) for kind in range(3)]
            assert risk == pytest.approx(expected, abs=1e-8)
        for x, y in filter(partial(inside, size=beliefs.size), cells((4, 3))):
            expected = sum(w for game, w in rivals if game.cave.wumpus == (x, y))
            assert probability(beliefs, f"W[{x},{y}]") == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    ("rules", "corner"), [(Rules(4, 2), (4, 2)), (HIDDEN, (2, 2))], ids=["4x2", "hidden size"]
)
def test_the_odds_of_any_formula_equal_brute_force(rules, corner, monkeypatch):
    monkeypatch.setattr(sizes, "LONGER", 1e-14)
    monkeypatch.setattr(sizes, "RARE", 1e-14)
    random = Random(2)
    for beliefs, rivals in wanderings(rules, 3, 6):
        places = random.sample(cells(corner), 2)
        models = [(truths(game, places), chance) for game, chance in rivals]
        query, given = (random_formula(random, 2, list(models[0][0])) for _ in range(2))
        expected = sum(w for model, w in models if holds(query, model))
        assert probability(beliefs, query) == pytest.approx(expected, abs=1e-8)
        if evidence := sum(w for model, w in models if holds(given, model)):
            expected = sum(w for model, w in models if holds(query & given, model)) / evidence
            assert probability(beliefs, query, [given]) == pytest.approx(expected, abs=1e-8)


def test_a_breeze_at_the_entrance():
    beliefs = Beliefs(Rules())
    beliefs.update(None, Percept(breeze=True))
    assert risks(beliefs) == dict.fromkeys([(2, 1), (1, 2)], pytest.approx((5 / 9, 0, 5 / 9)))
    assert probability(beliefs, "W[4,4]") == pytest.approx(1 / 13)
    with pytest.raises(InputError, match="outside the 4×4 cave"):
        probability(beliefs, "P[5,1]")
    with pytest.raises(Contradiction):
        probability(beliefs, "P[2,1]", given="~B[1,1]")


def test_two_breezes():
    beliefs = believed(Rules(), Cave(4, 4, {(2, 2)}, (4, 4), (4, 4)), "frrfrf")
    pits = {cell: risk.pit for cell, risk in risks(beliefs).items()}
    assert pits == pytest.approx({(2, 2): 25 / 29, (1, 3): 9 / 29, (3, 1): 9 / 29})


@pytest.mark.parametrize("name", ["wsu", "uci"])
def test_unusual_caves_get_odds_that_leave_room_for_the_truth(name):
    rules, random = Rules.named(name), Random(4)
    for seed in range(60):
        size = random.choice([(2, 2), (1, 5), (3, 9), (4, 7), (9, 2), (10, 10)])
        cave = Cave.random(Rules(*size, pit_probability=0.08), seed)
        episode = run_episode(cave, make_agent("logic", rules), rules)
        beliefs = believed(rules, cave, episode.actions[:-1])
        for cell, risk in risks(beliefs).items():
            assert 0 < risk.either <= 1
            assert risk.pit < 1 or cell in cave.pits
            assert risk.pit > 0 or cell not in cave.pits


@pytest.mark.parametrize("name", ["wsu", "uci"])
@pytest.mark.parametrize("actions", ["ffffffff", "fffffffflfs", "lffsrf"])
def test_with_the_size_hidden_odds_add_up_whichever_cells_are_named(name, actions):
    beliefs = believed(Rules.named(name), Cave(12, 4, {(9, 3)}, (12, 4), None), actions)
    chance = partial(probability, beliefs)
    for a, b in combinations(["W[3,3]", "W[20,20]", "P[10,2]", "B[60,2]", "~OK[300,900]"], 2):
        either, both = chance(f"{a} | {b}"), chance(f"{a} & {b}")
        assert either + both == pytest.approx(chance(a) + chance(b), rel=1e-9)
    assert 0 < chance("P[1000,1000]") < chance("P[200,200]") < chance("P[11,11]")
    for cell, risk in risks(beliefs).items():
        widely = chance(f"~OK[{cell[0]},{cell[1]}] & (P[999,999] | ~P[999,999])")
        assert risk.either == pytest.approx(widely, rel=1e-9)


def test_the_agent_gambles_only_under_its_threshold_and_says_what_it_weighed():
    cave = Cave(4, 4, {(2, 2)}, (4, 4), (3, 1))
    careful, bold = make_agent("odds", Rules()), make_agent("odds:0.32", Rules())
    assert run_episode(cave, careful).outcome == "left"
    assert run_episode(cave, bold).outcome == "gold"
    assert [str(option) for option in careful.plan.options] == [
        "go home",
        "enter (1,3): 31% deadly",
        "enter (3,1): 31% deadly",
        "enter (2,2): 86% deadly",
    ]


def test_a_threshold_is_a_probability():
    with pytest.raises(InputError, match="from 0 to 1"):
        make_agent("odds:22", Rules())


@pytest.mark.parametrize("axioms", ["classic", "several"])
def test_dead_has_its_meaning_with_one_wumpus_too(axioms):
    beliefs = Beliefs(Rules(), axioms=axioms)
    beliefs.update(None, Percept())
    assert (beliefs.ask("Dead31"), probability(beliefs, "Dead31")) == ("refuted", 0)
    with pytest.raises(InputError, match="means nothing here"):
        beliefs.ask("Hit[3,1,1]")
    beliefs.update(Action("s"), Percept(scream=True))
    assert beliefs.ask("Dead31 | Dead41") == "entailed"
    assert probability(beliefs, "Dead31") == pytest.approx(0.5)
