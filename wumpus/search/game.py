"""What a two-player game is, and the part of its tree that a search has seen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic

from wumpus.search.problem import A, S, SearchLimit


class Game(ABC, Generic[S, A]):
    """A game of two players, Max and Min, in which what one wins the other loses."""

    initial: S

    @abstractmethod
    def actions(self, state: S) -> Iterable[A]:
        """The legal moves. The game is over when there are none."""

    @abstractmethod
    def result(self, state: S, action: A) -> S:
        """The state after the move."""

    @abstractmethod
    def max_to_move(self, state: S) -> bool:
        """Is it Max's turn?"""

    @abstractmethod
    def utility(self, state: S) -> float:
        """What the finished game is worth to Max."""


@dataclass(slots=True, eq=False)
class Position(Generic[S]):
    """A state whose value is known to lie between `low` and `high`."""

    state: S
    low: float = -inf
    high: float = inf
    children: "Sequence[Position[S]] | None" = None  # None until it is visited

    @property
    def settled(self) -> bool:
        """Is its exact value known?"""
        return self.low == self.high


@dataclass(slots=True)
class GameResult(Generic[S, A]):
    """The value of a game for Max, and how the search found it."""

    value: float
    actions: list[A]  # best play by both sides, to the end of the game
    leaves: list[S]  # in the order that they were read
    expanded: int


class SearchTree(Generic[S, A]):
    """The positions that a search has seen, with the bounds on their values.

    With a transposition `table`, all the ways to reach a state share one position.
    """

    def __init__(self, game: Game[S, A], limit: float, table: bool) -> None:
        self.game = game
        self.root = Position(game.initial)
        self._limit = limit
        self._table: dict[S, Position[S]] | None = {} if table else None
        self._leaves: list[S] = []
        self._expanded = self._visits = 0

    def visit(self, position: Position[S]) -> Sequence[Position[S]]:
        """The position's children. A leaf has none, and is settled by reading its utility."""
        self._visits += 1
        if self._visits > self._limit:
            raise SearchLimit(self._limit)
        if position.children is None:
            game, state = self.game, position.state
            states = (game.result(state, action) for action in game.actions(state))
            position.children = tuple(map(self._position, states))
            if position.children:
                self._expanded += 1
            else:
                position.low = position.high = game.utility(state)
                self._leaves.append(state)
        return position.children

    def _position(self, state: S) -> Position[S]:
        position = Position(state)
        return position if self._table is None else self._table.setdefault(state, position)

    def result(self) -> GameResult[S, A]:
        """Once the root is settled, best play follows the positions settled at the same value."""
        position, value = self.root, self.root.low
        actions = []
        while position.children:
            moves = zip(self.game.actions(position.state), position.children, strict=True)
            action, position = next(
                (move, child) for move, child in moves if child.settled and child.low == value
            )
            actions.append(action)
        return GameResult(value, actions, self._leaves, self._expanded)
