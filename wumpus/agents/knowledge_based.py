"""The loop that every reasoning agent runs, and the plans that they have in common."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable

from wumpus.agents.plan import Plan
from wumpus.errors import AgentError
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.routes import route_to
from wumpus.reasoning.theory import Theory
from wumpus.world.actions import CLIMB, GRAB, Action, Percept
from wumpus.world.grid import Cell
from wumpus.world.rules import Rules


class KnowledgeBasedAgent(ABC):
    """A policy over beliefs: a subclass says only what to `decide`."""

    beliefs_class = Beliefs

    def __init__(self, rules: Rules, engine: str = "sat", axioms: Theory | None = None) -> None:
        self.beliefs = self.beliefs_class(rules, engine, axioms)
        self.plan: Plan | None = None  # the latest decision
        self._to_do: deque[Action] = deque()
        self._last_action: Action | None = None

    @abstractmethod
    def decide(self) -> Plan:
        """What to do next, given the beliefs."""

    def act(self, percept: Percept) -> Action:
        """Take in the percept, decide anew if need be, and give the next action of the plan."""
        news = self.beliefs.update(self._last_action, percept)  # TELL and ASK
        if self.beliefs.contradiction:
            raise AgentError(self.beliefs.contradiction)
        if not self._to_do or (news and self.reconsiders(percept)):
            self.plan = self.decide()
            self._to_do = deque(self.plan.actions)
        self._last_action = self._to_do.popleft()
        return self._last_action

    def reconsiders(self, percept: Percept) -> bool:
        """Is this news a reason to drop the plan? With all the gold in hand, only a wall is."""
        return percept.bump or not self.beliefs.has_all_gold

    def catch_up(self, history: Iterable[tuple[Percept, Action]]) -> None:
        """Take over a game: follow each percept and the action that someone else chose on it."""
        for percept, action in history:
            self.beliefs.update(self._last_action, percept)
            self._last_action = action
        self._to_do.clear()

    def fetch(self, gold: Cell) -> Plan:
        """Walk to the gold and grab it."""
        actions, _ = route_to(gold, self.beliefs.pose, self.beliefs.safe)
        return Plan("grab the gold at {}", [*actions, GRAB], gold)

    def last_resort(self) -> Plan:
        """What to do when logic has nothing more to offer."""
        if not self.beliefs.unproved:
            return self.give_up("Every cell has been visited.")
        return self.give_up("No cell that is left is proved safe, and this agent never gambles.")

    def give_up(self, why: str) -> Plan:
        """Go home without the gold that is still in the cave."""
        return self.go_home()._replace(aim="give up, go home and climb out", why_give_up=why)

    def go_home(self) -> Plan:
        """Walk to the entrance and climb out."""
        entrance = self.beliefs.rules.entrance
        actions, _ = route_to(entrance, self.beliefs.pose, self.beliefs.safe)
        return Plan("go home and climb out", [*actions, CLIMB], entrance)
