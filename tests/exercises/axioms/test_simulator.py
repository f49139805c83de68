"""The simulator stated in logic has just the games of the real one."""

from itertools import product
from random import Random

import pytest

from kb import all_of, fact, symbol
from tests.exercises.axioms.brute_force import ACTIONS, all_caves, replayed
from wumpus import Cave, Rules
from wumpus.exercises.axioms.conventions import Convention
from wumpus.exercises.axioms.search import GameSearch, following, reached
from wumpus.world.actions import Action
from wumpus.world.game import Game
from wumpus.world.grid import cells


def test_the_models_are_the_caves_with_their_first_actions():
    rules = Rules(2, 2)
    search = GameSearch(rules, (2, 2), 1)
    games = list(product(all_caves((2, 2)), ["", *Action]))
    names = [f"{kind}[{x},{y}]" for kind in ("P", "W", "Gold") for x, y in cells((2, 2))]
    models = search.kb.models(over=names + [f"{action}[0]" for action in ACTIONS])
    found = [(game.cave, "".join(actions)) for game, actions in map(search.game, models)]
    assert len(found) == len(games) and set(found) == set(games)


@pytest.mark.parametrize(("size", "arrows"), [((3, 3), 1), ((3, 2), 0), ((1, 3), 1)])
def test_a_cave_and_its_actions_settle_every_symbol_as_the_simulator_does(size, arrows):
    rules, random, endings = Rules(*size, arrows=arrows), Random(1), set()
    search = GameSearch(rules, size, 12)
    for seed in range(60):
        cave = Cave.random(rules, seed)
        game, actions = Game.start(cave, rules), []
        while not game.outcome and len(actions) < 12:
            actions += random.choices(list(Action), [10, 5, 4, 3, 2, 1])
            game = game.after(actions[-1])
        values = replayed(cave, rules, actions)
        chosen = ("P", "W", *ACTIONS)
        given = [fact(n, true) for n, true in values.items() if n.partition("[")[0] in chosen]
        given += [fact("Gold[{},{}]".format(*cave.gold)), *following(Convention())]
        goes_on = fact(reached(len(actions) + 1))
        if len(actions) < 12:
            assert not search.kb.satisfiable([*given, goes_on])
        everything = all_of(*(symbol(n) if true else ~symbol(n) for n, true in values.items()))
        assert search.kb.ask(everything, given) == "entailed", (cave, actions)
        endings.add(game.outcome)
    assert {None, "left", "pit", "eaten"} <= endings
