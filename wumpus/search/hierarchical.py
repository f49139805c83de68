"""Hierarchical planning, as in ABSTRIPS.

Plan with the most critical facts alone. Then bring in the next most critical, and fill the gaps
that they open before each step of the plan so far, until no fact is left out.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from wumpus.search.means_ends import means_ends
from wumpus.search.problem import NODE_LIMIT, Result
from wumpus.search.strips import Facts, Operator, Planning

Plan = list[Operator]


@dataclass(slots=True)
class HierarchicalResult(Result[Facts, Operator]):
    """A result that also has the plan at each level of abstraction."""

    levels: list[Plan]  # from the most abstract to the finished plan


def hierarchical(problem: Planning, limit: float = NODE_LIMIT) -> HierarchicalResult:
    """Find a plan by ABSTRIPS, filling the gaps at each level by means-ends analysis."""
    conditions = set(problem.goal).union(*(action.preconditions for action in problem.operators))
    levels: list[Plan] = []
    plan: Plan | None = []
    expanded = 0

    def refine(outline: Plan, visible: Facts) -> Plan | None:
        """The outline, with whatever steps it takes to meet its visible conditions."""
        nonlocal expanded
        real = {  # each operator without its hidden preconditions, and the operator itself
            replace(operator, preconditions=operator.preconditions & visible): operator
            for operator in problem.operators
        }
        state, steps = problem.initial, []
        for step in [*outline, None]:  # None stands for the goal
            wanted: Iterable[str] = sorted(step.preconditions) if step else problem.goal
            goal = tuple(fact for fact in wanted if fact in visible)
            gap = means_ends(Planning(state, goal, list(real), problem.criticality), limit)
            expanded += gap.expanded
            if gap.goal is None:
                return None
            state = gap.goal.state
            steps += [real[action] for action in gap.goal.actions()]
            if step:
                state = problem.result(state, step)
                steps.append(step)
        return steps

    for level in sorted(set(map(problem.importance, conditions)), reverse=True):
        visible = frozenset(fact for fact in conditions if problem.importance(fact) >= level)
        plan = refine(levels[-1] if levels else [], visible)
        if plan is None and levels:
            plan = refine([], visible)  # the outline cannot be completed, so plan without it
        if plan is None:
            break
        levels.append(plan)
    return HierarchicalResult(None if plan is None else problem.execute(plan), expanded, levels)
