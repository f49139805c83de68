"""Logic at any step of a game. A base only grows, so going back starts from a copy kept earlier."""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus.episode.thoughts import Observer
from wumpus.session.steps import Step

MOST_KEPT = 6  # each takes about a quarter of the memory of the base that it copies
SHORT_WAY = 500  # steps, that are followed again in the time of a frame or two


class Checkpoint(NamedTuple):
    step: Step
    observer: Observer

    def leads_to(self, steps: Sequence[Step], number: int) -> bool:
        return self.step.number <= number and steps[self.step.number] is self.step


class Checkpoints:
    """Threads share them, so the list is only ever replaced, and an observer only forked."""

    def __init__(self) -> None:
        self.kept: list[Checkpoint] = []

    def keep(self, step: Step, observer: Observer) -> None:
        """To make room, the one that saves the fewest steps goes."""
        kept = sorted(self.kept, key=lambda one: one.step.number)
        if len(kept) >= MOST_KEPT:
            numbers = [0, *(one.step.number for one in kept)]
            del kept[min(range(len(kept)), key=lambda i: numbers[i + 1] - numbers[i])]
        self.kept = [*kept, Checkpoint(step, observer.fork())]

    def cut(self, number: int) -> None:
        self.kept = [one for one in self.kept if one.step.number <= number]


class Follower:
    """An observer for one thread, that moves to whichever step is wanted."""

    def __init__(self, checkpoints: Checkpoints) -> None:
        self._checkpoints = checkpoints
        self._own: list[Checkpoint] = []

    def at(self, steps: Sequence[Step], number: int) -> Observer:
        start = max(
            (one for one in self._own + self._checkpoints.kept if one.leads_to(steps, number)),
            key=lambda one: one.step.number,
            default=None,
        )
        if start:
            first = start.step.number + 1
            observer = start.observer if start in self._own else start.observer.fork()
        else:
            first, observer = 0, Observer(steps[0].game.rules)
        for step in steps[first : number + 1]:
            observer.update(step.action, step.game.percept)
            if step.number == number - SHORT_WAY > first + SHORT_WAY:  # one step back is often next
                self._checkpoints.keep(step, observer)
        self._own = [Checkpoint(steps[number], observer)]
        return observer
