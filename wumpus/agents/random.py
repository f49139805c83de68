"""The agent to beat first."""

from random import Random

from wumpus.world.actions import Action, Percept


class RandomAgent:
    def __init__(self, seed: int = 0) -> None:
        self._random = Random(f"agent {seed}")

    def act(self, percept: Percept) -> Action:
        return list(Action)[int(self._random.random() * len(Action))]
