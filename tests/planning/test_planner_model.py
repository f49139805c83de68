"""The planner's model of the future, against brute force over all caves."""

from collections import defaultdict
from functools import cache
from itertools import compress, product
from math import prod
from random import Random

import pytest

from wumpus import Action, Cave, Rules, make_agent
from wumpus.episode.runner import play
from wumpus.planning.action_values import action_values
from wumpus.planning.caves import ALL, COUNT, Caves
from wumpus.planning.lookahead import Lookahead
from wumpus.planning.pits import clusters, likelihood, simplify
from wumpus.planning.position import Position
from wumpus.planning.solver import solver_for
from wumpus.planning.walks import ways_home
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.odds import risks
from wumpus.reasoning.routes import route_to
from wumpus.world.game import Game
from wumpus.world.grid import HEADINGS, cells


def test_the_likelihood_of_breezes_equals_brute_force():
    random = Random(0)
    for _ in range(100):
        groups = [random.randrange(1, 256) & random.randrange(256) for _ in range(4)]
        expected = sum(
            0.3 ** pits.bit_count() * 0.7 ** (8 - pits.bit_count())
            for pits in range(256)
            if all(pits & group for group in groups)
        )
        parts = clusters(simplify(groups), 4)
        assert prod(likelihood(part, 0.3) for part in parts) == pytest.approx(expected)


class Oracle:
    """Best play over sets of whole games, one primitive action at a time, by the simulator."""

    def __init__(self, rules):
        self.p, self.places = rules.pit_probability, cells(rules.size)[1:]
        self.games = [
            Game.start(Cave(*rules.size, compress(self.places, pits), w, g), rules)
            for pits in product([0, 1], repeat=len(self.places))
            for w, g in product(self.places, repeat=2)
        ]
        self.total = cache(self._total)

    def weight(self, games):
        return sum((self.p / (1 - self.p)) ** len(game.cave.pits) for game in games)

    def after(self, games, action):
        """The weighted points that the action brings, and the sets of games that go on."""
        points, parts = 0, defaultdict(set)
        for game in games:
            new = game.after(action)
            points += (new.score - game.score) * self.weight([game])
            if not new.outcome:
                quiet = new.percept._replace(bump=False, scream=False)
                parts[new.percept].add(new._replace(score=0, actions_left=99, percept=quiet))
        return points, [frozenset(part) for part in parts.values()]

    def _total(self, games):
        """Shortest paths over the actions that bring no news; any other leads to smaller sets."""
        best, queue, seen = -1e9, [(games, 0)], {games}
        for now, spent in queue:
            for action in Action:
                points, parts = self.after(now, action)
                if len(parts) != 1 or len(parts[0]) < len(now) or _spent(parts[0]) != _spent(now):
                    best = max(best, spent + points + sum(map(self.total, parts)))
                elif parts[0] not in seen:
                    seen.add(parts[0])
                    queue.append((parts[0], spent + points))
        return best

    def value(self, games, action):
        points, parts = self.after(games, action)
        return (points + sum(map(self.total, parts))) / self.weight(games)


def _spent(games):
    game = next(iter(games))
    return game.has_arrow, game.has_gold


@pytest.mark.parametrize(
    "rules",
    [
        Rules(2, 2, 0.2),
        Rules(4, 1, 0.1),
        Rules(2, 2, action_cost=2, arrow_cost=7, death_cost=300, gold_reward=500),
    ],
    ids=["2x2", "4x1", "other scores"],
)
def test_the_value_of_every_action_equals_brute_force(rules):
    oracle, random, checked = Oracle(rules), Random(2), 0
    for seed in range(25):
        game, beliefs = Game.start(Cave.random(rules, seed), rules), Beliefs(rules)
        beliefs.update(None, game.percept)
        games = [other for other in oracle.games if other.percept == game.percept]
        for action in random.choices(list(Action), [6, 3, 2, 1, 0.5, 0], k=8):
            expected = {each: oracle.value(games, each) for each in Action}
            assert action_values(beliefs) == pytest.approx(expected, abs=1e-6)
            checked += 1
            if (game := game.after(action)).outcome:
                break
            beliefs.update(action, game.percept)
            games = [g.after(action) for g in games]
            games = [g for g in games if not g.outcome and g.percept == game.percept]
    assert checked > 100


def test_the_planners_own_actions_cost_nothing():
    rules = Rules(4, 3)
    for seed in range(25):
        agent = make_agent("planner", rules)
        for action, _ in play(Game.start(Cave.random(rules, seed), rules), agent):
            values = action_values(agent.beliefs)
            assert max(values.values()) - values[action] < 0.25


@pytest.mark.parametrize("rules", [Rules(5, 4), Rules.named("wsu")])
def test_actions_have_no_values_unless_the_cave_is_known_to_be_small(rules):
    beliefs = Beliefs(rules)
    beliefs.update(None, Game.start(Cave.random(rules, 0), rules).percept)
    assert action_values(beliefs) is None


def dead_ends(rules, seeds):
    """The beliefs of `logic` each time that it has no safe cell left, and no gold."""
    for seed in range(seeds):
        agent, latest = make_agent("logic", rules), None
        for _ in play(Game.start(Cave.random(rules, seed), rules), agent):
            beliefs = agent.beliefs
            stuck = beliefs.unproved and not (
                beliefs.unexplored or beliefs.gold or beliefs.has_gold
            )
            if stuck and agent.plan is not latest:
                yield beliefs
            latest = agent.plan


@pytest.mark.parametrize("rules", [Rules(8, 6, 0.12), Rules.named("uci")], ids=["8x6", "uci"])
def test_imagined_caves_fit_the_percepts_and_the_exact_odds(rules):
    checked = 0
    for beliefs in dead_ends(rules, 30):
        dealt = Caves(Position.of(beliefs))
        assert sum(dealt.gold.values()) == ALL
        for cell, percept in beliefs.visited.items():
            assert dealt.beside(dealt.pit, cell) == ALL * percept.breeze
            assert dealt.beside(dealt.wumpus, cell) == ALL * percept.stench * beliefs.wumpus_alive
        for cell, risk in risks(beliefs).items():
            assert dealt.pit[cell].bit_count() / COUNT == pytest.approx(risk.pit, abs=0.03)
            assert dealt.wumpus[cell].bit_count() / COUNT == pytest.approx(risk.wumpus, abs=0.01)
            checked += 1
    assert checked > 40


def test_one_search_finds_every_way_home():
    for beliefs in dead_ends(Rules(7, 6, 0.1), 12):
        way_home = ways_home(beliefs.safe, beliefs.size)
        for pose in product([*beliefs.safe, *beliefs.unproved.values()], HEADINGS):
            assert way_home(pose) == len(route_to((1, 1), pose, beliefs.safe)[0]) + 1


def test_the_look_ahead_chooses_nearly_as_well_as_the_solver():
    rules, losses = Rules(4, 4, 0.15), []
    for beliefs in dead_ends(rules, 80):
        position, solver = Position.of(beliefs), solver_for(rules)
        if len(position.visited) > 3:
            exact, home = solver.weigh(position), solver.leave(solver.state(position))
            way_home = ways_home(beliefs.safe, beliefs.size)
            guessed = Lookahead(position, 99).weigh(list(exact), way_home, home)
            exact[None] = guessed[None] = home
            losses.append(max(exact.values()) - exact[max(guessed, key=guessed.get)])
    assert len(losses) > 15
    assert sum(losses) / len(losses) < 2
