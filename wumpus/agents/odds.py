"""The logical agent, with one more thing to try before it gives up: a calculated risk."""

from wumpus.agents.logic import LogicAgent
from wumpus.agents.plan import Option, Plan
from wumpus.errors import InputError
from wumpus.reasoning.odds import risks
from wumpus.reasoning.routes import route_to
from wumpus.wording import deadly, percent
from wumpus.world.grid import distance, label
from wumpus.world.rules import Rules


class OddsAgent(LogicAgent):
    """Plays as `logic`, and gambles on a cell whose exact risk is under the threshold."""

    def __init__(self, rules: Rules, engine: str = "sat", threshold: float = 0.22) -> None:
        if not 0 <= threshold <= 1:
            raise InputError(f"the threshold of odds is a risk from 0 to 1, not {threshold:g}")
        super().__init__(rules, engine)
        self.threshold = threshold

    def last_resort(self) -> Plan:
        """Take the least risky step, if its risk is under the threshold."""
        beliefs = self.beliefs
        # Rounded, so that equal risks are equal and the nearer cell wins.
        risk = {cell: round(chances.either, 12) for cell, chances in risks(beliefs).items()}
        ranked = sorted(risk, key=lambda cell: (risk[cell], distance(cell, beliefs.cell), cell))
        steps = [Option(f"enter {label(cell)}", risk[cell]) for cell in ranked]
        if not ranked:
            return super().last_resort()._replace(options=[Option("go home")])
        stakes = 1 + beliefs.golds_held  # dying would also lose the gold in hand
        if risk[ranked[0]] * stakes >= self.threshold:
            why = (
                f"The least bad gamble, {label(ranked[0])}, is {deadly(risk[ranked[0]])}, "
                f"and this agent takes only risks under {percent(self.threshold / stakes)}."
            )
            return self.give_up(why)._replace(options=[Option("go home"), *steps])
        actions, _ = route_to(ranked[0], beliefs.pose, beliefs.safe | {ranked[0]})
        return Plan("risk entering {}", actions, ranked[0], [*steps, Option("go home")])
