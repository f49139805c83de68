"""A game given as its tree, like "[[3,5],[2,[9,1]]]". An action is a branch, counted from 1."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import isfinite

from wumpus.errors import InputError
from wumpus.search.game import Game

TOKEN = re.compile(r"[][()]|[^][()\s,]+")
MOST_SHOWN = 60  # characters of a subtree


@dataclass(slots=True, eq=False)
class Subtree:
    """A node of the tree, with all that is under it."""

    depth: int
    start: int  # where it is in the text of the whole tree
    end: int
    value: float = 0  # if it is a leaf
    branches: "list[Subtree]" = field(default_factory=list, repr=False)


class GameTree(Game[Subtree, int]):
    """A game that is read from nested lists. Max moves first."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.leaves: list[Subtree] = []
        top = Subtree(-1, 0, 0)  # holds the whole tree as its one branch
        unclosed = [top]
        for token in TOKEN.finditer(text):
            if token[0] in "])":
                if unclosed[-1] is top or not unclosed[-1].branches:
                    raise InputError(f"the {token[0]} at column {token.end()} closes no branches")
                unclosed.pop().end = token.end()
                continue
            subtree = Subtree(len(unclosed) - 1, *token.span())
            unclosed[-1].branches.append(subtree)
            if token[0] in "[(":
                unclosed.append(subtree)
            else:
                subtree.value = _number(token)
                self.leaves.append(subtree)
        if unclosed[-1] is not top:
            raise InputError(f"the bracket at column {unclosed[-1].end} is never closed")
        if len(top.branches) != 1:
            raise InputError("a game tree is one list, like [[3,5],[2,9]]")
        self.initial = top.branches[0]

    def actions(self, state: Subtree) -> range:
        return range(1, len(state.branches) + 1)

    def result(self, state: Subtree, action: int) -> Subtree:
        return state.branches[action - 1]

    def max_to_move(self, state: Subtree) -> bool:
        return state.depth % 2 == 0

    def utility(self, state: Subtree) -> float:
        return state.value

    def describe(self, state: Subtree) -> str:
        """The subtree as it was typed, cut short if it is long."""
        if state.end - state.start > MOST_SHOWN:
            return self.text[state.start : state.start + MOST_SHOWN] + "…"
        return self.text[state.start : state.end]

    def showing_only(self, read: Iterable[Subtree]) -> str:
        """The tree as it was typed, with _ for every other leaf."""
        skipped = {leaf.start for leaf in self.leaves} - {leaf.start for leaf in read}
        return TOKEN.sub(lambda token: "_" if token.start() in skipped else token[0], self.text)


def _number(token: re.Match[str]) -> float:
    text = token[0].replace("−", "-")
    try:
        if isfinite(value := float(text)):
            return int(text) if text.lstrip("+-").isdecimal() else value
    except ValueError:
        pass
    raise InputError(f"the leaf {token[0]!r} at column {token.start() + 1} is not a finite number")
