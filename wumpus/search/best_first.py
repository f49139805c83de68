"""Best-first search, and the strategies that differ only in what they call best."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf

from wumpus.search.problem import NODE_LIMIT, A, Node, Problem, Result, S, SearchLimit


def best_first(
    problem: Problem[S, A], priority: Callable[[S, float], float], limit: float = NODE_LIMIT
) -> Result[S, A]:
    """Always expand the node with the lowest `priority(state, path_cost)`.

    Ties go to the node furthest along its path, and then to the oldest.
    """
    frontier: list[tuple[float, float, int, Node[S, A]]] = [(0, 0, 0, Node(problem.initial))]
    cheapest: dict[S, float] = {problem.initial: 0}
    expanded = made = 0
    while frontier:
        node = heappop(frontier)[-1]
        state = node.state
        if node.path_cost > cheapest[state]:
            continue
        if problem.is_goal(state):
            return Result(node, expanded)
        if made > limit:
            raise SearchLimit(limit)
        expanded += 1
        for action, child, cost in problem.successors(state, node.path_cost):
            if cost < cheapest.get(child, inf):
                cheapest[child] = cost
                made += 1
                entry = (priority(child, cost), -cost, made, Node(child, node, action, cost))
                heappush(frontier, entry)
    return Result(None, expanded)


def uniform_cost(problem: Problem[S, A], limit: float = NODE_LIMIT) -> Result[S, A]:
    """Uniform-cost search: expand the node whose path is cheapest."""
    return best_first(problem, lambda state, cost: cost, limit)


def greedy(problem: Problem[S, A], limit: float = NODE_LIMIT) -> Result[S, A]:
    """Greedy best-first search: expand the node that the heuristic puts nearest to a goal."""
    return best_first(problem, lambda state, cost: problem.heuristic(state), limit)


def a_star(problem: Problem[S, A], limit: float = NODE_LIMIT) -> Result[S, A]:
    """A* search: expand the node with the least sum of path cost and heuristic."""
    return best_first(problem, lambda state, cost: cost + problem.heuristic(state), limit)
