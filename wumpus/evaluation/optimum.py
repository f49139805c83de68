"""The best expected score of a cave, by a search of the beliefs that an agent can have.

The search ends where the gold is found, and counts the way home that is known then. An agent that
learns of a shorter way as it walks does slightly better.
"""

from itertools import product

from wumpus.planning.position import Position, plannable
from wumpus.planning.solver import solver_for
from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.actions import Percept
from wumpus.world.grid import ENTRANCE, neighbours
from wumpus.world.rules import Rules

MOST_CELLS = 12  # past this, trying every order of the safe cells takes many seconds

# Results of the full search on 4×4, which is too slow to repeat for every table.
SEARCHED = {Rules(4, 4, 0.1): 652.20, Rules(4, 4, 0.2): 345.67, Rules(4, 4, 0.3): 182.85}


def optimum(rules: Rules) -> float | None:
    """The best expected score, or None where it is neither stored nor quickly found."""
    if not plannable(rules):
        return None
    if rules.size and rules.size[0] * rules.size[1] <= MOST_CELLS:
        return full_search(rules)
    return SEARCHED.get(rules)


def full_search(rules: Rules) -> float:
    """The value of the first belief, averaged over the first percept."""
    solver = solver_for(rules)
    assert solver and rules.size
    cells, around = rules.size[0] * rules.size[1], len(neighbours(ENTRANCE, rules.size))
    smelly = around / (cells - 1) if rules.has_wumpus else 0
    breezy = 1 - (1 - rules.pit_probability) ** around
    total = 0.0
    for stench, breeze in product([False, True], repeat=2):
        if chance := (smelly if stench else 1 - smelly) * (breezy if breeze else 1 - breezy):
            beliefs = Beliefs(rules)
            beliefs.update(None, Percept(stench, breeze))
            total += chance * solver.future(cells)(solver.state(Position.of(beliefs)))
    return total * rules.action_cost
