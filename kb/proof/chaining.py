"""Forward chaining: apply the rules to what is known, until the goal is among the results."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from kb.errors import LimitError
from kb.proof.facts import Fact, Facts, Known
from kb.proof.normal_form import NormalForms
from kb.proof.rule_names import Rule
from kb.proof.rules import eliminations, introductions
from kb.syntax.formula import FALSE, Formula, Op, signed

MAX_EFFORT = 2_000_000  # formulas looked up
_EFFORT_PER_PART = 50  # of the premises and the goal, allowed on top of that
MAX_SUPPOSITIONS = 50  # one inside another
_WIDE = 50  # a formula with more arguments is slow to look at, so it waits for all the others


class ForwardChainer(Facts):
    """The facts of one proof, with an agenda of the formulas that may yield more.

    A formula joins the agenda when it, or one of its parts, gets a value. If it has a value
    itself, the elimination rules are tried on it. If not, the introduction rules are, but only
    if it is part of a premise or the goal: otherwise they would never stop.
    """

    def __init__(self, premises: Sequence[Formula], goal: Formula) -> None:
        super().__init__(NormalForms())
        self.contradiction: Fact | None = None  # a fact that says false, once there is one
        self.suppositions: tuple[Fact, ...] = ()
        self._clock, self._section = count(), 0
        parts: dict[Formula, Formula] = {}  # by key, each as it was first written
        for formula in (*premises, goal):
            for part in formula.walk():
                if part.op is not Op.NOT:
                    parts.setdefault(self.key(part), part)
        # It starts below zero, so that a larger problem is allowed more.
        self.effort = -_EFFORT_PER_PART * len(parts)
        self.symbols = [part for part in parts.values() if part.op is Op.SYMBOL]
        self._wanted = {key: part for key, part in parts.items() if part.op is not Op.SYMBOL}
        self._introduced: set[Fact] = set()  # eliminating these would only give their parts back
        # For each key, the keys of the formulas that have it as an argument.
        self._containing: defaultdict[Formula, dict[Formula, None]] = defaultdict(dict)
        self._agenda: deque[Formula] = deque()
        self._wide_agenda: deque[Formula] = deque()
        self._waiting: set[Formula] = set()  # what is on either agenda
        self.premises = [self.learn(self.fact(formula, None)) for formula in premises]
        for part in self._wanted.values():
            self._watch(part)
        self._schedule(self._wanted)

    def look_up(self, formula: Formula) -> Known | None:
        """The formula's value, if it is known. Each look counts towards the limit on effort."""
        self.effort += 1
        if self.effort > MAX_EFFORT:
            raise LimitError(f"the search for one passed the limit of {MAX_EFFORT:,} moves")
        return super().look_up(formula)

    def fact(self, formula: Formula, rule: Rule | None, parents: Iterable[Fact] = ()) -> Fact:
        """A new fact, under the present suppositions. Nothing is inferred from it until `learn`."""
        parents = tuple(dict.fromkeys(parents))
        rests_on = frozenset(
            supposition
            for supposition in self.suppositions
            if any(parent.depends_on(supposition) for parent in parents)
        )
        time = next(self._clock)
        return Fact(formula, rule, parents, self.suppositions, rests_on, time, self._section)

    def learn(self, fact: Fact) -> Fact:
        """Add the fact to what is known, and notice if it contradicts another."""
        core, sign = signed(fact.formula)
        key = self.key(core)
        known = self.known.get(key)
        if sign and core == FALSE:
            self.contradiction = self.contradiction or fact
        elif known is None:
            self.add(fact)
            self._watch(core)
            self._schedule([key, *reversed(self._containing[key])])
        elif known.value != sign and not self.contradiction:
            self.contradiction = self.fact(FALSE, Rule.CONTRADICTION, [known.fact, fact])
        return fact

    def chain(self, goal: Formula) -> Fact | None:
        """Apply the rules until the goal or a contradiction is reached, or nothing new follows."""
        while not (reached := self.stating(goal) or self.contradiction) and self._waiting:
            key = (self._agenda or self._wide_agenda).popleft()
            self._waiting.remove(key)
            known = self.known.get(key)
            if known and known.fact not in self._introduced:
                for inference in eliminations(known.fact, self):
                    self.learn(self.fact(*inference))
            elif not known and key in self._wanted:
                for inference in introductions(self._wanted[key], self):
                    fact = self.learn(self.fact(*inference))
                    if fact.rule is not Rule.EXCLUDED_MIDDLE:
                        self._introduced.add(fact)
        return reached

    def wanted_with(self, argument: Formula) -> list[Formula]:
        """The parts of the premises and the goal that have this argument, or its negation."""
        keys = self._containing[self.key(argument)]
        return [self._wanted[key] for key in keys if key in self._wanted]

    @contextmanager
    def trial(self) -> Iterator[None]:
        """All that is learnt inside this block is forgotten at its end."""
        kept, agenda = len(self.known), [*self._agenda, *self._wide_agenda]
        before = self.contradiction, self.suppositions
        yield
        while len(self.known) > kept:
            self.known.popitem()
        self.contradiction, self.suppositions = before
        self._agenda, self._wide_agenda, self._waiting = deque(), deque(), set()
        self._schedule(agenda)

    @contextmanager
    def supposing(self, formula: Formula) -> Iterator[Fact]:
        """Inside this block the formula is taken to be true. Gives the supposition."""
        if len(self.suppositions) == MAX_SUPPOSITIONS:
            raise LimitError(
                f"it would nest more than the limit of {MAX_SUPPOSITIONS} suppositions"
            )
        with self.trial():
            self._section += 1
            supposition = self.fact(formula, Rule.SUPPOSITION)
            self.suppositions += (supposition,)
            self._section += 1
            yield self.learn(supposition)
        self._section += 1

    def _watch(self, formula: Formula) -> None:
        """From now on, put the formula on the agenda whenever one of its arguments gets a value."""
        key = self.key(formula)
        for arg in formula.args:
            self._containing[self.key(arg)][key] = None

    def _schedule(self, keys: Iterable[Formula]) -> None:
        for key in keys:
            if key.op is not Op.SYMBOL and key not in self._waiting:
                self._waiting.add(key)
                (self._wide_agenda if len(key.args) > _WIDE else self._agenda).append(key)
