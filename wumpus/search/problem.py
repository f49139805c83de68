"""What a search problem is, and what a search of one returns."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from wumpus.errors import InputError

S = TypeVar("S", bound=Hashable)  # a state
A = TypeVar("A")  # an action

NODE_LIMIT = 2_000_000


class SearchLimit(InputError):
    """A search made more nodes than it was allowed."""

    def __init__(self, limit: float) -> None:
        super().__init__(f"the search stopped at its limit of {limit:,} nodes, without an answer")


class Problem(ABC, Generic[S, A]):
    """A search problem: find actions that lead from the `initial` state to a goal."""

    initial: S

    @abstractmethod
    def actions(self, state: S) -> Iterable[A]:
        """The actions that are possible in the state."""

    @abstractmethod
    def result(self, state: S, action: A, /) -> S:
        """The state that the action leads to."""

    @abstractmethod
    def is_goal(self, state: S) -> bool:
        """Does the state solve the problem?"""

    def step_cost(self, state: S, action: A) -> float:
        """What it costs to take the action in the state."""
        return 1

    def heuristic(self, state: S) -> float:
        """A guess at the cost still to pay. A* finds the cheapest path if it is never too high."""
        return 0

    def successors(self, state: S, cost: float) -> Iterable[tuple[A, S, float]]:
        """Each action in a state that was reached at this cost, its result, and the cost then."""
        for action in self.actions(state):
            yield action, self.result(state, action), cost + self.step_cost(state, action)


@dataclass(slots=True, eq=False)
class Node(Generic[S, A]):
    """A node of the search tree: a state, and how it was reached."""

    state: S
    parent: "Node[S, A] | None" = field(default=None, repr=False)
    action: A | None = None
    path_cost: float = 0

    def children(self, problem: Problem[S, A]) -> "list[Node[S, A]]":
        """Expand the node: a new one for each possible action."""
        successors = problem.successors(self.state, self.path_cost)
        return [Node(state, self, action, cost) for action, state, cost in successors]

    def path(self) -> "list[Node[S, A]]":
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def actions(self) -> list[A]:
        """The actions from the root to this node."""
        return [node.action for node in self.path() if node.action is not None]


@dataclass(slots=True)
class Result(Generic[S, A]):
    """The goal node that a search found, and how many nodes it expanded."""

    goal: Node[S, A] | None  # None when there is no solution
    expanded: int
