"""The planner. It takes whichever move has the highest expected score, going home included."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from wumpus.agents.knowledge_based import KnowledgeBasedAgent
from wumpus.agents.plan import Option, Plan
from wumpus.planning.choices import Values, routine_step, weigh
from wumpus.planning.evidence import Evidence, actions_left
from wumpus.planning.walks import Move
from wumpus.reasoning.odds import Risk, risks
from wumpus.reasoning.routes import route_to, route_until
from wumpus.world.actions import FORWARD, SHOOT, Percept
from wumpus.world.grid import ENTRANCE, HEADINGS, Cell, ahead, label
from wumpus.world.rules import GOLD_REWARD


class PlannerAgent(KnowledgeBasedAgent):
    def decide(self) -> Plan:
        if self.beliefs.gold or self.beliefs.has_gold:
            return self.cash_in()
        evidence = Evidence.of(self.beliefs)
        if step := routine_step(evidence):
            options = _Later(lambda: _options(weigh(evidence), evidence, {}))
            return self.make(step)._replace(options=options)
        values = weigh(evidence)
        gambling = any(move and move.pose[0] not in evidence.safe for move in values)
        plan = self.make(best) if (best := next(iter(values))) else self.go_home()
        odds = risks(self.beliefs) if gambling else {}
        return plan._replace(options=_options(values, evidence, odds))

    def reconsiders(self, percept: Percept) -> bool:
        """Even with the gold in hand, a new cell may show a shorter way home."""
        return True

    def make(self, move: Move) -> Plan:
        beliefs, (cell, heading) = self.beliefs, move.pose
        last = move.pose if move.shoots else (ahead(cell, (-heading[0], -heading[1])), heading)
        walk, _ = route_until(lambda pose: pose == last, beliefs.pose, beliefs.visited)
        if move.shoots:
            return Plan(f"shoot {HEADINGS[heading]}, at {{}}", [*walk, SHOOT], ahead(cell, heading))
        return Plan("explore {}" if cell in beliefs.safe else "enter {}", [*walk, FORWARD], cell)

    def cash_in(self) -> Plan:
        """Carry the gold out, or fetch it first if that is worth the walk and there is time."""
        beliefs, home = self.beliefs, self.go_home()
        leave = Option("go home", value=GOLD_REWARD * beliefs.has_gold - len(home.actions))
        if not beliefs.gold:
            return home._replace(options=[leave])
        walk, pose = route_to(beliefs.gold, beliefs.pose, beliefs.safe)
        cost = len(walk) + len(route_to(ENTRANCE, pose, beliefs.safe)[0]) + 2  # grab and climb
        if cost > min(actions_left(beliefs), GOLD_REWARD + len(home.actions)):
            return home._replace(options=[leave])
        fetch = Option(f"grab the gold at {label(beliefs.gold)}", value=GOLD_REWARD - cost)
        return self.fetch(beliefs.gold)._replace(options=[fetch, leave])


def _options(values: Values, evidence: Evidence, odds: Mapping[Cell, Risk]) -> list[Option]:
    """The choices in words, without certain death, and with only the best way into each cell."""
    options: dict[str, Option] = {}
    for move, value in values.items():
        what, risk = _describe(move, evidence, odds)
        if risk != 1:
            options.setdefault(what, Option(what, risk, value))
    return list(options.values())


def _describe(
    move: Move | None, evidence: Evidence, odds: Mapping[Cell, Risk]
) -> tuple[str, float | None]:
    if not move:
        return "go home", None
    cell, heading = move.pose
    if move.shoots:
        source = "" if cell == evidence.pose[0] else f" from {label(cell)}"
        return f"shoot {HEADINGS[heading]}{source}", None
    if cell in evidence.safe:
        return f"explore {label(cell)}", 0
    return f"enter {label(cell)}", odds[cell].either


class _Later(Sequence[Option]):
    """Options that are worked out only if someone looks at them."""

    def __init__(self, work_out: Callable[[], list[Option]]) -> None:
        self._work_out = work_out

    @cached_property
    def _found(self) -> list[Option]:
        return self._work_out()

    def __getitem__(self, index: Any) -> Any:
        return self._found[index]

    def __len__(self) -> int:
        return len(self._found)
