"""The logical agent. It enters only cells that the knowledge base proves OK, so it cannot die."""

from kb import Answer
from wumpus.agents.knowledge_based import KnowledgeBasedAgent
from wumpus.agents.plan import Plan
from wumpus.reasoning.deadline import Deadline
from wumpus.reasoning.routes import route_to_any, route_until
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import SHOOT, Percept
from wumpus.world.grid import HEADINGS, Cell, out_of_line
from wumpus.world.moves import in_line
from wumpus.world.rules import Rules


class LogicAgent(KnowledgeBasedAgent):
    """Explores the cells that are proved safe, until it has all the gold or none is left."""

    def __init__(self, rules: Rules, engine: str = "sat", axioms: Theory | None = None) -> None:
        super().__init__(rules, engine, axioms)
        self.deadline = Deadline()
        self.out_of_time = False

    def decide(self) -> Plan:
        """Take the first that is possible: grab gold, explore, shoot, or give up."""
        if self.beliefs.gold:
            plan = self.fetch(self.beliefs.gold)
        elif self.beliefs.has_all_gold:
            plan = self.go_home()
        else:
            plan = self.explore() or self.shoot() or self.last_resort()
        self.out_of_time = not self.leaves_time(plan)
        if self.out_of_time:
            return self.go_home()._replace(aim="go home while there is time, and climb out")
        return plan

    def leaves_time(self, plan: Plan) -> bool:
        """After the plan, would there be actions enough to grab a gold and carry it out?"""
        return self.deadline.allows(self.beliefs, plan.actions)

    def reconsiders(self, percept: Percept) -> bool:
        """Once time is short, only gold or a wall on the way home is a reason to think again."""
        if self.out_of_time:
            return percept.glitter or percept.bump
        return super().reconsiders(percept)

    def explore(self) -> Plan | None:
        """Walk to a near cell that is proved safe and not yet visited, if there is one."""
        beliefs = self.beliefs
        if not beliefs.unexplored:
            return None
        actions, (cell, _) = route_to_any(beliefs.unexplored, beliefs.pose, beliefs.safe)
        return Plan("explore {}", actions, cell)

    def shoot(self) -> Plan | None:
        """Walk to the nearest pose that has a cell `worth_a_shot` in line, and shoot."""
        beliefs = self.beliefs
        if not (beliefs.has_arrow and beliefs.wumpus_alive and (targets := self.worth_a_shot())):
            return None
        actions, pose = route_until(
            lambda pose: any(in_line(pose, cell) for cell in targets),
            beliefs.pose,
            beliefs.safe,
            at_least=lambda here: min(out_of_line(here, cell) for cell in targets),
        )
        target = next(cell for cell in targets if in_line(pose, cell))
        return Plan(f"shoot {HEADINGS[pose[1]]}, at {{}}", [*actions, SHOOT], target)

    def worth_a_shot(self) -> list[Cell]:
        """The cells that only a wumpus can make unsafe. A miss, or the last kill, opens one."""
        beliefs = self.beliefs
        return [
            cell
            for cell in beliefs.suspects
            if symbols(cell).ok in beliefs.unproved
            and beliefs.ask(symbols(cell).pit) is Answer.REFUTED
        ]
