"""The caves that the benchmarks use, and the baseline as an agent."""

from collections.abc import Iterator
from itertools import count

from benchmarks.textbook_agent import TextbookAgent
from wumpus import Action, Cave, Percept, Rules
from wumpus.world.grid import ENTRANCE, distance


class Baseline:
    def __init__(self, rules: Rules) -> None:
        self.agent = TextbookAgent(rules.width, rules.height)

    def act(self, percept: Percept) -> Action:
        return Action[self.agent.act(percept)]


def exploration_caves(rules: Rules, seed: int) -> Iterator[Cave]:
    """No gold, and no hazard within 4 steps of the entrance: the agent visits all it can prove."""
    for cave in (Cave.random(rules, n) for n in count(seed)):
        if cave.wumpus is None or distance(cave.wumpus, ENTRANCE) > 4:
            pits = {pit for pit in cave.pits if distance(pit, ENTRANCE) > 4}
            yield Cave(cave.width, cave.height, pits, cave.wumpus)
