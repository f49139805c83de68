import random

import pytest

from wumpus.search.hierarchical import hierarchical
from wumpus.search.means_ends import means_ends
from wumpus.search.problem import SearchLimit
from wumpus.search.strips import Planning, operator
from wumpus.search.uninformed import breadth_first


def random_problem(seed):
    rng = random.Random(seed)

    def facts(least, most):
        return rng.sample("abcdef", rng.randint(least, most))

    operators = [operator(f"op{n}", facts(0, 2), facts(1, 2), facts(0, 3)) for n in range(6)]
    criticality = {fact: rng.randint(0, 2) for fact in "abcdef"}
    return Planning(frozenset(facts(0, 3)), tuple(facts(0, 3)), operators, criticality)


@pytest.mark.parametrize("plan", [means_ends, hierarchical, breadth_first])
def test_a_plan_costs_what_the_problem_says_its_steps_cost(plan):
    class Dear(Planning):
        def step_cost(self, state, action):
            return 5

    steps = [operator("first", [], ["a"]), operator("second", ["a"], ["b"])]
    assert plan(Dear(frozenset(), ("b",), steps)).goal.path_cost == 10


@pytest.mark.parametrize("plan", [means_ends, hierarchical])
def test_a_legal_plan_is_found_exactly_when_there_is_one(plan):
    for problem in map(random_problem, range(1000)):
        goal = plan(problem).goal
        assert (goal is None) == (breadth_first(problem).goal is None)
        if goal:
            facts = set(problem.initial)
            for step in goal.actions():
                assert step in problem.operators
                assert step.preconditions <= facts
                facts = facts - step.deletions | step.additions
            assert facts >= set(problem.goal)


def test_the_most_important_difference_goes_first():
    operators = [operator(name, [], [name]) for name in "abc"]
    found = means_ends(Planning(frozenset(), ("a", "b", "c"), operators, {"c": 1}))
    assert [step.name for step in found.goal.actions()] == ["c", "a", "b"]


def test_an_outline_that_cannot_be_refined_is_given_up():
    operators = [operator("fly", ["wings"], ["there"]), operator("walk", ["shoes"], ["there"])]
    found = hierarchical(Planning(frozenset(["shoes"]), ("there",), operators, {"there": 1}))
    assert [[step.name for step in level] for level in found.levels] == [["fly"], ["walk"]]


@pytest.mark.parametrize("plan", [means_ends, hierarchical])
def test_a_deep_chain_of_preconditions_is_solved_or_stopped_at_the_limit(plan):
    operators = [operator(f"to {n + 1}", [str(n)], [str(n + 1)], [str(n)]) for n in range(1100)]
    problem = Planning(frozenset(["0"]), ("1100",), operators)
    assert plan(problem).goal.path_cost == 1100
    with pytest.raises(SearchLimit):
        plan(problem, 100)
