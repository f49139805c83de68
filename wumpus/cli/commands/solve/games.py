"""The problems whose answer is the value of a game."""

from collections.abc import Callable
from typing import Any

import click

from wumpus.classics.game_tree import GameTree, Subtree
from wumpus.classics.nim import Heap, Nim
from wumpus.cli.commands.solve.report import Report, Strategies, present, search_options
from wumpus.search.game import Game, GameResult
from wumpus.search.minimax import alpha_beta, minimax, sss_star
from wumpus.search.problem import S
from wumpus.wording import counted

STRATEGIES: Strategies = {"minimax": minimax, "alpha-beta": alpha_beta, "best-first": sss_star}
SMALL_HEAP = 16  # up to here, the whole tree of Nim is searched in a moment


@click.command("game-tree")
@click.option(
    "--tree",
    default="[[[3,5,4],[7,5,4]],[[4,3,2],[3,8,6]]]",
    help="Nested lists of any shape; a number is a leaf.",
)
@search_options(STRATEGIES, "alpha-beta")
def game_tree(tree: str, **options: Any) -> None:
    """Find the value of a game tree. The first player maximises."""
    game = GameTree(tree)

    def solve(search: Callable[..., GameResult[Subtree, int]], limit: int) -> Report:
        found = search(game, limit)
        report = _report(game, found, "branch", game.describe)
        values = [leaf.value for leaf in found.leaves]
        report.data |= {"total_leaves": len(game.leaves), "leaves_read": values}
        report.notes = [
            f"Read {len(values):,} of {counted(len(game.leaves), 'leaf', 'leaves')}: "
            + game.showing_only(found.leaves),
            f"In the order: {' '.join(map(str, values))}",
        ]
        return report

    present(solve, STRATEGIES, **options)


@click.command()
@click.option("--sticks", default=12, help="How many there are in the heap.")
@click.option("--take", default=3, help="The most that one move takes.")
@click.option(
    "--table/--no-table",
    default=None,
    help=f"Search a position once, however it is reached.  [default: above {SMALL_HEAP} sticks]",
)
@search_options(STRATEGIES, "alpha-beta")
def nim(sticks: int, take: int, table: bool | None, **options: Any) -> None:
    """Take sticks in turn; whoever takes the last one loses."""
    game = Nim(sticks, take)
    table = sticks > SMALL_HEAP if table is None else table

    def solve(search: Callable[..., GameResult[Heap, int]], limit: int) -> Report:
        found = search(game, limit, table)
        report = _report(game, found, "take", game.describe)
        report.data["table"] = table
        report.figures["transposition table"] = "yes" if table else "no"
        report.notes = [f"The first player {'wins' if found.value > 0 else 'loses'}."]
        if table:
            report.verdict += " A transposition table was used."
        return report

    present(solve, STRATEGIES, **options)


def _report(
    game: Game[S, int], found: GameResult[S, int], verb: str, describe: Callable[[S], str]
) -> Report:
    state = game.initial
    steps: list[dict[str, object]] = [{"player": "", "action": "start", "state": describe(state)}]
    for action in found.actions:
        player = "Max" if game.max_to_move(state) else "Min"
        state = game.result(state, action)
        steps.append({"player": player, "action": f"{verb} {action}", "state": describe(state)})
    leaves = len(found.leaves)
    figures: dict[str, object] = {
        "value": found.value,
        "leaves": leaves,
        "expanded": found.expanded,
    }
    return Report(
        {**figures, "actions": found.actions},
        figures,
        f"value {found.value}; {counted(leaves, 'leaf', 'leaves')} read, "
        f"{counted(found.expanded, 'node')} expanded.",
        steps,
    )
