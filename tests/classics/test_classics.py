"""Each problem against its rules, stated again in the plainest way."""

import random
from itertools import pairwise, permutations, product

import pytest

from wumpus.classics.blocks import Blocks
from wumpus.classics.farmer import Farmer
from wumpus.classics.missionaries import Missionaries
from wumpus.classics.monkey import Monkey
from wumpus.classics.nim import Nim
from wumpus.classics.puzzle import HEURISTICS, Puzzle, parse_board
from wumpus.search.best_first import a_star, greedy, uniform_cost
from wumpus.search.hierarchical import hierarchical
from wumpus.search.means_ends import means_ends
from wumpus.search.minimax import alpha_beta, minimax, sss_star
from wumpus.search.uninformed import breadth_first, depth_first

OPTIMAL = [breadth_first, uniform_cost, a_star]
SEARCHES = [*OPTIMAL, depth_first, greedy]


def distances(start, neighbours):
    found, queue = {start: 0}, [start]
    for state in queue:
        for other in neighbours(state):
            if other not in found:
                found[other] = found[state] + 1
                queue.append(other)
    return found


def check(problem, neighbours, is_goal, strategies=SEARCHES, view=lambda state: state):
    """Every strategy's path obeys `neighbours`, and the optimal ones find a shortest."""
    reachable = distances(view(problem.initial), neighbours)
    best = min((steps for state, steps in reachable.items() if is_goal(state)), default=None)
    for strategy in strategies:
        goal = problem.solve(strategy).goal
        assert (goal is None) == (best is None)
        if goal:
            states = [view(node.state) for node in goal.path()]
            assert all(after in neighbours(before) for before, after in pairwise(states))
            assert is_goal(states[-1])
            assert goal.path_cost == best or strategy not in OPTIMAL
        if goal and strategy in OPTIMAL:
            assert all(problem.heuristic(n.state) <= best - n.path_cost for n in goal.path())


@pytest.mark.parametrize(("people", "boat"), list(product(range(7), range(1, 6))))
def test_missionaries(people, boat):
    def neighbours(state):
        m, c, here = state
        for dm, dc in product(range(boat + 1), repeat=2):
            left = (m - dm, c - dc) if here else (m + dm, c + dc)
            groups = [left, (people - left[0], people - left[1]), (dm, dc)]
            if 1 <= dm + dc <= boat and all(b >= 0 and (a == 0 or a >= b) for a, b in groups):
                yield (*left, not here)

    check(Missionaries(people, boat), neighbours, lambda state: state[:2] == (0, 0))


@pytest.mark.parametrize("seed", range(40))
def test_farmer(seed):
    rng = random.Random(seed)
    eats, boat = [rng.sample("abcde", 2) for _ in range(rng.randint(0, 5))], rng.randint(1, 2)
    everything = frozenset([*"abcde", "farmer"])

    def neighbours(bank):
        here = bank if "farmer" in bank else everything - bank
        for cargo in product(here, repeat=boat):
            if not any(set(pair) <= here - set(cargo) for pair in eats):
                yield bank ^ {"farmer", *cargo}

    problem = Farmer("a b c d e", " ".join(map("-".join, eats)), boat)
    check(problem, neighbours, lambda bank: not bank)


@pytest.mark.parametrize(("width", "heuristic"), list(product([2, 3], HEURISTICS)))
def test_puzzle(width, heuristic):
    def neighbours(board):
        row, column = divmod(board.index(0), width)
        for square, tile in enumerate(board):
            if abs(square // width - row) + abs(square % width - column) == 1:
                yield bytes({0: tile, tile: 0}.get(other, other) for other in board)

    goal = bytes([3, 0, 1, 5, 2, 4])
    solvable = distances(goal, neighbours)
    for number, start in enumerate(map(bytes, permutations(range(6)))):
        problem = Puzzle(start, goal, width, heuristic)
        assert (problem.why_unsolvable is None) == (start in solvable)
        if number % 50 == 0:
            check(problem, neighbours, goal.__eq__)


def test_the_two_puzzle_heuristics():
    start, goal = parse_board("7 2 4 5 0 6 8 3 1"), parse_board("0 1 2 3 4 5 6 7 8")
    assert [Puzzle(start, goal, 3, name).heuristic(start) for name in HEURISTICS] == [18, 8]


@pytest.mark.parametrize("text", ["1230", "12/30", "1,2,3,_", "[[1, 2], [3, 0]]", "1 2\r\n3 0"])
def test_a_board_as_people_type_it(text):
    assert parse_board(text) == bytes([1, 2, 3, 0])


@pytest.mark.parametrize("seed", range(80))
def test_blocks_against_an_arm_that_may_put_a_block_anywhere(seed):
    rng = random.Random(seed)
    start = "".join(block + rng.choice(["", "", " "]) for block in rng.sample("ABCDE", 5))
    order = rng.sample("ABCDE", 5)
    goal = [(a, rng.choice([b, b, "table"])) for a, b in rng.sample([*pairwise(order)], 3)]
    if seed % 4 == 0:
        goal.append(tuple(rng.choices("ABCDE", k=2)))  # often impossible

    def view(facts):
        return frozenset(tuple(fact.split(" on ")) for fact in facts if " on " in fact)

    def neighbours(pairs):
        places = dict(pairs)
        clear = places.keys() - places.values()
        for held in set("ABCDE") - places.keys():
            return [pairs | {(held, place)} for place in [*clear, "table"]]
        return [pairs - {(block, places[block])} for block in clear]

    problem = Blocks(start, ", ".join(map(" on ".join, goal)))
    planners = [*SEARCHES, means_ends, hierarchical]
    check(problem, neighbours, lambda pairs: pairs >= set(goal), planners, view)


@pytest.mark.parametrize("plan", [means_ends, hierarchical, a_star])
def test_a_tower_of_the_whole_alphabet_is_turned_over(plan):
    tower = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    problem = Blocks(tower, tower[::-1])
    assert problem.describe(problem.solve(plan).goal.state) == tower[::-1]


def test_the_monkey_planners_find_a_shortest_plan_from_every_start():
    for monkey, box, bananas, on_box in product("abc", "abc", "abc", [False, True]):
        if monkey == box or not on_box:
            problem = Monkey(monkey, box, bananas, on_box)
            costs = {plan(problem).goal.path_cost for plan in (hierarchical, means_ends, a_star)}
            assert len(costs) == 1


@pytest.mark.parametrize("search", [minimax, alpha_beta, sss_star])
def test_nim_is_lost_exactly_when_one_stick_is_left_over(search):
    for sticks, take in product([*range(1, 12), 1000, 1001], [1, 2, 3, 5]):
        found = search(Nim(sticks, take), table=sticks > 11)
        assert found.value == (-1 if sticks % (take + 1) == 1 else 1)
        assert sum(found.actions) == sticks
