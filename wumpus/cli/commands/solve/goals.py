"""The problem whose answer is a tree of goals."""

from collections.abc import Callable
from typing import Any

import click

from wumpus.classics.and_or_graph import AndOrGraph, outline
from wumpus.cli.commands.solve.report import Report, Strategies, present, search_options
from wumpus.search.and_or import AndOrResult, depth_first, least_cost
from wumpus.wording import counted

STRATEGIES: Strategies = {"depth-first": depth_first, "least-cost": least_cost}

# Nothing solves "lift", "ticket" is on a cycle, and the first way that works is not the cheapest.
TRIP = (
    "trip -> lift | taxi flight | ticket train; taxi : 3; flight : 9; "
    "ticket -> voucher | cash; voucher -> ticket; cash : 2; train : 4"
)


@click.command("and-or")
@click.option("--graph", default=TRIP, help="Rules, separated by semicolons.")
@click.option("--goal", help="[default: that of the first rule]")
@search_options(STRATEGIES, "least-cost")
def and_or(graph: str, goal: str | None, **options: Any) -> None:
    """Solve a goal by way of its subgoals.

    \b
    a -> b c : 2 | d    a needs b and c, plus a cost of 2; or d, plus 1
    b : 3               b is solved outright at a cost of 3
    c                   c is solved outright at no cost

    A goal with no rule is a dead end.
    """
    problem = AndOrGraph(graph, goal)

    def solve(search: Callable[..., AndOrResult[str]], limit: int) -> Report:
        report = _report(search(problem, limit))
        report.data["dead_ends"] = dead_ends = problem.dead_ends()
        if dead_ends:
            report.notes.append(f"Dead ends, with no rule: {' '.join(dead_ends)}")
        return report

    present(solve, STRATEGIES, **options)


def _report(found: AndOrResult[str]) -> Report:
    if found.solution is None:
        return Report.unsolvable(found.expanded)
    cost = found.solution.cost
    goals = [(s.goal, " ".join(p.goal for p in s.parts), s.cost) for s in outline(found.solution)]
    actions = [f"{goal} -> {parts}" if parts else goal for goal, parts, _ in goals]
    return Report(
        {"actions": actions, "cost": cost, "expanded": found.expanded},
        {"goals": len(goals), "cost": cost, "expanded": found.expanded},
        f"cost {cost:,}; {counted(found.expanded, 'node')} expanded.",
        [
            {"goal": goal, "needs": parts or "-", "total cost": total}
            for goal, parts, total in goals
        ],
    )
