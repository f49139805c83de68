"""Planning problems in the STRIPS style: a state is the set of facts that hold in it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from wumpus.search.problem import Node, Problem

Facts = frozenset[str]


@dataclass(frozen=True, slots=True)
class Operator:
    """An action: the facts that it needs, those that it adds and those that it deletes."""

    name: str
    preconditions: Facts
    additions: Facts
    deletions: Facts

    def __str__(self) -> str:
        return self.name


def operator(
    name: str, needs: Iterable[str], adds: Iterable[str], deletes: Iterable[str] = ()
) -> Operator:
    """Make an `Operator` from any collections of facts."""
    return Operator(name, frozenset(needs), frozenset(adds), frozenset(deletes))


@dataclass
class Planning(Problem[Facts, Operator]):
    """A planning problem. It is a `Problem`, so any state-space search can solve it."""

    initial: Facts
    goal: tuple[str, ...]  # of two facts that are equally critical, the earlier is tried first
    operators: list[Operator]
    criticality: Mapping[str, int] = field(default_factory=dict)  # 0 for a fact not listed

    def actions(self, state: Facts) -> Iterator[Operator]:
        return (action for action in self.operators if action.preconditions <= state)

    def result(self, state: Facts, action: Operator) -> Facts:
        return (state - action.deletions) | action.additions

    def is_goal(self, state: Facts) -> bool:
        return state.issuperset(self.goal)

    def importance(self, fact: str) -> int:
        """The criticality of the fact: planners deal with the highest first."""
        return self.criticality.get(fact, 0)

    def execute(self, plan: Iterable[Operator]) -> Node[Facts, Operator]:
        """The node that the plan leads to from the initial state."""
        node = Node[Facts, Operator](self.initial)
        for action in plan:
            cost = node.path_cost + self.step_cost(node.state, action)
            node = Node(self.result(node.state, action), node, action, cost)
        return node
