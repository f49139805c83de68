"""Searching all real games at once for one that breaks an axiom, by bounded model checking.

One knowledge base holds the simulator. Each instance of an axiom gets a *selector*: a new symbol
that can be true only if the instance is false. To suppose a selector is to ask for such a game.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from kb import KnowledgeBase, Model, Schema, Sentence, all_of, any_of, at_most, fact, symbol
from wumpus.exercises.axioms.conventions import Convention
from wumpus.exercises.axioms.simulator import simulator
from wumpus.reasoning.axioms import Axiom, Instance
from wumpus.reasoning.temporal import fluents
from wumpus.reasoning.vocabulary import cells_named, kind_of, symbols
from wumpus.world.actions import FORWARD, TURN_LEFT, Action
from wumpus.world.cave import Cave
from wumpus.world.game import Game
from wumpus.world.grid import Cell, Size, cells
from wumpus.world.rules import Rules

_HAZARD_OF = {"B": "P", "S": "W"}


class Candidate(NamedTuple):
    """An instance that some game may make false."""

    selector: str
    instance: Instance
    actions: int  # how many a game must have, to reach every time that the instance names


class Target(NamedTuple):
    """An axiom to break. Its selector says that one of its instances is false."""

    selector: str
    candidates: list[Candidate]
    prefix: str  # before the name of each of its symbols; those of the real game have none


class GameSearch:
    """Every game of at most `length` actions under some rules, as the models of one base."""

    def __init__(self, rules: Rules, size: Size, length: int) -> None:
        self.rules, self.size, self.length = rules, size, length
        self.kb = KnowledgeBase(strict=False)
        self.kb.tell_all(simulator(size, rules.arrows, length))
        self._nearest_first = sorted(cells(size), key=sum)
        self._numbers = count()

    def new_selector(self) -> str:
        """A symbol that no sentence has yet."""
        return f"Selector{next(self._numbers)}"

    def instances(self, axiom: Axiom) -> Iterator[tuple[Instance, int]]:
        """Each instance, with the number of actions that a game needs for it to apply."""
        if not axiom.times:
            yield from ((instance, 0) for instance in axiom.instances(self.size))
            return
        for time in range(self.length + 1):
            choices = {fluents.taken(action, time) for action in Action}
            for instance in axiom.instances_ending_at(time, self.size):
                actions = time if choices.isdisjoint(instance.symbols) else time + 1
                if actions <= self.length:
                    yield instance, actions

    def target(self, axiom: Axiom, prefix: str = "") -> Target:
        """Tell the base what it means for the axiom to be false."""
        candidates = [Candidate(self.new_selector(), *found) for found in self.instances(axiom)]
        target = Target(self.new_selector(), candidates, prefix)
        for selector, instance, actions in candidates:
            names = selector, reached(actions), *(prefix + name for name in instance.symbols)
            self.kb.tell(_false_when_selected(instance.schema)(names))
        selectors = [candidate.selector for candidate in candidates]
        self.kb.tell(_implies_any(len(selectors))((target.selector, *selectors)))
        return target

    def can_break(self, target: Target, given: Sequence[Sentence]) -> bool:
        """Does any game make an instance of the axiom false?

        The solver says no much sooner to one instance at a time than to all of them together.
        """
        return any(self.kb.satisfiable([*given, fact(one.selector)]) for one in target.candidates)

    def smallest(
        self, target: Target, given: Sequence[Sentence], wishes: Sequence[Sentence] = ()
    ) -> tuple[Instance, list[Sentence]]:
        """The game that breaks the axiom with the fewest actions, and then the fewest pits.

        It returns the false instance, and what to suppose for a model to be that game. Of equally
        small games it takes one that grants the `wishes`, which are sentences that should be true
        if they can be, and then one that is easy to read.
        """
        given = [*given, fact(target.selector)]
        length = self._first_possible(
            given, ([fact(reached(n + 1), False)] for n in range(self.length + 1))
        )
        pits = [symbol(target.prefix + symbols(cell).pit) for cell in self._nearest_first]
        self._first_possible(given, ([Sentence.of(at_most(n, *pits))] for n in count()))
        self.grant(given, wishes)

        candidates = [one for one in target.candidates if one.actions <= length]
        candidates.sort(key=lambda one: (-one.actions, _remoteness(one.instance)))
        # Best is an instance that is false whatever is sensed in a hazard's own cell.
        choices = [(one, _no_hazard(one, target.prefix)) for one in candidates]
        choices += [(one, []) for one in candidates]
        suppositions = ([fact(one.selector), *also] for one, also in choices)
        chosen, _ = choices[self._first_possible(given, suppositions)]
        self.grant(given, self._plain_game(length))
        return chosen.instance, given

    def grant(self, given: list[Sentence], wishes: Sequence[Sentence]) -> None:
        """Add to `given` each wish, in order, that leaves a model. They are tried by halves."""
        if self.kb.satisfiable([*given, *wishes]):
            given += wishes
        elif len(wishes) > 1:
            self.grant(given, wishes[: len(wishes) // 2])
            self.grant(given, wishes[len(wishes) // 2 :])

    def model(self, given: Sequence[Sentence]) -> Model:
        """The value of every symbol, in a game that is known to exist."""
        model = self.kb.model(given)
        assert model is not None
        return model

    def cells_with(self, kind: str, model: Model) -> list[Cell]:
        """The cells in which a symbol such as P[x,y] is true."""
        return [(x, y) for x, y in cells(self.size) if model.get(f"{kind}[{x},{y}]")]

    def hazards_and_signs(self, model: Model, kinds: Set[str]) -> dict[str, list[Cell]]:
        """The cells with P and W, and with b and s if the kinds of symbol include B and S."""
        contents = {kind: self.cells_with(kind, model) for kind in "PW"}
        return contents | {k.lower(): self.cells_with(k, model) for k in "BS" if k in kinds}

    def game(self, model: Model) -> tuple[Game, list[Action]]:
        """The game that a model stands for, played to its end by the simulator, and its actions."""
        pits, wumpuses, golds = (self.cells_with(kind, model) for kind in ("P", "W", "Gold"))
        game = Game.start(Cave(*self.size, pits, wumpuses=wumpuses, golds=golds), self.rules)
        actions = [a for t in range(self.length) for a in Action if model[fluents.taken(a, t)]]
        for action in actions:
            game = game.after(action)
        return game, actions

    def _first_possible(self, given: list[Sentence], choices: Iterable[list[Sentence]]) -> int:
        """Add to `given` the first choice that leaves a model, and return its position."""
        for position, choice in enumerate(choices):
            if self.kb.satisfiable([*given, *choice]):
                given += choice
                return position
        raise AssertionError("no game breaks this axiom")

    def _plain_game(self, length: int) -> list[Sentence]:
        """Wishes for simple moves, pits near the entrance, and the wumpus and gold far from it."""
        near = self._nearest_first
        return [
            *(fact(fluents.taken(a, t)) for t in range(length) for a in (FORWARD, TURN_LEFT)),
            *(fact(symbols(cell).pit, False) for cell in reversed(near)),
            *(fact(symbols(cell).wumpus, False) for cell in near),
            *(fact(f"Gold[{x},{y}]", False) for x, y in sorted(near, key=lambda c: c[1] - c[0])),
        ]


def reached(time: int) -> str:
    """The symbol that says that the game has at least so many actions."""
    return f"Reached[{time}]"


def following(convention: Convention) -> list[Sentence]:
    """What to suppose, for the simulator to follow a convention."""
    return [
        fact("PitIsBreezy", convention.pit_is_breezy),
        fact("WumpusIsSmelly", convention.wumpus_is_smelly),
    ]


def _no_hazard(candidate: Candidate, prefix: str) -> list[Sentence]:
    """Suppose no pit where the instance names a breeze, and no wumpus where it names a stench."""
    return [
        fact(prefix + _HAZARD_OF[kind_of(name)] + name[1:], False)
        for name in candidate.instance.symbols
        if kind_of(name) in _HAZARD_OF
    ]


def _remoteness(instance: Instance) -> int:
    """How far from the entrance the cell of the instance's first symbol is."""
    return sum(sum(cell) for cell in cells_named(instance.symbols[:1]))


@lru_cache(maxsize=2**8)
def _false_when_selected(schema: Schema) -> Schema:
    """If the selector is true, the game reaches the instance's time and the instance is false."""
    return Schema(symbol("selector").implies(all_of(symbol("reached"), ~schema.formula)))


@lru_cache(maxsize=2**8)
def _implies_any(others: int) -> Schema:
    """If the selector is true, so is one of the others."""
    return Schema(any_of(~symbol("selector"), *(symbol(f"other{n}") for n in range(others))))
