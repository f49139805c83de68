"""A decision, as a value that can be narrated and drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus.wording import signed
from wumpus.world.actions import Action
from wumpus.world.grid import Cell, label


class Option(NamedTuple):
    """One of the things that an agent weighed."""

    what: str  # such as "enter (2,3)", "shoot north" or "go home"
    risk: float | None = None  # of dying
    value: float | None = None  # the expected score from here on

    @property
    def remarks(self) -> str:
        risk = [f"{percent(self.risk)} deadly"] if self.risk else ["proved safe"] * (self.risk == 0)
        return ", ".join(risk if self.value is None else [*risk, f"worth {signed(self.value)}"])

    def __str__(self) -> str:
        return f"{self.what}: {self.remarks}".removesuffix(": ")


class Plan(NamedTuple):
    aim: str  # in words, with {} for the target
    actions: Sequence[Action]
    target: Cell
    options: Sequence[Option] = ()  # best first
    notes: Sequence[str] = ()  # any other account of how the agent decided

    def __str__(self) -> str:
        return self.aim.format(label(self.target))


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
