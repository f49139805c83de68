"""A decision, as a value that can be narrated and drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus.reasoning.temporal.fluents import State
from wumpus.reasoning.temporal.horizon import Horizon
from wumpus.wording import deadly, signed
from wumpus.world.actions import Action
from wumpus.world.grid import Cell, label


class Option(NamedTuple):
    """One of the things that an agent weighed."""

    what: str  # such as "enter (2,3)", "shoot north" or "go home"
    risk: float | None = None  # of dying
    value: float | None = None  # the expected score from here on

    @property
    def remarks(self) -> str:
        """Its risk and its value, in words."""
        remarks = []
        if self.risk is not None:
            remarks.append(deadly(self.risk) if self.risk else "proved safe")
        if self.value is not None:
            remarks.append(f"worth {signed(self.value)}")
        return ", ".join(remarks)

    def __str__(self) -> str:
        return f"{self.what}: {self.remarks}".removesuffix(": ")


class Plan(NamedTuple):
    """What an agent has decided to do, and why."""

    aim: str  # in words, with {} for the target
    actions: Sequence[Action]
    target: Cell
    options: Sequence[Option] = ()  # best first
    notes: Sequence[str] = ()  # any other account of how the agent decided
    why_give_up: str = ""  # a sentence, if the agent leaves gold behind
    state: State | None = None  # in which it starts, if that was deduced
    horizons: Sequence[Horizon] = ()  # that SATPlan tried, if it found the route

    def __str__(self) -> str:
        return self.aim.format(label(self.target))
