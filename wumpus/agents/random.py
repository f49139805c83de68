"""The simplest agent, as a baseline for the others."""

from random import Random

from wumpus.world.actions import Action, Percept


class RandomAgent:
    """Picks one of the six actions, whatever it perceives."""

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(f"agent {seed}")

    def act(self, percept: Percept) -> Action:
        return list(Action)[int(self._random.random() * len(Action))]
