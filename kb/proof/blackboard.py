"""Forward chaining: write down what follows, and rub out what was only supposed."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from kb.errors import LimitError
from kb.proof.rule_names import Rule
from kb.proof.rules import Fact, Known, put_together, take_apart
from kb.syntax.formula import FALSE, Formula, Op, signed

MAX_EFFORT = 2_000_000  # formulas looked up
_EFFORT_PER_PART = 50  # of the premises and the goal, allowed on top of that
_WIDE = 50  # arguments of a formula that is looked at only when no narrow one is waiting
MAX_SUPPOSITIONS = 50  # one inside another


class Blackboard:
    def __init__(self, premises: Sequence[Formula], goal: Formula) -> None:
        self.known: dict[Formula, Known] = {}  # by formula without leading negations, oldest first
        self.absurdity: Fact | None = None
        self.suppositions: tuple[Fact, ...] = ()
        self._clock, self._section = count(), 0
        self._wholes: defaultdict[Formula, list[Formula]] = defaultdict(list)
        self._watched: set[Formula] = set()
        parts = dict.fromkeys(part for formula in (*premises, goal) for part in formula.walk())
        self.effort = -_EFFORT_PER_PART * len(parts)
        self.symbols = [part for part in parts if part.op is Op.SYMBOL]
        self._wanted = {part: None for part in parts if part.op not in (Op.SYMBOL, Op.NOT)}
        self._spent: set[Fact] = set()  # put together, so nothing is gained by taking them apart
        self._agenda: deque[Formula] = deque()
        self._wide: deque[Formula] = deque()
        self._waiting: set[Formula] = set()
        self.premises = [self.learn(self.note(formula, None)) for formula in premises]
        for formula in self._wanted:
            self._watch(formula)
        self._schedule(self._wanted)

    def look_up(self, formula: Formula) -> Known | None:
        self.effort += 1
        if self.effort > MAX_EFFORT:
            raise LimitError(f"the search for one passed the limit of {MAX_EFFORT:,} moves")
        core, sign = signed(formula)
        known = self.known.get(core)
        return known if sign or not known else Known(not known.value, known.fact)

    def note(self, formula: Formula, rule: Rule | None, parents: Iterable[Fact] = ()) -> Fact:
        """A fact that nothing is drawn from until it is learnt."""
        parents, needs = tuple(dict.fromkeys(parents)), 0
        for parent in parents:
            needs |= parent.needs
        next_bit = 1 << len(self.suppositions)
        needs = next_bit if rule is Rule.SUPPOSITION else needs % next_bit
        time = next(self._clock)
        return Fact(formula, rule, parents, self.suppositions, needs, time, self._section)

    def learn(self, fact: Fact) -> Fact:
        core, sign = signed(fact.formula)
        known = self.known.get(core)
        if sign and core == FALSE:
            self.absurdity = self.absurdity or fact
        elif known is None:
            self.known[core] = Known(sign, fact)
            self._watch(core)
            self._schedule([core, *reversed(self._wholes[core])])
        elif known.value != sign and not self.absurdity:
            self.absurdity = self.note(FALSE, Rule.CONTRADICTION, [known.fact, fact])
        return fact

    def chain(self, goal: Formula) -> Fact | None:
        """Apply the rules until the goal or an absurdity is reached, or nothing new follows."""
        while not (reached := self._reached(goal)) and self._waiting:
            self._waiting.remove(formula := (self._agenda or self._wide).popleft())
            known = self.known.get(formula)
            if known and known.fact not in self._spent:
                for inference in take_apart(formula, known, self.look_up):
                    self.learn(self.note(*inference))
            elif not known and formula in self._wanted:
                for inference in put_together(formula, self.look_up):
                    self._spent.add(self.learn(self.note(*inference)))
        return reached

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Rub out afterwards all that is learnt meanwhile."""
        kept, agenda = len(self.known), [*self._agenda, *self._wide]
        before = self.absurdity, self.suppositions
        yield
        while len(self.known) > kept:
            self.known.popitem()
        self.absurdity, self.suppositions = before
        self._agenda, self._wide, self._waiting = deque(), deque(), set()
        self._schedule(agenda)

    @contextmanager
    def supposing(self, formula: Formula) -> Iterator[Fact]:
        if len(self.suppositions) == MAX_SUPPOSITIONS:
            raise LimitError(
                f"it would nest more than the limit of {MAX_SUPPOSITIONS} suppositions"
            )
        with self.trial():
            self._section += 1
            supposition = self.note(formula, Rule.SUPPOSITION)
            self.suppositions += (supposition,)
            self._section += 1
            yield self.learn(supposition)
        self._section += 1

    def _reached(self, goal: Formula) -> Fact | None:
        known = self.look_up(goal)
        return known.fact if known and known.value else self.absurdity

    def _watch(self, formula: Formula) -> None:
        if formula.args and formula not in self._watched:
            self._watched.add(formula)
            for arg in formula.args:
                self._wholes[signed(arg)[0]].append(formula)

    def _schedule(self, formulas: Iterable[Formula]) -> None:
        for formula in formulas:
            if formula.op is not Op.SYMBOL and formula not in self._waiting:
                self._waiting.add(formula)
                (self._wide if len(formula.args) > _WIDE else self._agenda).append(formula)
