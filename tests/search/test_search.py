"""The state-space searches, on random graphs, against brute force."""

import gc
import random
from itertools import pairwise

import pytest

from wumpus.search.all_cheapest import all_cheapest
from wumpus.search.best_first import a_star, greedy, uniform_cost
from wumpus.search.problem import Problem, SearchLimit
from wumpus.search.uninformed import breadth_first, depth_first

STRATEGIES = [depth_first, breadth_first, uniform_cost, greedy, a_star]


class Graph(Problem):
    """One-way edges with costs. The heuristic is admissible, but seldom consistent."""

    initial = 0

    def __init__(self, seed):
        rng = random.Random(seed)
        nodes = range(rng.randint(1, 8))
        self.edges = {
            n: {m: rng.randint(1, 3) for m in nodes if rng.random() < 0.35} for n in nodes
        }
        self.goals = {rng.choice(nodes), nodes[-1]}
        self.guess = {
            n: rng.randint(0, min(map(self.cost, self.routes([n])), default=9)) for n in nodes
        }

    def routes(self, route):
        if route[-1] in self.goals:
            yield route
        for node in self.edges[route[-1]]:
            if node not in route:
                yield from self.routes([*route, node])

    def cost(self, route):
        return sum(self.edges[a][b] for a, b in pairwise(route))

    def actions(self, state):
        return self.edges[state]

    def result(self, state, action):
        return action

    def is_goal(self, state):
        return state in self.goals

    def step_cost(self, state, action):
        return self.edges[state][action]

    def heuristic(self, state):
        return self.guess[state]


class Counting(Problem):
    initial = 0

    def __init__(self, goal):
        self.goal = goal

    def actions(self, state):
        return [1]

    def result(self, state, action):
        return state + action

    def is_goal(self, state):
        return state == self.goal


GRAPHS = [Graph(seed) for seed in range(500)]


@pytest.mark.parametrize("search", STRATEGIES)
def test_a_legal_route_is_found_exactly_when_there_is_one(search):
    for graph in GRAPHS:
        routes, goal = list(graph.routes([0])), search(graph).goal
        assert (goal is not None) == bool(routes)
        if goal:
            route = [0, *goal.actions()]
            assert route in routes
            assert goal.path_cost == graph.cost(route)


def test_the_optimal_strategies_are_optimal():
    for graph in GRAPHS:
        if routes := list(graph.routes([0])):
            cheapest = min(map(graph.cost, routes))
            assert uniform_cost(graph).goal.path_cost == a_star(graph).goal.path_cost == cheapest
            assert len(breadth_first(graph).goal.path()) == min(map(len, routes))


def test_all_cheapest_lists_each_cheapest_route_once():
    for graph in GRAPHS:
        if routes := list(graph.routes([0])):
            cost = min(map(graph.cost, routes))
            expected = [route[1:] for route in routes if graph.cost(route) == cost]
            assert sorted(all_cheapest(graph, cost)) == sorted(expected)


def test_depth_first_follows_the_first_action_to_the_end():
    graph = Graph(0)
    graph.edges, graph.goals = {0: {1: 1, 3: 1}, 1: {0: 1, 2: 1}, 2: {3: 1}, 3: {}}, {3}
    assert depth_first(graph).goal.actions() == [1, 2, 3]


@pytest.mark.parametrize("search", STRATEGIES)
def test_a_long_path_is_no_trouble(search):
    found = search(Counting(5000))
    assert found.goal.path_cost == 5000
    assert "path_cost=5000" in repr(found)


@pytest.mark.parametrize("search", [*STRATEGIES, lambda p, n: list(all_cheapest(p, 9999, n))])
def test_an_endless_search_stops_at_its_limit(search):
    with pytest.raises(SearchLimit, match="1,000 nodes"):
        search(Counting(-1), 1000)
    assert gc.isenabled()
