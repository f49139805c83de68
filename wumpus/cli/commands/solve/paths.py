"""The problems whose answer is a sequence of actions."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import click

from wumpus.classics.blocks import Blocks
from wumpus.classics.classic import Classic
from wumpus.classics.farmer import Farmer
from wumpus.classics.maze import Maze
from wumpus.classics.missionaries import Missionaries
from wumpus.classics.monkey import Monkey
from wumpus.classics.puzzle import HEURISTICS, Puzzle, parse_board, typed_width
from wumpus.cli.commands.solve.report import Report, Strategies, present, search_options
from wumpus.errors import InputError
from wumpus.search.all_cheapest import all_cheapest
from wumpus.search.best_first import a_star, greedy, uniform_cost
from wumpus.search.hierarchical import HierarchicalResult, hierarchical
from wumpus.search.means_ends import MeansEndsResult, means_ends
from wumpus.search.problem import A, Result, S
from wumpus.search.uninformed import breadth_first, depth_first
from wumpus.wording import counted

SEARCHES: Strategies = {
    "depth-first": depth_first,
    "breadth-first": breadth_first,
    "uniform-cost": uniform_cost,
    "greedy": greedy,
    "a-star": a_star,
}
PLANNERS: Strategies = {"means-ends": means_ends, "hierarchical": hierarchical, **SEARCHES}
PLANNING_LIMIT = 200_000  # a set of facts takes several times the memory of the other states
MAX_SOLUTIONS = 1000
TEXTBOOK_GOAL = "1 2 3 8 0 4 7 6 5"

all_option = click.option("--all", "every", is_flag=True, help="List every cheapest solution.")


@click.command()
@click.option("--people", default=3, help="How many missionaries, and how many cannibals.")
@click.option("--boat", default=2, help="How many the boat holds.")
@all_option
@search_options(SEARCHES, "a-star")
def missionaries(people: int, boat: int, **options: Any) -> None:
    """Cross a river with missionaries never outnumbered."""
    _solve(Missionaries(people, boat), SEARCHES, **options)


@click.command()
@click.option("--goods", default="wolf goat cabbage", help="What he has to ferry.")
@click.option("--eats", default="wolf-goat goat-cabbage", help="Pairs, each EATER-FOOD.")
@click.option("--boat", default=1, help="How many goods he can take at a time.")
@all_option
@search_options(SEARCHES, "a-star")
def farmer(goods: str, eats: str, boat: int, **options: Any) -> None:
    """Ferry goods over a river with nothing eaten."""
    _solve(Farmer(goods, eats, boat), SEARCHES, **options)


@click.command()
@click.option("--doors", default="a-b b-c b-e c-d d-e e-f e-g", help="a-b costs 1; a-b:3 costs 3.")
@click.option("--start", default="a", help="The room to start in.")
@click.option("--goal", default="g", help="The room to reach.")
@all_option
@search_options(SEARCHES, "a-star")
def maze(doors: str, start: str, goal: str, **options: Any) -> None:
    """Find a way through rooms whose doors open both ways."""
    _solve(Maze(doors, start, goal), SEARCHES, **options)


@click.command()
@click.option("--start", default="2 8 3 1 6 4 7 0 5", help="The tiles; 0 is the gap, / ends a row.")
@click.option("--goal", help=f"[default: {TEXTBOOK_GOAL} for 9 squares, else in order, gap last]")
@click.option("--width", type=int, help="The number of columns.  [default: as typed, or square]")
@click.option(
    "--heuristic", type=click.Choice([*HEURISTICS]), default="manhattan", help="For greedy and A*."
)
@all_option
@search_options(SEARCHES, "a-star")
def puzzle(start: str, goal: str | None, width: int | None, heuristic: str, **options: Any) -> None:
    """Slide tiles into place. An action is the way that the gap moves."""
    board = parse_board(start)
    if goal is None:
        goal = TEXTBOOK_GOAL if len(board) == 9 else str([*range(1, len(board)), 0])
    width = typed_width(start, goal, width=width)
    _solve(Puzzle(board, parse_board(goal), width, heuristic), SEARCHES, **options)


@click.command()
@click.option("--monkey", "monkey_at", default="a", help="Where the monkey is.")
@click.option("--box", default="b", help="Where the box is.")
@click.option("--bananas", default="c", help="The place that the bananas hang above.")
@click.option("--on-box", is_flag=True, help="The monkey starts on the box.")
@all_option
@search_options(PLANNERS, "hierarchical", PLANNING_LIMIT)
def monkey(monkey_at: str, box: str, bananas: str, on_box: bool, **options: Any) -> None:
    """Plan how a monkey reaches the bananas."""
    _solve(Monkey(monkey_at, box, bananas, on_box), PLANNERS, **options)


@click.command()
@click.option("--start", default="A B C", help="Stacks, each top first: in CA, C is on A.")
@click.option("--goal", default="A on B, B on C", help="Facts (also `A on table`), or stacks.")
@all_option
@search_options(PLANNERS, "a-star", PLANNING_LIMIT)
def blocks(start: str, goal: str, **options: Any) -> None:
    """Plan how one arm restacks blocks."""
    _solve(Blocks(start, goal), PLANNERS, **options)


def _solve(problem: Classic[S, A], strategies: Strategies, every: bool, **options: Any) -> None:
    if every and options["strategy"] == "all":
        raise InputError("--all lists solutions and --strategy all compares strategies: choose one")

    def solve(search: Callable[..., Result[S, A]], limit: int) -> Report:
        found = problem.solve(search, limit)
        report = _report(problem, found)
        _add_reasoning(report, found)
        if every:
            _add_solutions(report, problem, limit)
        return report

    present(solve, strategies, **options)


def _report(problem: Classic[S, A], found: Result[S, A]) -> Report:
    if found.goal is None:
        return Report.unsolvable(found.expanded, problem.why_unsolvable)
    path, cost = found.goal.path(), found.goal.path_cost
    actions = [str(action) for action in found.goal.actions()]
    states = [problem.describe(node.state) for node in path]
    return Report(
        {"actions": actions, "cost": cost, "expanded": found.expanded, "states": states},
        {"actions": len(actions), "cost": cost, "expanded": found.expanded},
        f"{counted(len(actions), 'action')}, cost {cost:,}; "
        f"{counted(found.expanded, 'node')} expanded.",
        [
            {"action": action, "state": state, "cost": node.path_cost}
            for action, state, node in zip(["start", *actions], states, path, strict=True)
        ],
    )


def _add_reasoning(report: Report, found: Result[Any, Any]) -> None:
    if isinstance(found, HierarchicalResult):
        report.data["levels"] = [[str(step) for step in plan] for plan in found.levels]
        for number, plan in enumerate(report.data["levels"], 1):
            report.notes.append(f"Level {number}: {' '.join(plan) or 'nothing to do'}")
    if isinstance(found, MeansEndsResult):
        report.data["differences"] = [
            {"depth": depth, "difference": difference, "operator": str(means)}
            for depth, (difference, means) in found.intentions
        ]
        for depth, (difference, means) in found.intentions:
            report.notes.append(f"{'  ' * depth}To get {difference}: {means}")


def _add_solutions(report: Report, problem: Classic[S, A], limit: int) -> None:
    best = problem.solve(a_star, limit).goal
    plans = all_cheapest(problem.with_every_action(), best.path_cost, limit) if best else []
    solutions = [[str(action) for action in plan] for plan in islice(plans, MAX_SOLUTIONS + 1)]
    more = len(solutions) > MAX_SOLUTIONS
    del solutions[MAX_SOLUTIONS:]
    report.data |= {"solutions": solutions, "more_solutions": more}
    if best:
        report.steps = [
            {"solution": number, "actions": ", ".join(plan), "cost": best.path_cost}
            for number, plan in enumerate(solutions, 1)
        ]
        total = counted(len(solutions), "cheapest solution")
        report.notes.append(
            f"Stopped at the limit of {total}; there are more." if more else f"{total}:"
        )
