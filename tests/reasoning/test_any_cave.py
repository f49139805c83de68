"""Several wumpuses, arrows and counted pits, held equal to brute force over every cave."""

from itertools import combinations
from random import Random

import pytest

from tests.formulas import holds, random_formula, verdict
from tests.proof_checker import check_proof
from wumpus import Action, Cave, Rules, make_agent, run_episode
from wumpus.episode.hindsight import final_beliefs
from wumpus.episode.runner import Script
from wumpus.episode.thoughts import Observer
from wumpus.reasoning import ways
from wumpus.reasoning.odds import risks
from wumpus.reasoning.questions import Questions
from wumpus.world.actions import parse_actions
from wumpus.world.game import Game
from wumpus.world.grid import cells, neighbours

RULES = [
    Rules(3, 3, wumpuses=2, arrows=2, pit_count=1, entrance=(2, 1)),
    Rules(4, 2, wumpuses=3, arrows=3, pit_count=0),
    Rules(5, 1, 0.1, wumpuses=2, arrows=3, entrance=(2, 1)),
    Rules(3, 2, 0.15, wumpuses=2, arrows=2, entrance=(2, 2)),
    Rules(3, 3, wumpuses=1, arrows=3, pit_count=2, entrance=(2, 2)),
]


def every_game(rules):
    """Each cave at its start, with its weight."""
    places = [cell for cell in cells(rules.size) if cell != rules.entrance]
    counts = range(len(places) + 1) if rules.pit_count is None else [rules.pit_count]
    p = rules.pit_probability
    for wumpuses in combinations(places, rules.wumpuses):
        for count in counts:
            for pits in combinations(places, count):
                cave = Cave(*rules.size, pits, wumpuses=wumpuses, entrance=rules.entrance)
                yield Game.start(cave, rules), p**count * (1 - p) ** (len(places) - count)


def truths(game):
    values = {"Alive": game.wumpus_alive}
    for cell in cells(game.cave.size):
        pit, wumpus, dead = cell in game.cave.pits, cell in game.cave.wumpuses, cell in game.dead
        kinds = {"P": pit, "W": wumpus, "OK": not pit and (dead or not wumpus)}
        kinds |= {"B": game.cave.breezy(cell), "S": game.cave.smelly(cell)}
        kinds |= {"Dead": dead} if game.rules.wumpuses > 1 else {}
        values |= {f"{kind}[{cell[0]},{cell[1]}]": value for kind, value in kinds.items()}
    return values


def followed(rules, random, games):
    """After each piece of news in a safe random walk: the observer, and the games that fit."""
    (game, _), observer = random.choice(games), Observer(rules)
    action = None
    for _ in range(30):
        games = [(other, weight) for other, weight in games if other.percept == game.percept]
        if observer.update(action, game.percept).told:
            yield observer, games
        action = Action(random.choice("ffffllrs"))
        action = Action.TURN_LEFT if game.after(action).outcome else action
        game, after = game.after(action), [(other.after(action), w) for other, w in games]
        games = [(other, weight) for other, weight in after if not other.outcome]


@pytest.mark.parametrize("large", [False, True], ids=["textbook", "open-ended"])
@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.summary)
def test_answers_and_odds_equal_brute_force(rules, large, monkeypatch):
    """Where the counts are not told, the answers need only be sound. The odds are still exact."""
    monkeypatch.setattr(ways, "CLASSROOM", 0 if large else 100)
    random, games, screams = Random(1), list(every_game(rules)), 0
    for _ in range(12):
        for observer, fitting in followed(rules, random, games):
            beliefs, worlds = observer.beliefs, [(truths(game), w) for game, w in fitting]

            def chance(test, worlds=worlds):
                return sum(w for values, w in worlds if test(values)) / sum(w for _, w in worlds)

            near = {other for cell in beliefs.visited for other in neighbours(cell, rules.size)}
            safe = {(x, y) for x, y in near if all(v[f"OK[{x},{y}]"] for v, _ in worlds)}
            proved = beliefs.safe & near
            assert proved <= safe if large else proved == safe
            assert all(observer.dead <= game.dead for game, _ in fitting)
            assert all(observer.wumpuses <= game.cave.wumpuses for game, _ in fitting)
            for (x, y), risk in risks(beliefs).items():
                assert risk.pit == pytest.approx(chance(lambda v, at=f"P[{x},{y}]": v[at]))
                assert 1 - risk.either == pytest.approx(chance(lambda v, at=f"OK[{x},{y}]": v[at]))
            questions, query = Questions(beliefs), random_formula(random, 1, list(worlds[0][0]))
            values = [holds(query, world) for world, _ in worlds]
            assert questions.ask(query) in (verdict(values), "unknown" if large else None)
            assert questions.count(query) == sum(values)
            assert questions.odds(query) == pytest.approx(chance(lambda v, q=query: holds(q, v)))
        screams += sum(shot.scream for shot in beliefs.shots)
    assert screams


def test_both_wumpuses_are_found_hence_the_rest_is_clear():
    rules = Rules(5, 3, wumpuses=2, arrows=0)
    cave = Cave(5, 3, wumpuses={(4, 1), (1, 3)})
    episode = run_episode(cave, Script(parse_actions("lfrfrflf")), rules)
    why = Questions(final_beliefs(episode)).explain("W[5,3]")
    assert why.answer == "refuted"
    assert "the number of wumpuses" in [premise.origin for premise in why.premises]
    assert why.steps[-1].rule == "at most k"
    check_proof(why)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(6, 6, wumpuses=3, golds=3, arrows=3, pit_count=2, entrance=(3, 2)),
        Rules(12, 12, 0.03, wumpuses=6, golds=2, arrows=4, entrance=(12, 5)),
    ],
    ids=lambda rules: rules.summary,
)
def test_logic_never_dies_and_gathers_every_gold_that_it_sees(rules):
    full = 0
    for seed in range(25):
        agent = make_agent("logic", rules)
        episode = run_episode(cave := Cave.random(rules, seed), agent, rules)
        assert episode.outcome in ("gold", "left")
        assert agent.beliefs.golds_held == len(cave.golds & agent.beliefs.visited.keys())
        full += agent.beliefs.has_all_gold
    assert full
