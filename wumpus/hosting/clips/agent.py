"""An agent whose strategy is a CLIPS rule base. The knowledge base proves; the rules choose."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from kb import Answer
from wumpus.agents.logic import LogicAgent
from wumpus.agents.plan import Plan
from wumpus.errors import InputError
from wumpus.files import ASSETS, read_text
from wumpus.hosting.clips.engine import Engine
from wumpus.reasoning.routes import route_to
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import Action, Percept
from wumpus.world.grid import HEADINGS, LEFT_OF, RIGHT_OF, Cell, ahead, inside, label, neighbours
from wumpus.world.rules import Rules

STRATEGY = ASSETS / "clips" / "strategy.clp"

WORDS = {
    True: "yes",
    False: "no",
    Answer.ENTAILED: "yes",
    Answer.REFUTED: "no",
    Answer.UNKNOWN: "unknown",
}
ACTIONS = {action.words.replace(" ", "-"): action for action in Action}


class ClipsAgent(LogicAgent):
    """It has the plans of `logic`, and leaves the choice among them to the strategy."""

    def __init__(
        self, rules: Rules, engine: str = "sat", strategy: str | Path = STRATEGY, seed: int = 0
    ) -> None:
        if not isinstance(strategy, str | Path):
            raise InputError(f"a strategy is a .clp file, not {strategy!r}")
        super().__init__(rules, engine)
        self._strategy = strategy
        self._given: dict[Cell, tuple[str, ...]] = {}  # the cell facts that CLIPS has
        self._stale: dict[Cell, None] = {}  # cells whose facts may be out of date, in order
        self._actions_noted, self._size = -1, self.beliefs.size
        source = read_text(strategy)
        idle = _idle_engines(source)
        with self._blaming_the_strategy():
            self._clips = idle.pop() if idle else Engine(source)
            with self._clips.guarded():
                self._clips.reset(seed)
        weakref.finalize(self, idle.append, self._clips)

    def decide(self) -> Plan:
        exploring = self.explore()
        with self._blaming_the_strategy(), self._clips.guarded():
            self._give_facts(exploring)
            if short_of_time := self._short_of_time(exploring):
                self._clips.call("program-short-of-time")
            notes = self._clips.run()
            if not (decision := self._clips.call("program-reads")):
                modules = ", ".join(self._clips.neglected())
                raise InputError(
                    f"it decides nothing at {label(self.beliefs.cell)}: "
                    + (f"rules wait for the focus in {modules}" if modules else "no rule can fire")
                    + ", and there is no (decision (do ...))"
                )
            self.out_of_time = short_of_time and decision.split()[0] == "go-home"
            return self._plan(decision, exploring)._replace(notes=notes)

    def _short_of_time(self, exploring: Plan | None) -> bool:
        """Could one of the obvious goals leave too little time to get out?"""
        beliefs = self.beliefs
        if beliefs.gold:
            plans = [self.fetch(beliefs.gold)]
        elif exploring:
            beside = beliefs.unexplored.intersection(neighbours(beliefs.cell, beliefs.size))
            plans = [exploring, *map(self._go_to, beside - {exploring.target})]
        else:
            plans = [self.shoot() or self.go_home()]
        return not all(self.deadline.allows(beliefs, plan.actions) for plan in plans)

    def act(self, percept: Percept) -> Action:
        action = super().act(percept)
        self._note_news()  # news does not always lead to a decision
        return action

    def _note_news(self) -> None:
        beliefs = self.beliefs
        self._stale |= dict.fromkeys([beliefs.cell, *beliefs.asked])
        if beliefs.actions_taken > self._actions_noted + 1 or beliefs.size != self._size:
            # Someone else has been playing, or a wall has turned up.
            self._stale |= dict.fromkeys([*self._given, *beliefs.safe, *beliefs.unproved.values()])
        self._actions_noted, self._size = beliefs.actions_taken, beliefs.size

    def _give_facts(self, exploring: Plan | None) -> None:
        beliefs, call = self.beliefs, self._clips.call
        cell, heading = beliefs.pose
        having = beliefs.has_gold, beliefs.has_all_gold, beliefs.has_arrow, beliefs.wumpus_alive
        call("program-begins", *cell, HEADINGS[heading], *(WORDS[x] for x in having))
        self._give_cells()
        left, right = LEFT_OF[heading], RIGHT_OF[heading]
        sides = {"ahead": heading, "left": left, "right": right, "behind": LEFT_OF[left]}
        for side, way in sides.items():
            if inside(neighbour := ahead(cell, way), beliefs.size):
                call("program-neighbour", side, *neighbour)
        if exploring:
            call("program-nearest-safe", *exploring.target)
        for gold in beliefs.golds:
            call("program-gold", *gold)

    def _give_cells(self) -> None:
        """Replace only the facts that changed, so that a step costs the same in any cave."""
        self._note_news()
        # Where a wumpus may be, a pit can be ruled out with no change to whether the cell is OK.
        for cell in self._stale | self.beliefs.suspects:
            old, new = self._given.get(cell), self._describe(cell)
            if old and old != new:
                self._clips.call("program-cell", "FALSE", *cell, *self._given.pop(cell))
            if new and old != new:
                self._clips.call("program-cell", "TRUE", *cell, *new)
                self._given[cell] = new
        self._stale = {}

    def _describe(self, cell: Cell) -> tuple[str, ...] | None:
        """The slots of the cell's fact. A cell that turned out to be wall has none."""
        beliefs, here = self.beliefs, symbols(cell)
        if cell not in beliefs.safe and here.ok not in beliefs.unproved:
            return None
        proved = [WORDS[beliefs.ask(name)] for name in (here.ok, here.pit, here.wumpus)]
        if percept := beliefs.visited.get(cell):
            return "yes", *proved, WORDS[percept.breeze], WORDS[percept.stench]
        return "no", *proved, "unknown", "unknown"

    def _plan(self, decision: str, exploring: Plan | None) -> Plan:
        beliefs = self.beliefs
        match decision.split():
            case ["go-to", x, y] if (
                x.removeprefix("-").isdecimal() and y.removeprefix("-").isdecimal()
            ):
                cell = int(x), int(y)
                return exploring if exploring and exploring.target == cell else self._go_to(cell)
            case ["go-to", *place]:
                raise InputError(f"go-to needs whole numbers x and y, not {' and '.join(place)}")
            case ["fetch-gold", *_]:
                if not beliefs.gold:
                    raise InputError("it decided to fetch-gold, but no gold is known to lie about")
                return self.fetch(beliefs.gold)
            case ["shoot-wumpus", *_]:
                if not (plan := self.shoot()):
                    raise InputError("it decided to shoot-wumpus, with no arrow or no target")
                return plan
            case ["go-home", *_]:
                return self.go_home()
            case [name, *_] if name in ACTIONS:
                return Plan("one action at {}", [ACTIONS[name]], beliefs.cell)
        raise InputError(f"it decided to {decision.split()[0]}, which is nothing that can be done")

    def _go_to(self, cell: Cell) -> Plan:
        """With no veto, the last step may be a gamble. The way there is always safe."""
        beliefs = self.beliefs
        if cell == beliefs.cell:
            raise InputError(f"it decided to go-to {label(cell)}, where the explorer already is")
        if cell not in self._given:
            raise InputError(
                f"it decided to go-to {label(cell)}, which is no cell in or next to those visited"
            )
        safe = cell in beliefs.safe
        actions, _ = route_to(cell, beliefs.pose, beliefs.safe if safe else beliefs.safe | {cell})
        aim = "go back to {}" if cell in beliefs.visited else "explore {}"
        return Plan(aim if safe else "enter {}, which is not proved OK", actions, cell)

    @contextmanager
    def _blaming_the_strategy(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self._strategy}: {error}") from None


@lru_cache(maxsize=8)
def _idle_engines(source: str) -> list[Engine]:
    """Starting CLIPS takes far longer than an episode, so an agent hands its engine on."""
    return []
