"""One solver that is kept for all the large parts of a base, and is fed only what is new.

Gathering a large part afresh after every `tell` would cost far more than solving it. The solver's
old clauses stay true, since the base only grows, so it is enough that it lacks no open constraint
on the variables that it holds.
"""

from collections.abc import Iterable, Sequence

from kb.components.constraint import Constraint, Literal, Variable, numbered, numbering, unit
from kb.components.propagation import Propagator
from kb.engines.sat import Sat


class Bulk(Sat):
    def __init__(self) -> None:
        super().__init__(())
        self.held: dict[Variable, None] = {}
        self._clutter = 0  # constraints that were needed for one question only
        self._numbers = numbering()
        self._fed: set[Constraint] = set()

    def take(
        self, base: Propagator, seeds: Iterable[Variable], extra: Sequence[Constraint] = ()
    ) -> None:
        """Catch up on the seeds, and hold all that is connected to them.

        The extra constraints stay for good, so they must only define new variables.
        """
        new = dict.fromkeys(extra)
        queue = list(reached := dict.fromkeys(seeds))
        for variable in queue:
            if variable in base.values:
                new[unit(variable, base.values[variable])] = None
            for constraint in base.constraints_on.get(variable, ()):
                if constraint not in self._fed:
                    new[constraint] = None
                for other in constraint[1]:
                    if other not in reached and other not in self.held:
                        reached[other] = None
                        queue.append(other)
        if clauses := numbered((c for c in new if c not in self._fed), self._numbers):
            self.add(clauses)
        # Noted last, so that after Ctrl-C the work is done again.
        self._fed.update(new)
        self.held |= reached

    def is_cluttered(self, base: Propagator) -> bool:
        return self._clutter > 4 * len(base.constraints_on)

    def possible(
        self,
        base: Propagator,
        variable: Variable,
        assumed: Sequence[Literal],
        extra: Sequence[Constraint],
    ) -> tuple[bool, bool] | None:
        """As a store's `possible`, or None if the question is about no large part."""
        named = [variable, *(v for v, _ in assumed), *(v for _, vs in extra for v in vs)]
        if not any(name in self.held and name not in base.values for name in named):
            return None
        self.take(base, named, extra)
        self._clutter += len(extra)
        number = self._numbers[variable]
        assumptions = [self._numbers[v] if value else -self._numbers[v] for v, value in assumed]
        # The latest model may answer one of the two, if it is asked before it is replaced.
        order = (number, -number) if self.holds(number) else (-number, number)
        answers = {literal: self.satisfiable([*assumptions, literal]) for literal in order}
        return answers[number], answers[-number]
