"""ASK: what follows from the history of actions and percepts, whoever chose the actions."""

from kb import Answer, KnowledgeBase, Sentence
from kb.answer import ENTAILED
from kb.copying import detached
from kb.sentence import Statement
from wumpus.reasoning.axioms import ALIVE, STILL_ALIVE, symbols
from wumpus.reasoning.theory import Theory
from wumpus.world.actions import FORWARD, GRAB, SHOOT, TURN_LEFT, TURN_RIGHT, Action, Percept
from wumpus.world.grid import LEFT_OF, RIGHT_OF, START, Cell, Pose, Size, ahead, neighbours
from wumpus.world.rules import Rules


class Beliefs:
    def __init__(self, rules: Rules, engine: str = "sat") -> None:
        self.rules = rules
        self.kb = KnowledgeBase(engine)
        self.theory = Theory(rules, self.kb)
        self.cell, self.heading = START
        self.actions_taken = 0
        self.has_gold = False
        self.gold: Cell | None = None  # where it was seen to glitter, until it is grabbed
        self.visited: dict[Cell, Percept] = {}
        self.safe: set[Cell] = set()  # visited, or proved OK
        self.unexplored: set[Cell] = set()  # proved OK, and not yet visited
        self.unproved: dict[str, Cell] = {}  # the rest of the frontier, by OK symbol
        self.asked: dict[Cell, Answer] = {}  # "is it OK?", in the latest update
        # That the wumpus is alive may stop being true, so it is supposed and never told.
        self.given = (ALIVE,) if rules.has_wumpus else ()

    @property
    def pose(self) -> Pose:
        return self.cell, self.heading

    @property
    def size(self) -> Size:
        """The most that the cave can measure. While that is open, a safe cell may be wall."""
        return self.theory.size

    @property
    def has_arrow(self) -> bool:
        return self.theory.shot is None

    @property
    def wumpus_alive(self) -> bool:
        return bool(self.given)

    @property
    def supposed(self) -> list[Sentence]:
        """`given`, as sentences that a proof can cite."""
        return [STILL_ALIVE] * self.wumpus_alive

    def fork(self) -> "Beliefs":
        """A copy to try things on."""
        twin = detached(self)
        twin.theory = self.theory.fork()
        twin.kb = twin.theory.kb
        return twin

    def ask(self, query: Statement) -> Answer:
        """Ask about cells in view. For any others, there is `questions.Questions`."""
        return self.kb.ask(query, self.given)

    def update(self, action: Action | None, percept: Percept) -> bool:
        """Take in an action (None at the start) and the percept after it. Is there any news?"""
        self.asked = {}
        self.actions_taken += action is not None
        if action == FORWARD:
            if percept.bump:
                return self._bump()
            self.cell = ahead(self.cell, self.heading)
        elif action == TURN_LEFT:
            self.heading = LEFT_OF[self.heading]
        elif action == TURN_RIGHT:
            self.heading = RIGHT_OF[self.heading]
        elif action == GRAB and self.gold == self.cell:
            self.gold, self.has_gold = None, True
        elif action == SHOOT and self.has_arrow:
            return self._shoot(percept.scream)
        return self.cell not in self.visited and self._visit(percept)

    def _visit(self, percept: Percept) -> bool:
        cell, around = self.cell, neighbours(self.cell, self.theory.size)
        self.theory.visit(cell, around, percept)
        self.visited[cell] = percept
        if cell in self.unexplored:
            self.unexplored.remove(cell)
        else:
            self.safe.add(cell)
            self.unproved.pop(symbols(cell).ok, None)
        if percept.glitter:
            self.gold = cell
        self._ask_around(around)
        return True

    def _shoot(self, scream: bool) -> bool:
        self.theory.shoot(self.pose, scream)
        if scream:
            self.given = ()
        self._ask_around(())
        return True

    def _bump(self) -> bool:
        for cell in self.theory.bump(self.pose):
            self.safe.discard(cell)
            self.unexplored.discard(cell)
            self.unproved.pop(symbols(cell).ok, None)
        self._ask_around(())
        return True

    def _ask_around(self, adjacent: tuple[Cell, ...]) -> None:
        """Ask if the adjacent cells are OK, and those of the frontier that the news bears on."""
        unproved, suspects = self.unproved, self.theory.suspects
        questions = {}
        for cell in adjacent:
            if cell not in self.safe:
                questions[symbols(cell).ok] = cell
        for name in self.kb.changes():
            if name in unproved:
                questions[name] = unproved[name]
        for ok, cell in questions.items():
            # Whether the wumpus is alive matters only where it may be.
            answer = self.asked[cell] = self.ask(ok) if cell in suspects else self.kb.ask_symbol(ok)
            if answer is ENTAILED:
                self.safe.add(cell)
                self.unexplored.add(cell)
                unproved.pop(ok, None)
            else:
                unproved[ok] = cell
