"""The knowledge base at any step. It only grows, so going back starts from a checkpoint."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wumpus.episode.thoughts import Observer
from wumpus.session.game.steps import GameStep

MOST_KEPT = 6  # each takes about a quarter of the memory of the base that it copies
SHORT_WAY = 500  # this many steps can be replayed in the time of a frame or two


class Checkpoint(NamedTuple):
    """A copy of what logic knew at a step."""

    step: GameStep
    observer: Observer

    def leads_to(self, steps: Sequence[GameStep], number: int) -> bool:
        return self.step.number <= number and steps[self.step.number] is self.step


class Checkpoints:
    """The checkpoints of a game. Threads share them, so neither list nor copy is ever changed."""

    def __init__(self, new_observer: Callable[[], Observer]) -> None:
        self.new_observer = new_observer  # gives one that has seen nothing yet
        self.kept: list[Checkpoint] = []

    def keep(self, step: GameStep, observer: Observer) -> None:
        """Add a checkpoint. To make room, drop the one that is closest to the one before it."""
        kept = sorted(self.kept, key=lambda one: one.step.number)
        if len(kept) >= MOST_KEPT:
            numbers = [0, *(one.step.number for one in kept)]
            del kept[min(range(len(kept)), key=lambda i: numbers[i + 1] - numbers[i])]
        self.kept = [*kept, Checkpoint(step, observer.fork())]

    def cut(self, number: int) -> None:
        self.kept = [one for one in self.kept if one.step.number <= number]


class Replayer:
    """Rebuilds what logic knew at a step, by replaying from the nearest checkpoint before it.

    Each thread has its own.
    """

    def __init__(self, checkpoints: Checkpoints) -> None:
        self._checkpoints = checkpoints
        self._own: list[Checkpoint] = []

    def at(self, steps: Sequence[GameStep], number: int) -> Observer:
        start = max(
            (one for one in self._own + self._checkpoints.kept if one.leads_to(steps, number)),
            key=lambda one: one.step.number,
            default=None,
        )
        if start:
            first = start.step.number + 1
            observer = start.observer if start in self._own else start.observer.fork()
        else:
            first, observer = 0, self._checkpoints.new_observer()
        for step in steps[first : number + 1]:
            observer.update(step.action, step.game.percept)
            # The user often steps back next, so a long replay leaves a checkpoint near its end.
            if step.number == number - SHORT_WAY and step.number > first + SHORT_WAY:
                self._checkpoints.keep(step, observer)
        self._own = [Checkpoint(steps[number], observer)]
        return observer
