"""Searches that look at neither costs nor estimates."""

from collections import deque
from collections.abc import Iterator

from wumpus.search.problem import NODE_LIMIT, A, Node, Problem, Result, S, SearchLimit


def child(problem: Problem[S, A], node: Node[S, A], action: A) -> Node[S, A]:
    cost = node.path_cost + problem.step_cost(node.state, action)
    return Node(problem.result(node.state, action), node, action, cost)


def children(problem: Problem[S, A], node: Node[S, A]) -> Iterator[Node[S, A]]:
    return (child(problem, node, action) for action in problem.actions(node.state))


def depth_first(problem: Problem[S, A], limit: float = NODE_LIMIT) -> Result[S, A]:
    """Take the first action that leads somewhere new, and back up at a dead end."""
    untried = [iter([Node[S, A](problem.initial)])]  # at each depth, the nodes still to try
    visited: set[S] = set()
    while untried:
        node = next(untried[-1], None)
        if node is None:
            untried.pop()
        elif problem.is_goal(node.state):
            return Result(node, len(visited))
        elif node.state not in visited:
            visited.add(node.state)
            if len(visited) > limit:
                raise SearchLimit(limit)
            untried.append(children(problem, node))
    return Result(None, len(visited))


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
