"""The planner. It takes whichever move has the highest expected score, going home included."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from wumpus.agents.knowledge_based import KnowledgeBasedAgent
from wumpus.agents.plan import Option, Plan
from wumpus.planning.choices import Values, routine_step, weigh
from wumpus.planning.position import Position, check_plannable
from wumpus.planning.walks import Move
from wumpus.reasoning.deadline import actions_left
from wumpus.reasoning.odds import Risk, risks
from wumpus.reasoning.routes import route_to, route_until
from wumpus.world.actions import FORWARD, SHOOT, Percept
from wumpus.world.grid import ENTRANCE, HEADINGS, Cell, ahead, label
from wumpus.world.rules import Rules

NOT_WORTH_IT = "No step and no shot has a higher expected score than leaving."


class PlannerAgent(KnowledgeBasedAgent):
    """Decides by expectimax over its beliefs: exactly in a small cave, by sampling in others."""

    def __init__(self, rules: Rules, engine: str = "sat") -> None:
        check_plannable(rules, "the planner")
        super().__init__(rules, engine)

    def decide(self) -> Plan:
        """Plan the move that has the highest expected score."""
        if self.beliefs.gold or self.beliefs.has_gold:
            return self.take_gold_home()
        position = Position.of(self.beliefs)
        if step := routine_step(position):
            options = _LazyOptions(lambda: _options(weigh(position), position, {}))
            return self.make(step)._replace(options=options)
        values = weigh(position)
        best = next(iter(values))
        plan = self.make(best) if best else self.give_up(NOT_WORTH_IT)
        if all(not move or move.pose[0] in position.safe for move in values):
            return plan._replace(options=_options(values, position, {}))
        now = self.beliefs.fork()  # the options may be looked at when the game has gone on
        return plan._replace(options=_LazyOptions(lambda: _options(values, position, risks(now))))

    def reconsiders(self, percept: Percept) -> bool:
        """Even with the gold in hand, a new cell may show a shorter way home."""
        return True

    def make(self, move: Move) -> Plan:
        """The plan that makes the move."""
        beliefs, (cell, heading) = self.beliefs, move.pose
        last = move.pose if move.shoots else (ahead(cell, (-heading[0], -heading[1])), heading)
        walk, _ = route_until(lambda pose: pose == last, beliefs.pose, beliefs.visited)
        if move.shoots:
            return Plan(f"shoot {HEADINGS[heading]}, at {{}}", [*walk, SHOOT], ahead(cell, heading))
        return Plan("explore {}" if cell in beliefs.safe else "enter {}", [*walk, FORWARD], cell)

    def take_gold_home(self) -> Plan:
        """Carry the gold out, or fetch it first if that is worth the walk and there is time."""
        beliefs, home = self.beliefs, self.go_home()
        reward, unit = beliefs.rules.gold_reward, beliefs.rules.action_cost
        leaving = (reward if beliefs.has_gold else 0) - unit * len(home.actions)
        leave = Option("go home", value=leaving)
        if not beliefs.gold:
            return home._replace(options=[leave])
        walk, pose = route_to(beliefs.gold, beliefs.pose, beliefs.safe)
        cost = len(walk) + len(route_to(ENTRANCE, pose, beliefs.safe)[0]) + 2  # grab and climb
        if cost > actions_left(beliefs) or reward - unit * cost < leaving:
            return home._replace(options=[leave])
        fetch = Option(f"grab the gold at {label(beliefs.gold)}", value=reward - unit * cost)
        return self.fetch(beliefs.gold)._replace(options=[fetch, leave])


def _options(values: Values, position: Position, odds: Mapping[Cell, Risk]) -> list[Option]:
    """The choices in words, without certain death, and with only the best way into each cell."""
    options: dict[str, Option] = {}
    for move, value in values.items():
        what, risk = _describe(move, position, odds)
        if risk != 1:
            options.setdefault(what, Option(what, risk, value * position.rules.action_cost))
    return list(options.values())


def _describe(
    move: Move | None, position: Position, odds: Mapping[Cell, Risk]
) -> tuple[str, float | None]:
    if not move:
        return "go home", None
    cell, heading = move.pose
    if move.shoots:
        source = "" if cell == position.pose[0] else f" from {label(cell)}"
        return f"shoot {HEADINGS[heading]}{source}", None
    if cell in position.safe:
        return f"explore {label(cell)}", 0
    return f"enter {label(cell)}", odds[cell].either


class _LazyOptions(Sequence[Option]):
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
