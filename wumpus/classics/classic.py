"""What the textbook problems have in common."""

import re
from abc import abstractmethod
from collections.abc import Callable

from wumpus.errors import InputError
from wumpus.search.problem import NODE_LIMIT, A, Problem, Result, S


class Classic(Problem[S, A]):
    """A search problem whose states can be printed."""

    why_unsolvable: str | None = None  # set if that is plain without a search

    @abstractmethod
    def describe(self, state: S) -> str:
        """The state, for a person to read."""

    def with_every_action(self) -> Problem[S, A]:
        """The problem with any actions that it leaves out to make a search smaller."""
        return self

    def solve(
        self, strategy: Callable[..., Result[S, A]], limit: float = NODE_LIMIT
    ) -> Result[S, A]:
        """Search with the strategy, unless the problem is already known to have no solution."""
        return Result(None, 0) if self.why_unsolvable else strategy(self, limit)


def words(text: str) -> list[str]:
    """The items of a list typed with spaces, commas or semicolons."""
    return re.findall(r"[^\s,;]+", text)


def links(text: str) -> list[str]:
    """The items of a list like "a-b b-c:2", whatever the spaces around its - and : signs."""
    return words(re.sub(r"\s*([-:])\s*", r"\1", " ".join(text.split())))


def require_between(what: str, number: int, least: int, most: int) -> None:
    """Refuse a number that is outside the range."""
    if not least <= number <= most:
        raise InputError(f"{what} must be from {least} to the limit of {most:,}, not {number:,}")
