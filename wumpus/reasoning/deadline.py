"""How long the explorer may stay: the action limit and the score floor, against the way home."""

from collections.abc import Sequence
from functools import reduce

from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.routes import route_to
from wumpus.world.actions import CLIMB, GRAB, SHOOT, Action
from wumpus.world.moves import pose_after
from wumpus.world.sizes import extent

TURNS = 4  # to retrace some actions takes as many again, and at most a half turn at either end
MARGIN = 32  # the explorer keeps one action to spare for every so many of the way home


def actions_left(beliefs: Beliefs, shots: int = 0) -> float:
    """How many actions can be counted on before the game ends, if `shots` of them are shots."""
    rules = beliefs.rules
    limit = rules.action_limit(rules.size or extent(beliefs.visited))
    if rules.min_score is not None:
        shots += len(beliefs.shots)
        points = -rules.min_score - rules.arrow_cost * shots
        if points < 0:
            return 0
        if rules.action_cost:  # the climb may take the score below the floor
            limit = min(limit, points // rules.action_cost + 1)
    return limit - beliefs.actions_taken


class Deadline:
    """Says whether a plan leaves time to grab a gold at its end and carry it out.

    A search for the way home at every step would be slow in a large cave. But the explorer can
    always retrace its steps. So with n actions to spare, the next n / 2 need no new search.
    """

    def __init__(self) -> None:
        self._safe_until: float = -1  # any plan that ends within so many actions taken is in time

    def allows(self, beliefs: Beliefs, plan: Sequence[Action]) -> bool:
        """Is there time to carry out the plan, and then to leave?"""
        if beliefs.actions_taken + len(plan) <= self._safe_until or plan[-1] == CLIMB:
            return True
        entrance, safe = beliefs.rules.entrance, beliefs.safe

        # How long is it safe to go on from here, even if every arrow is shot?
        home = len(route_to(entrance, beliefs.pose, safe)[0])
        spare = actions_left(beliefs, beliefs.rules.arrows) - home - len([GRAB, CLIMB])
        self._safe_until = beliefs.actions_taken + (spare - TURNS) / 2
        if beliefs.actions_taken + len(plan) <= self._safe_until:
            return True

        # Time is short, so count exactly.
        home = len(route_to(entrance, reduce(pose_after, plan, beliefs.pose), safe)[0])
        ending = [CLIMB] if plan[-1] == GRAB else [GRAB, CLIMB]
        spare = actions_left(beliefs, plan.count(SHOOT)) - len(plan) - home - len(ending)
        # Without a margin, each of the last steps far from home would need a search.
        return spare >= (0 if plan[-1] == GRAB else home // MARGIN)
