"""The logical agent. It enters only cells that the knowledge base proves OK, so it cannot die."""

from kb import Answer
from wumpus.agents.knowledge_based import KnowledgeBasedAgent
from wumpus.agents.plan import Plan
from wumpus.reasoning.routes import route_to_any, route_until
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import SHOOT
from wumpus.world.grid import HEADINGS, out_of_line
from wumpus.world.moves import in_line


class LogicAgent(KnowledgeBasedAgent):
    def decide(self) -> Plan:
        if self.beliefs.gold:
            return self.fetch(self.beliefs.gold)
        if self.beliefs.has_gold:
            return self.go_home()
        return self.explore() or self.shoot() or self.give_up()

    def explore(self) -> Plan | None:
        beliefs = self.beliefs
        if not beliefs.unexplored:
            return None
        actions, (cell, _) = route_to_any(beliefs.unexplored, beliefs.pose, beliefs.safe)
        return Plan("explore {}", actions, cell)

    def shoot(self) -> Plan | None:
        """Aim at a cell that only the wumpus can make unsafe: hit or miss, it is then OK."""
        beliefs = self.beliefs
        if not (beliefs.rules.arrows and beliefs.has_arrow and beliefs.wumpus_alive):
            return None
        targets = [
            cell
            for cell in beliefs.theory.suspects
            if symbols(cell).ok in beliefs.unproved
            and beliefs.ask(symbols(cell).pit) is Answer.REFUTED
        ]
        if not targets:
            return None
        actions, pose = route_until(
            lambda pose: any(in_line(pose, cell) for cell in targets),
            beliefs.pose,
            beliefs.safe,
            at_least=lambda here: min(out_of_line(here, cell) for cell in targets),
        )
        target = next(cell for cell in targets if in_line(pose, cell))
        return Plan(f"shoot {HEADINGS[pose[1]]}, at {{}}", [*actions, SHOOT], target)

    def give_up(self) -> Plan:
        """What to do when logic has nothing more to offer."""
        return self.go_home()
