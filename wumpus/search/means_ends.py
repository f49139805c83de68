"""Means-ends analysis, as in the General Problem Solver.

Take the most important difference between the state and the goal, choose an operator that removes
it, and make that operator's preconditions the goal. The recursion is kept as a stack of
intentions, so that depth-first search can take back a choice that leads nowhere.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from wumpus.search.best_first import greedy
from wumpus.search.problem import NODE_LIMIT, Problem, Result
from wumpus.search.strips import Facts, Operator, Planning
from wumpus.search.uninformed import depth_first


class Intention(NamedTuple):
    difference: str
    operator: Operator


class Agenda(NamedTuple):
    facts: Facts
    stack: tuple[Intention, ...]  # each serves a precondition of the one before it


Step = Intention | Operator  # form an intention, or carry out the latest


class GoalStack(Problem[Agenda, Step]):
    def __init__(self, planning: Planning) -> None:
        self.planning = planning
        self.initial = Agenda(planning.initial, ())

    def actions(self, state: Agenda) -> Iterator[Step]:
        facts, stack = state
        wanted = sorted(stack[-1].operator.preconditions) if stack else self.planning.goal
        differences = [fact for fact in wanted if fact not in facts]
        if not differences:
            yield stack[-1].operator
        elif not any(intention.difference in differences for intention in stack):  # a circle
            for difference in sorted(differences, key=self.planning.importance, reverse=True):
                yield from (Intention(difference, means) for means in self.means(difference, facts))

    def means(self, difference: str, facts: Facts) -> list[Operator]:
        """The operators that remove the difference, those with the least in their way first."""

        def obstacles(operator: Operator) -> list[int]:
            unmet = operator.preconditions - facts
            return sorted(map(self.planning.importance, unmet), reverse=True)

        return sorted(
            (o for o in self.planning.operators if difference in o.additions), key=obstacles
        )

    def result(self, state: Agenda, action: Step) -> Agenda:
        if isinstance(action, Intention):
            return Agenda(state.facts, (*state.stack, action))
        return Agenda(self.planning.result(state.facts, action), state.stack[:-1])

    def is_goal(self, state: Agenda) -> bool:
        return self.planning.is_goal(state.facts)


@dataclass(slots=True)
class MeansEndsResult(Result[Facts, Operator]):
    intentions: list[tuple[int, Intention]]  # in the order formed, each with its depth


def means_ends(problem: Planning, limit: float = NODE_LIMIT) -> MeansEndsResult:
    found = depth_first(GoalStack(problem), limit)
    if found.goal is None:
        # Some plans need a step that removes no present difference. Only a full search can tell.
        full = greedy(problem, limit)
        return MeansEndsResult(full.goal, found.expanded + full.expanded, [])
    plan = [step for step in found.goal.actions() if isinstance(step, Operator)]
    intentions = [
        (len(node.state.stack) - 1, node.action)
        for node in found.goal.path()
        if isinstance(node.action, Intention)
    ]
    return MeansEndsResult(problem.execute(plan), found.expanded, intentions)
