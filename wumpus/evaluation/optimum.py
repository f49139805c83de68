"""The best expected score that any agent can have, where the planner's solver can find it."""

from itertools import product

from wumpus.planning.action_values import action_values
from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.actions import Percept
from wumpus.world.grid import ENTRANCE, neighbours
from wumpus.world.rules import Rules


def optimum(rules: Rules) -> float | None:
    """The value of the best first action, averaged over the first percept."""
    if not rules.size:
        return None
    around, places = len(neighbours(ENTRANCE, rules.size)), rules.size[0] * rules.size[1] - 1
    smelly, breezy = rules.has_wumpus * around / places, 1 - (1 - rules.pit_probability) ** around
    total = 0.0
    for stench, breeze in product([False, True], repeat=2):
        if chance := (smelly if stench else 1 - smelly) * (breezy if breeze else 1 - breezy):
            beliefs = Beliefs(rules)
            beliefs.update(None, Percept(stench, breeze))
            if not (values := action_values(beliefs)):
                return None
            total += chance * max(values.values())
    return total
