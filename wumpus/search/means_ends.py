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
    """A fact that is wanted but does not hold, and the operator chosen to bring it about."""

    difference: str
    operator: Operator


class Agenda(NamedTuple):
    """A state of the analysis: the facts that hold, and the intentions not yet carried out."""

    facts: Facts
    stack: tuple[Intention, ...]  # each serves a precondition of the one before it


Choice = Intention | Operator  # form an intention, or carry out the latest


class GoalStack(Problem[Agenda, Choice]):
    """The choices of means-ends analysis, stated as a search problem."""

    def __init__(self, planning: Planning) -> None:
        self.planning = planning
        self.initial = Agenda(planning.initial, ())

    def actions(self, state: Agenda) -> Iterator[Choice]:
        facts, stack = state
        wanted = sorted(stack[-1].operator.preconditions) if stack else self.planning.goal
        differences = [fact for fact in wanted if fact not in facts]
        if not differences:
            yield stack[-1].operator
        # A difference that is already on the stack would lead round in a circle.
        elif not any(intention.difference in differences for intention in stack):
            for difference in sorted(differences, key=self.planning.importance, reverse=True):
                yield from (Intention(difference, means) for means in self.means(difference, facts))

    def means(self, difference: str, facts: Facts) -> list[Operator]:
        """The operators that remove the difference, the nearest to being applicable first."""

        def unmet_importance(operator: Operator) -> list[int]:
            unmet = operator.preconditions - facts
            return sorted(map(self.planning.importance, unmet), reverse=True)

        return sorted(
            (o for o in self.planning.operators if difference in o.additions), key=unmet_importance
        )

    def result(self, state: Agenda, action: Choice) -> Agenda:
        if isinstance(action, Intention):
            return Agenda(state.facts, (*state.stack, action))
        return Agenda(self.planning.result(state.facts, action), state.stack[:-1])

    def is_goal(self, state: Agenda) -> bool:
        return self.planning.is_goal(state.facts)


@dataclass(slots=True)
class MeansEndsResult(Result[Facts, Operator]):
    """A result that also has the intentions that led to the plan."""

    intentions: list[tuple[int, Intention]]  # in the order formed, each with its depth


def means_ends(problem: Planning, limit: float = NODE_LIMIT) -> MeansEndsResult:
    """Find a plan by means-ends analysis or, if that fails, by greedy search."""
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
