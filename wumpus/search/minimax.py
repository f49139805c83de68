"""Minimax, alpha-beta and SSS*. Each reads only leaves that the one before it reads."""

from math import inf, nextafter

from wumpus.search.game import Game, GameResult, Position, SearchTree
from wumpus.search.problem import NODE_LIMIT, A, S
from wumpus.search.recursion import Recursive, run


def minimax(game: Game[S, A], limit: float = NODE_LIMIT, table: bool = False) -> GameResult[S, A]:
    """Minimax: a position is worth the best of its children, for the player to move."""
    tree = SearchTree(game, limit, table)

    def value(position: Position[S]) -> Recursive[float]:
        children = tree.visit(position)
        if not position.settled:
            values = []
            for child in children:
                values.append((yield value(child)))
            best = max if game.max_to_move(position.state) else min
            position.low = position.high = best(values)
        return position.low

    run(value(tree.root))
    return tree.result()


def alpha_beta(
    game: Game[S, A], limit: float = NODE_LIMIT, table: bool = False
) -> GameResult[S, A]:
    """Minimax with alpha-beta pruning: it skips the moves that cannot change the value."""
    tree = SearchTree(game, limit, table)
    run(_value_between(tree, tree.root, -inf, inf))
    return tree.result()


def sss_star(game: Game[S, A], limit: float = NODE_LIMIT, table: bool = False) -> GameResult[S, A]:
    """Best-first search: always look further into the strategy that promises Max the most.

    This is SSS* in Plaat's form. Each pass asks whether Max can really get the root's upper
    bound, and either proves it or lowers it. The bounds kept in the tree stand for the open list.
    """
    tree = SearchTree(game, limit, table)
    while not tree.root.settled:
        upper = tree.root.high
        run(_value_between(tree, tree.root, nextafter(upper, -inf), upper))
    return tree.result()


def _value_between(
    tree: SearchTree[S, A], position: Position[S], alpha: float, beta: float
) -> Recursive[float]:
    """The position's value if it is between alpha and beta, or else a bound that shows it is not.

    Max can already get alpha elsewhere, and Min can already hold Max to beta.
    """
    children = tree.visit(position)
    if position.settled or position.low >= beta:
        return position.low
    if position.high <= alpha:
        return position.high

    if tree.game.max_to_move(position.state):
        best = -inf
        for child in children:
            best = max(best, (yield _value_between(tree, child, max(alpha, best), beta)))
            if best >= beta:
                break
    else:
        best = inf
        for child in children:
            best = min(best, (yield _value_between(tree, child, alpha, min(beta, best))))
            if best <= alpha:
                break

    if best > alpha:
        position.low = max(position.low, best)
    if best < beta:
        position.high = min(position.high, best)
    return best
