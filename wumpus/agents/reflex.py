"""An agent with no memory. It cannot tell that it has the gold, nor find its way back."""

from random import Random

from wumpus.world.actions import CLIMB, FORWARD, GRAB, TURN_LEFT, TURN_RIGHT, Action, Percept


class ReflexAgent:
    """A simple reflex agent. It picks a reaction at random, or it would go round in circles."""

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(f"agent {seed}")

    def act(self, percept: Percept) -> Action:
        reactions = self.reactions(percept)
        return reactions[int(self._random.random() * len(reactions))]

    def reactions(self, percept: Percept) -> list[Action]:
        """The actions to pick from. One that is listed twice is twice as likely."""
        if percept.glitter:
            return [GRAB]
        if percept.bump:
            return [TURN_LEFT, TURN_RIGHT]
        if percept.breeze or percept.stench:
            return [CLIMB, CLIMB, TURN_LEFT, TURN_RIGHT, FORWARD]
        return [FORWARD, FORWARD, FORWARD, TURN_LEFT, TURN_RIGHT, CLIMB]
