"""Every cheapest solution, where the other searches stop at one."""

from collections.abc import Iterator
from heapq import heappop, heappush

from wumpus.search.problem import NODE_LIMIT, A, Node, Problem, S, SearchLimit


def all_cheapest(
    problem: Problem[S, A], cost: float, limit: float = NODE_LIMIT
) -> Iterator[list[A]]:
    """The actions of each solution, given the `cost` of the cheapest. No step may be free."""
    arrivals = _cheapest_arrivals(problem, cost, limit)
    # Work back from the goals. A tail is a state, with the actions from there to a goal.
    tails: list[tuple[S, list[A]]] = [(state, []) for state in arrivals if problem.is_goal(state)]
    while tails:
        state, actions = tails.pop()
        for node in reversed(arrivals[state]):
            if node.parent and node.action is not None:
                tails.append((node.parent.state, [node.action, *actions]))
            else:
                yield actions


def _cheapest_arrivals(
    problem: Problem[S, A], bound: float, limit: float
) -> dict[S, list[Node[S, A]]]:
    """Uniform-cost search that keeps ties, over the states that may lie on a path within bound."""
    arrivals: dict[S, list[Node[S, A]]] = {}
    frontier: list[tuple[float, int, Node[S, A]]] = [(0, 0, Node(problem.initial))]
    made = 0
    while frontier:
        cost, _, node = heappop(frontier)
        if node.state in arrivals:
            if cost == arrivals[node.state][0].path_cost:
                arrivals[node.state].append(node)
            continue
        arrivals[node.state] = [node]
        for child in node.children(problem):
            if child.path_cost + problem.heuristic(child.state) <= bound:
                made += 1
                if made > limit:
                    raise SearchLimit(limit)
                heappush(frontier, (child.path_cost, made, child))
    return arrivals
