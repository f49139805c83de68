import random
from math import inf

import pytest

from wumpus.search.and_or import Alternative, AndOrProblem, depth_first, least_cost
from wumpus.search.problem import SearchLimit


class Goals(AndOrProblem):
    initial = 0

    def __init__(self, ways):
        self.ways = ways

    def alternatives(self, goal):
        return self.ways(goal)


def random_problem(seed):
    rng = random.Random(seed)
    goals = range(rng.randint(1, 6))

    def way():
        return Alternative(tuple(rng.choices(goals, k=rng.randint(0, 3))), rng.randint(0, 5))

    return Goals({goal: [way() for _ in range(rng.randint(0, 3))] for goal in goals}.get)


def brute_force(problem, goal, above=()):
    if goal in above:
        return inf
    costs = [
        way.cost + sum(brute_force(problem, sub, (*above, goal)) for sub in way.subgoals)
        for way in problem.alternatives(goal)
    ]
    return min(costs, default=inf)


def assert_legal(problem, solution):
    own_cost = solution.cost - sum(part.cost for part in solution.parts)
    way = Alternative(tuple(part.goal for part in solution.parts), own_cost)
    assert way in problem.alternatives(solution.goal)
    for part in solution.parts:
        assert_legal(problem, part)


def test_both_solve_whatever_can_be_solved_and_least_cost_equals_brute_force():
    for problem in map(random_problem, range(2000)):
        best = brute_force(problem, 0)
        some, cheapest = depth_first(problem).solution, least_cost(problem).solution
        assert (some is None) == (cheapest is None) == (best == inf)
        if some:
            assert_legal(problem, some)
            assert_legal(problem, cheapest)
            assert some.goal == cheapest.goal == 0
            assert some.cost >= cheapest.cost == best


def test_a_goal_that_failed_on_a_cycle_is_tried_again():
    ways = {0: [(1, 2)], 1: [(2,), ()], 2: [(1,)]}
    problem = Goals(lambda goal: [Alternative(subgoals, 1) for subgoals in ways[goal]])
    assert depth_first(problem).solution.cost == 4


@pytest.mark.parametrize("search", [depth_first, least_cost])
def test_deep_sharing_and_dense_cycles_take_one_expansion_a_goal(search):
    doubling = Goals(lambda n: [Alternative((n + 1, n + 1)) if n < 3000 else Alternative(cost=1)])
    found = search(doubling)
    assert (found.solution.cost, found.expanded) == (2**3000, 3001)
    found = search(Goals(lambda goal: [Alternative((other,)) for other in range(40)]))
    assert (found.solution, found.expanded) == (None, 40)


@pytest.mark.parametrize("search", [depth_first, least_cost])
def test_an_endless_search_stops_at_its_limit(search):
    with pytest.raises(SearchLimit):
        search(Goals(lambda goal: [Alternative((goal + 1,))]), 1000)
