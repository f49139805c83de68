"""As many missionaries as cannibals cross a river, and missionaries are never outnumbered."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from wumpus.classics.classic import Classic, require_between

MAX_PEOPLE = 1000
MAX_BOAT = 100


class Bank(NamedTuple):
    """Who is on the bank where everyone starts."""

    missionaries: int
    cannibals: int
    boat: bool


class Crossing(NamedTuple):
    """Who is in the boat on one crossing."""

    missionaries: int
    cannibals: int
    outward: bool

    def __str__(self) -> str:
        return f"{'cross' if self.outward else 'return'} {self.missionaries}M {self.cannibals}C"


class Missionaries(Classic[Bank, Crossing]):
    """The missionaries and cannibals puzzle, for any number of people and seats."""

    def __init__(self, people: int, boat: int) -> None:
        require_between("the number of missionaries", people, 0, MAX_PEOPLE)
        require_between("the number of seats in the boat", boat, 1, MAX_BOAT)
        self.people, self.seats = people, boat
        self.initial = Bank(people, people, boat=True)

    def actions(self, state: Bank) -> Iterator[Crossing]:
        here = state if state.boat else self.opposite(state)
        for missionaries in range(min(here.missionaries, self.seats) + 1):
            most = min(here.cannibals, self.seats - missionaries)
            if missionaries:  # they must not be outnumbered in the boat either
                most = min(most, missionaries)
            # If missionaries will be on both banks, each bank needs exactly as many cannibals.
            staying = here.missionaries - missionaries
            for cannibals in range(0 if missionaries else 1, most + 1):
                if staying in (0, self.people) or staying == here.cannibals - cannibals:
                    yield Crossing(missionaries, cannibals, outward=state.boat)

    def result(self, state: Bank, action: Crossing) -> Bank:
        sign = -1 if action.outward else 1
        return Bank(
            state.missionaries + sign * action.missionaries,
            state.cannibals + sign * action.cannibals,
            not state.boat,
        )

    def is_goal(self, state: Bank) -> bool:
        return state.missionaries == state.cannibals == 0

    def heuristic(self, state: Bank) -> float:
        """The crossings needed if nobody were dangerous: full boats over, one rower back."""
        if self.is_goal(state):
            return 0
        rower = 0 if state.boat else 1
        waiting = state.missionaries + state.cannibals + rower
        round_trips = ceil(max(waiting - self.seats, 0) / max(self.seats - 1, 1))
        return rower + 2 * round_trips + 1

    def opposite(self, bank: Bank) -> Bank:
        """Who is on the other bank."""
        return Bank(self.people - bank.missionaries, self.people - bank.cannibals, not bank.boat)

    def describe(self, state: Bank) -> str:
        return " ~ ".join(
            f"{bank.missionaries}M {bank.cannibals}C" + (" boat" if bank.boat else "")
            for bank in (state, self.opposite(state))
        )
