"""The textbook's hybrid agent: successor-state axioms say where it is, and SATPlan how to go."""

from kb import Contradiction
from wumpus.agents.logic import LogicAgent
from wumpus.agents.plan import Plan
from wumpus.errors import AgentError
from wumpus.reasoning.deadline import actions_left
from wumpus.reasoning.temporal.beliefs import TemporalBeliefs
from wumpus.reasoning.temporal.satplan import in_cell, in_pose, longest_route, satplan
from wumpus.reasoning.temporal.way import TheoryFailed, check_rules
from wumpus.reasoning.theory import Theory
from wumpus.world.actions import CLIMB, GRAB, SHOOT, Action
from wumpus.world.grid import HEADINGS, Cell
from wumpus.world.moves import in_line
from wumpus.world.rules import Rules


class HybridAgent(LogicAgent):
    """Has the aims of the logical agent, but deduces its own pose and finds routes by SATPlan."""

    beliefs: TemporalBeliefs
    beliefs_class = TemporalBeliefs

    def __init__(self, rules: Rules, engine: str = "sat", axioms: Theory | None = None) -> None:
        check_rules(rules, "the hybrid agent")
        super().__init__(rules, engine, axioms)
        self.plans: list[Plan] = []  # every one so far

    def decide(self) -> Plan:
        """Decide as the logical agent does. A theory that fails ends the episode."""
        beliefs = self.beliefs
        try:
            plan = super().decide()
        except Contradiction as contradiction:
            raise AgentError(beliefs.theory.blame(contradiction.sentences)) from None
        except TheoryFailed as failure:
            raise AgentError(str(failure)) from None
        self.plans.append(plan._replace(state=beliefs.state))
        return self.plans[-1]

    def fetch(self, gold: Cell) -> Plan:
        """Walk to the gold and grab it."""
        return self._walk("grab the gold at {}", gold, GRAB)

    def go_home(self) -> Plan:
        """Walk to the entrance and climb out."""
        return self._walk("go home and climb out", self.beliefs.rules.entrance, CLIMB)

    def explore(self) -> Plan | None:
        """Walk to the nearest cell that is proved safe and not yet visited, if there is one."""
        if not (targets := self.beliefs.unexplored):
            return None
        route = satplan(self.beliefs, in_cell, targets)
        return Plan("explore {}", route.moves, route.end, horizons=route.horizons)

    def shoot(self) -> Plan | None:
        """Walk to the nearest pose that has a cell `worth_a_shot` in line, and shoot."""
        beliefs, state = self.beliefs, self.beliefs.state
        if not (state.has_arrow and state.wumpus_alive and (targets := self.worth_a_shot())):
            return None
        poses = [(cell, heading) for cell in beliefs.safe for heading in HEADINGS]
        aims = {pose: cell for pose in poses for cell in targets if in_line(pose, cell)}
        route = satplan(beliefs, in_pose, aims)
        aim = f"shoot {HEADINGS[route.end[1]]}, at {{}}"
        return Plan(aim, [*route.moves, SHOOT], aims[route.end], horizons=route.horizons)

    def leaves_time(self, plan: Plan) -> bool:
        """Is there time to get out with a gold after the plan? SATPlan measures the way home."""
        beliefs, actions = self.beliefs, plan.actions
        if actions[-1] == CLIMB:
            return True
        ending = [CLIMB] if actions[-1] == GRAB else [GRAB, CLIMB]
        spare = actions_left(beliefs, actions.count(SHOOT)) - len(actions) - len(ending)
        if spare >= longest_route(beliefs):
            return True
        return spare >= len(satplan(beliefs, in_cell, [beliefs.rules.entrance], actions).moves)

    def _walk(self, aim: str, target: Cell, then: Action) -> Plan:
        route = satplan(self.beliefs, in_cell, [target])
        return Plan(aim, [*route.moves, then], target, horizons=route.horizons)
