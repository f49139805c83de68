"""Searches that look at neither costs nor estimates."""

from collections import deque
from collections.abc import Iterator

from wumpus.collector import collecting_rarely
from wumpus.search.problem import NODE_LIMIT, A, Node, Problem, Result, S, SearchLimit


def child(problem: Problem[S, A], node: Node[S, A], action: A) -> Node[S, A]:
    cost = node.path_cost + problem.step_cost(node.state, action)
    return Node(problem.result(node.state, action), node, action, cost)


def children(problem: Problem[S, A], node: Node[S, A]) -> Iterator[Node[S, A]]:
    return (child(problem, node, action) for action in problem.actions(node.state))


@collecting_rarely()
def depth_first(problem: Problem[S, A], limit: float = NODE_LIMIT) -> Result[S, A]:
    """Expand the newest node first: go on until a dead end, and only then back up."""
    frontier = [Node[S, A](problem.initial)]
    visited: set[S] = set()
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return Result(node, len(visited))
        if node.state not in visited:
            visited.add(node.state)
            fresh = [new for new in children(problem, node) if new.state not in visited]
            frontier += reversed(fresh)  # so that the first action is tried first
            if len(visited) + len(frontier) > limit:
                raise SearchLimit(limit)
    return Result(None, len(visited))


@collecting_rarely()
def breadth_first(problem: Problem[S, A], limit: float = NODE_LIMIT) -> Result[S, A]:
    """Expand the oldest node first, and so find a solution with the fewest actions."""
    root = Node[S, A](problem.initial)
    if problem.is_goal(root.state):
        return Result(root, 0)
    frontier = deque([root])
    reached = {root.state}
    expanded = 0
    while frontier:
        expanded += 1
        for node in children(problem, frontier.popleft()):
            if problem.is_goal(node.state):
                return Result(node, expanded)
            if node.state not in reached:
                reached.add(node.state)
                if len(reached) > limit:
                    raise SearchLimit(limit)
                frontier.append(node)
    return Result(None, expanded)
