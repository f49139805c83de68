"""A knowledge base with time: it is told each step of a game, and asked what is then the case."""

from collections.abc import Iterable
from functools import lru_cache

from kb import Answer, Sentence
from wumpus.errors import InputError
from wumpus.reasoning.evidence import Evidence
from wumpus.reasoning.temporal import evidence, fluents
from wumpus.reasoning.temporal.fluents import State, time_of
from wumpus.reasoning.textbook import TextbookWay
from wumpus.reasoning.theory import Theory
from wumpus.world.actions import SHOOT, Action, Percept
from wumpus.world.grid import HEADINGS, Cell, Size, cells, distance
from wumpus.world.rules import Rules

MAX_CELLS = 64  # every cell has new sentences at every time
MAX_SENTENCES = 400_000  # in one base: enough for 1,000 actions in the largest cave
ADVICE = "`wumpus check axioms` finds what is false or missing."


class TheoryFailed(Exception):
    """The axioms are too weak, too false or too many to go on with. The message says how."""


def check_rules(rules: Rules, who: str) -> Size:
    """Refuse the rules that a theory with time cannot describe. Returns the size of the cave."""
    rules.require_classic(who)
    if not rules.size:
        raise InputError(f"{who} needs the size told, and the {rules.name} rules hide it")
    if not rules.has_wumpus:
        raise InputError(f"{who} needs one wumpus, and this cave has none")
    width, height = rules.size
    if width * height > MAX_CELLS:
        raise InputError(f"{who} stops at {MAX_CELLS} cells, and {width}×{height} has more")
    return rules.size


class TemporalWay(TextbookWay):
    """Tells the axioms for each time as it is reached, and deduces the state at that time."""

    def __init__(self, theory: Theory, rules: Rules) -> None:
        super().__init__(theory, check_rules(rules, "reasoning with time"), "sat", None)
        self.theory, self.rules = theory, rules
        self.states: list[State] = []  # as deduced, one for each time so far
        self._times_told = 0

    def step(self, action: Action | None, percept: Percept) -> State:
        """TELL an action (None at the start) and the percept after it. ASK for the new state."""
        time = len(self.states)
        self.tell_axioms_until(time)
        if action is None:
            self.kb.tell_all(evidence.of_start(self.rules, self.size))
        else:
            self.kb.tell_all(evidence.of_action(action, time - 1))
        if action == SHOOT:
            self.kb.tell(evidence.of_shot(self.states[-1].pose, time - 1, self.size))
        self.kb.tell_all(evidence.of_percept(percept, time))
        self.states.append(state := self._deduce_state(time))
        self.kb.tell(evidence.of_survival(state.cell, time))
        return state

    def tell_axioms_until(self, last: int) -> None:
        """Tell the axioms for every time up to this one, which for a plan is in the future."""
        while self._times_told <= last:
            if len(self.kb.sentences) > MAX_SENTENCES:
                raise TheoryFailed(
                    f"at time {self._times_told:,}, {self.theory.name} has expanded past "
                    f"the limit of {MAX_SENTENCES:,} sentences"
                )
            self.kb.tell_all(_axioms_at(self.theory, self._times_told, self.size))
            self._times_told += 1

    def visit(self, cell: Cell, percept: Percept, evidence: Evidence) -> None:
        """There is nothing to add: `step` has told the percept, and the axioms tie it to a cell."""

    def shoot(self, evidence: Evidence) -> None:
        """There is nothing to add: `step` has told what the shot showed."""

    def values_at(self, time: int, in_full: bool) -> dict[str, bool]:
        """The state that was deduced. In full, it also has the cells and headings ruled out."""
        values = self.states[time].values()
        if in_full:
            names = [fluents.at(cell, time) for cell in cells(self.size)]
            names += [fluents.facing(heading, time) for heading in HEADINGS]
            values |= {name: False for name in names if self._value(name) is False}
        return values

    def rules_about(self, names: Iterable[str]) -> list[Sentence]:
        """The instances that mention these symbols and name no time, or else reach the present."""
        now = len(self.states) - 1
        present = fluents.present(self.size, now)
        wanted = {present.get(name, name) for name in names}
        timeless = [one for one in super().rules_about(wanted) if not _has_time(one)]
        return timeless + [one for one in self._axioms_now() if wanted.intersection(one.symbols)]

    def rules_of_change(self) -> list[Sentence]:
        """The successor-state axioms of the fluents that the last action changed."""
        if len(self.states) < 2:
            return []
        before, now = self.states[-2:]
        changed = now.values().items() - before._replace(time=now.time).values().items()
        names = {name for name, _ in changed}
        # Such an axiom starts with its fluent, and goes on to the time before.
        return [
            one
            for one in self._axioms_now()
            if names.intersection(one.symbols[:1]) and before.time in map(time_of, one.symbols)
        ]

    def _axioms_now(self) -> tuple[Sentence, ...]:
        return _axioms_at(self.theory, len(self.states) - 1, self.size)

    def _deduce_state(self, time: int) -> State:
        # Any cell may be the answer, but it is quickest to ask about the likely ones first.
        last = self.states[-1].cell if self.states else self.rules.entrance
        nearest_first = sorted(cells(self.size), key=lambda cell: distance(cell, last))
        places = {fluents.at(cell, time): cell for cell in nearest_first}
        headings = {fluents.facing(heading, time): heading for heading in HEADINGS}
        return State(
            time,
            places[self._first_proved(places, f"where the explorer is at time {time}")],
            headings[self._first_proved(headings, f"which way the explorer faces at time {time}")],
            self._value(fluents.have_arrow(time)),
            self._value(fluents.wumpus_alive(time)),
        )

    def _first_proved(self, names: Iterable[str], what: str) -> str:
        for name in names:
            if self._value(name):
                return name
        raise TheoryFailed(f"{self.theory.name} does not prove {what}. {ADVICE}")

    def _value(self, name: str) -> bool | None:
        answer = self.kb.ask_symbol(name)
        return None if answer is Answer.UNKNOWN else answer is Answer.ENTAILED


def _has_time(sentence: Sentence) -> bool:
    return any(time_of(name) is not None for name in sentence.symbols)


@lru_cache(maxsize=2**8)
def _axioms_at(theory: Theory, time: int, size: Size) -> tuple[Sentence, ...]:
    """The instances whose latest time is this one. They are the same in every game."""
    return tuple(theory.ground_at(time, size))
