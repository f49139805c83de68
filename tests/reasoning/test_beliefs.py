from random import Random

import pytest

from kb import Answer
from tests.caves_by_brute_force import PossibleCaves
from wumpus import Action, Cave, Rules, load_cave, make_agent
from wumpus.episode.runner import Script, play
from wumpus.episode.thoughts import Observer
from wumpus.world.actions import parse_actions
from wumpus.world.game import Game


class Wanderer:
    """Does what no sensible agent would: shoots at random, and steps into the unknown."""

    def __init__(self, seed):
        self.random = Random(seed)

    def act(self, percept):
        return Action(self.random.choice("fffffffllrrs" if self.random.random() < 0.3 else "ffflr"))


def lived(cave, rules, agent, steps=80):
    """Each action that the explorer survives, with the game after it and whether an arrow flew."""
    before = Game.start(cave, rules)
    yield None, before, False
    for _, (action, game) in zip(range(steps), play(before, agent), strict=False):
        if not game.outcome:
            yield action, game, before.has_arrow and not game.has_arrow
        before = game


def observed(cave, letters):
    rules = Rules().for_cave(cave)
    observer = Observer(rules)
    for action, game, _ in lived(cave, rules, Script(parse_actions(letters))):
        observer.update(action, game.percept)
    return observer


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 4), (5, 2), (2, 2), (4, 1)])
def test_safe_cells_are_those_safe_in_every_possible_cave(width, height):
    rules = Rules(width, height, 0.15)
    for seed in range(160):
        agent = make_agent("logic", rules) if seed % 2 else Wanderer(seed)
        observer, oracle = Observer(rules), PossibleCaves(width, height)
        for action, game, shot in lived(Cave.random(rules, seed), rules, agent):
            observer.update(action, game.percept)
            oracle.see(game, shot)
            assert observer.beliefs.safe == set(oracle.cells) - oracle.unsafe()
            assert observer.pits == oracle.certain_pits()
            if observer.wumpuses or set(oracle.lairs) <= observer.beliefs.suspects.keys():
                assert observer.wumpuses == set(oracle.lairs if len(oracle.lairs) == 1 else ())


def test_with_the_size_hidden_safe_cells_are_safe_in_caves_of_every_size():
    rules = Rules.named("wsu")
    for seed in range(120):
        cave = Cave.random(rules, seed, size=[(2, 2), (3, 2), (3, 3), (1, 3)][seed % 4])
        agent = make_agent("logic", rules) if seed % 3 else Wanderer(seed)
        observer = Observer(rules)
        oracles = [PossibleCaves(w, h) for w in range(1, 5) for h in range(1, 5) if w * h > 1]
        for action, game, shot in lived(cave, rules, agent, steps=40):
            observer.update(action, game.percept)
            for oracle in oracles:
                oracle.see(game, shot)
            oracles = [oracle for oracle in oracles if oracle.any()]
            somewhere = set().union(*(oracle.cells for oracle in oracles))
            assert observer.beliefs.safe == somewhere.difference(*(o.unsafe() for o in oracles))


def test_the_worked_example():
    cave = load_cave("lecture")
    assert observed(cave, "").beliefs.safe == {(1, 1), (2, 1), (1, 2)}
    assert [str(claim) for claim in observed(cave, "f").latest_open(9)] == ["P[3,1] ∨ P[2,2]"]
    end = observed(cave, "frrfrf")
    assert (end.pits, end.latest_open(9)) == ({(3, 1)}, [])
    assert end.beliefs.ask("P[2,2]") is Answer.REFUTED


def test_stench_and_breeze_in_one_cell_are_both_told():
    assert observed(Cave(pits={(2, 1)}, wumpus=(1, 2)), "").beliefs.ask("B[1,1] & S[1,1]")


def test_a_breeze_here_and_a_stench_there():
    assert observed(load_cave("book"), "frrfrf").beliefs.ask("OK[2,2] & P[3,1] & W[1,3]")


def test_a_scream_clears_both_cells():
    assert observed(Cave(wumpus=(2, 1)), "s").beliefs.unexplored == {(2, 1), (1, 2)}


def test_a_miss_clears_one_cell_and_finds_the_wumpus():
    observer = observed(Cave(wumpus=(1, 2)), "s")
    assert (observer.beliefs.unexplored, observer.wumpuses) == ({(2, 1)}, {(1, 2)})


def test_questions_stay_local_in_a_large_cave():
    rules = Rules(30, 30, 0.05)
    cave = Cave.random(rules, 3)
    agent = make_agent("logic", rules)
    asked = sum(
        len(agent.beliefs.asked)
        for _ in lived(Cave(30, 30, cave.pits, cave.wumpus), rules, agent, 5000)
    )
    assert len(agent.beliefs.visited) > 500
    assert asked < 3 * len(agent.beliefs.visited)
