"""AND-OR search: any one alternative solves a goal, and an alternative needs all its subgoals."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from typing import Generic

from wumpus.search.problem import NODE_LIMIT, S, SearchLimit
from wumpus.search.recursion import Recursive, run


@dataclass(frozen=True, slots=True)
class Alternative(Generic[S]):
    """One way to solve a goal: solve all its subgoals, and pay its cost."""

    subgoals: tuple[S, ...] = ()  # none, if it solves the goal outright
    cost: float = 0  # never negative


class AndOrProblem(ABC, Generic[S]):
    """A problem whose goals are solved by way of subgoals. `initial` is the goal to solve."""

    initial: S

    @abstractmethod
    def alternatives(self, goal: S) -> Iterable[Alternative[S]]:
        """The ways to solve the goal. A dead end has none."""


@dataclass(slots=True, eq=False)
class Solution(Generic[S]):
    """A tree that solves a goal: its parts solve the subgoals of one alternative."""

    goal: S
    parts: "list[Solution[S]]" = field(repr=False)
    cost: float  # of the whole tree: a subgoal is paid for each time that it is needed


@dataclass(slots=True)
class AndOrResult(Generic[S]):
    """The solution that a search found, if any, and how many goals it expanded."""

    solution: Solution[S] | None
    expanded: int


def _combine(goal: S, way: Alternative[S], solved: dict[S, Solution[S]]) -> Solution[S]:
    parts = [solved[subgoal] for subgoal in way.subgoals]
    return Solution(goal, parts, way.cost + sum(part.cost for part in parts))


def depth_first(problem: AndOrProblem[S], limit: float = NODE_LIMIT) -> AndOrResult[S]:
    """Find some solution, by taking the first alternative whose subgoals can all be solved."""
    solved: dict[S, Solution[S]] = {}
    tried: set[S] = set()
    expanded = 0

    def solve(goal: S) -> Recursive[bool]:
        nonlocal expanded
        if goal in solved or goal in tried:
            return goal in solved
        tried.add(goal)
        expanded += 1
        if expanded > limit:
            raise SearchLimit(limit)
        for way in problem.alternatives(goal):
            for subgoal in way.subgoals:
                if not (yield solve(subgoal)):
                    break
            else:
                solved[goal] = _combine(goal, way, solved)
                return True
        return False

    # A goal on a cycle may have failed only because it needed one that is now solved. Try again.
    known = 0
    while not run(solve(problem.initial)) and len(solved) > known:
        known = len(solved)
        tried.clear()
    return AndOrResult(solved.get(problem.initial), expanded)


def least_cost(problem: AndOrProblem[S], limit: float = NODE_LIMIT) -> AndOrResult[S]:
    """The cheapest solution, by Knuth's generalisation of Dijkstra's algorithm.

    Goals are settled from the bottom up, cheapest first, so a cycle can never support itself.
    """
    graph = _reachable(problem, limit)
    ways = [(goal, way) for goal in graph for way in graph[goal]]
    missing = [len(way.subgoals) for _, way in ways]
    needed_by = defaultdict(list)
    for index, (_, way) in enumerate(ways):
        for subgoal in way.subgoals:
            needed_by[subgoal].append(index)

    ready = [(way.cost, index) for index, (_, way) in enumerate(ways) if not way.subgoals]
    heapify(ready)
    solved: dict[S, Solution[S]] = {}
    while ready and problem.initial not in solved:
        goal, way = ways[heappop(ready)[1]]
        if goal not in solved:
            solved[goal] = _combine(goal, way, solved)
            for index in needed_by[goal]:
                missing[index] -= 1
                if not missing[index]:
                    heappush(ready, (_combine(*ways[index], solved).cost, index))
    return AndOrResult(solved.get(problem.initial), len(graph))


def _reachable(problem: AndOrProblem[S], limit: float) -> dict[S, list[Alternative[S]]]:
    graph: dict[S, list[Alternative[S]]] = {}
    goals = [problem.initial]
    while goals:
        goal = goals.pop()
        if goal not in graph:
            graph[goal] = list(problem.alternatives(goal))
            goals += (subgoal for way in graph[goal] for subgoal in way.subgoals)
            if len(graph) > limit:
                raise SearchLimit(limit)
    return graph
