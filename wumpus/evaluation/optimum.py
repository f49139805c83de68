"""The best expected score that any agent can have, where the planner's solver finds it quickly."""

from itertools import product
from typing import NamedTuple

from wumpus.planning.evidence import Evidence
from wumpus.planning.solver import solver_for
from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.actions import Percept
from wumpus.world.grid import ENTRANCE, neighbours
from wumpus.world.rules import Rules

MOST_CELLS_IN_FULL = 12  # past this, trying every order of the safe cells takes many seconds


class Optimum(NamedTuple):
    score: float
    exact: bool  # or else a lower bound, which walks a little further than it need


def optimum(rules: Rules) -> Optimum | None:
    """The value of the first belief, averaged over the first percept."""
    if not (rules.size and (solver := solver_for(rules))):
        return None
    cells, around = rules.size[0] * rules.size[1], len(neighbours(ENTRANCE, rules.size))
    smelly = rules.has_wumpus * around / (cells - 1)
    breezy = 1 - (1 - rules.pit_probability) ** around
    exact, total = cells <= MOST_CELLS_IN_FULL, 0.0
    for stench, breeze in product([False, True], repeat=2):
        if chance := (smelly if stench else 1 - smelly) * (breezy if breeze else 1 - breezy):
            beliefs = Beliefs(rules)
            beliefs.update(None, Percept(stench, breeze))
            state = solver.state(Evidence.of(beliefs))
            total += chance * solver.future(cells if exact else solver.depth(state))(state)
    return Optimum(total, exact)
