"""The order in which counting decides variables: a tree whose branches are independent."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from kb.syntax.cnf import Clause

_DENSE = 100  # neighbours; once every variable has more, the tree will not branch again


def elimination_tree(clauses: Iterable[Clause], variables: int) -> list[list[int]]:
    """The children of each variable, and at index 0 the roots.

    Every clause lies along one path down the tree, so once a variable and those above it have
    values, no clause joins two of its subtrees. The tree is built from the leaves, always by
    removing a variable with the fewest neighbours and making those neighbours of each other.
    """
    neighbours: list[set[int]] = [set() for _ in range(variables + 1)]
    for clause in clauses:
        members = set(map(abs, clause))
        for variable in members:
            neighbours[variable] |= members - {variable}

    removed: dict[int, int] = {}  # each variable, and how many were removed before it
    queue = [(len(neighbours[variable]), variable) for variable in range(1, variables + 1)]
    heapify(queue)
    while queue and queue[0][0] <= _DENSE:
        degree, variable = heappop(queue)
        around = neighbours[variable]
        if variable not in removed and degree == len(around):
            removed[variable] = len(removed)
            for other in around:
                neighbours[other] |= around
                neighbours[other] -= {variable, other}
                heappush(queue, (len(neighbours[other]), other))

    # The variables that are left all lie on one path at the top of the tree.
    trunk = list(dict.fromkeys(v for _, v in sorted(queue) if v not in removed))
    for height, variable in enumerate(trunk, 1):
        removed[variable] = len(removed)
        neighbours[variable] = set(trunk[height : height + 1])

    children: list[list[int]] = [[] for _ in neighbours]
    for variable in removed:
        children[min(neighbours[variable], key=removed.__getitem__, default=0)].append(variable)
    return children


def preorder(children: list[list[int]]) -> list[int]:
    """0 and the variables, each followed at once by its whole subtree."""
    order, stack = [], [0]
    while stack:
        order.append(variable := stack.pop())
        stack += reversed(children[variable])
    return order
