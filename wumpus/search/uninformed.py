"""Searches that look at neither costs nor estimates."""

from collections import deque

from wumpus.search.problem import NODE_LIMIT, A, Node, Problem, Result, S, SearchLimit


def depth_first(problem: Problem[S, A], limit: float = NODE_LIMIT) -> Result[S, A]:
    """Depth-first search: expand the newest node, and back up only at a dead end."""
    frontier = [Node[S, A](problem.initial)]
    visited: set[S] = set()
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return Result(node, len(visited))
        if node.state not in visited:
            visited.add(node.state)
            fresh = [new for new in node.children(problem) if new.state not in visited]
            frontier += reversed(fresh)  # so that the first action is tried first
            if len(visited) + len(frontier) > limit:
                raise SearchLimit(limit)
    return Result(None, len(visited))


def breadth_first(problem: Problem[S, A], limit: float = NODE_LIMIT) -> Result[S, A]:
    """Breadth-first search: expand the oldest node, and so find the fewest actions."""
    root = Node[S, A](problem.initial)
    if problem.is_goal(root.state):
        return Result(root, 0)
    frontier = deque([root])
    reached = {root.state}
    expanded = 0
    while frontier:
        expanded += 1
        for node in frontier.popleft().children(problem):
            if problem.is_goal(node.state):
                return Result(node, expanded)
            if node.state not in reached:
                reached.add(node.state)
                if len(reached) > limit:
                    raise SearchLimit(limit)
                frontier.append(node)
    return Result(None, expanded)
