"""A store that spares the engine most of its work, soundly, for any formulas.

1. Unit clauses are propagated as they arrive.
2. What stays open falls into parts that share no variable. The engine sees one part at a time.
3. Small parts recur under other names, so the engine's answers about them are remembered.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from kb.constraint import Constraint, Literal, Variable, numbered, unit
from kb.engines import Engine
from kb.propagation import Propagator

if TYPE_CHECKING:
    from kb.diagram import Diagram

_MOST_REMEMBERED = 32  # constraints in a part that counts as small


@dataclass(slots=True)
class Memo:
    """What has been worked out about a part. Small parts of the same shape share one."""

    answers: dict[tuple[int, ...], bool]  # assumptions: is the part satisfiable with them?
    diagram: "Diagram | None" = None
    models: int | None = None


@dataclass(slots=True, eq=False, weakref_slot=True)
class Part:
    constraints: list[Constraint]
    numbers: dict[Variable, int]
    memo: Memo


@lru_cache(maxsize=2**13)
def _memo_for(*shape: object) -> Memo:
    return Memo({})


class Shortcuts(Propagator):
    def __init__(self, engine: type[Engine]) -> None:
        super().__init__()
        self._engine = engine
        self._loaded: tuple[Part, Engine] | None = None
        self._part_of: dict[Variable, Part] = {}
        self._regrouped: dict[Variable, None] = {}

    def consistent(self) -> bool:
        """Only the parts that have changed need checking."""
        if self.touched and not self.conflict:
            regrouped: dict[Variable, Part] = {}
            for variable in self.touched:
                if variable not in self.constraints_on:
                    self._part_of.pop(variable, None)
                elif variable not in regrouped:
                    part = self.part_around([variable])
                    if not self._solve(part, ()):
                        return False
                    regrouped |= dict.fromkeys(part.numbers, part)
            self._part_of |= regrouped
            self._regrouped |= self.touched | dict.fromkeys(regrouped)
            self.touched = {}
        return not self.conflict

    def possible(
        self, variable: Variable, assumed: Sequence[Literal], extra: Sequence[Constraint]
    ) -> tuple[bool, bool]:
        parts = self._part_of
        if extra:
            part = self.part_around([variable, *(name for name, _ in assumed)], extra)
            parts = dict.fromkeys(part.numbers, part)
        elif variable in self.values:
            value, allowed = self.values[variable], self._satisfiable(assumed, parts)
            return allowed and value, allowed and not value
        return (
            self._satisfiable([*assumed, (variable, True)], parts),
            self._satisfiable([*assumed, (variable, False)], parts),
        )

    def changes(self) -> Iterable[Variable]:
        changed = [*self.settled, *self._regrouped]
        self.settled, self._regrouped = [], {}
        return changed

    def in_parts(self) -> "Shortcuts":
        return self

    def parts(self) -> list[Part]:
        """All that is open. A part stays the same object for as long as it does not change."""
        return list(dict.fromkeys(self._part_of.values()))

    def part_with(self, variable: Variable, extra: Sequence[Constraint]) -> Part:
        """The part that the variable would be in, were the extra constraints added."""
        return (not extra and self._part_of.get(variable)) or self.part_around([variable], extra)

    def part_around(self, seeds: Iterable[Variable], extra: Sequence[Constraint] = ()) -> Part:
        """The extra constraints, and all that is connected to them or to the seeds."""
        found = dict.fromkeys(extra)
        numbers: dict[Variable, int] = {}
        queue = [*seeds, *(variable for _, variables in extra for variable in variables)]
        for variable in queue:
            if variable not in numbers:
                numbers[variable] = len(numbers) + 1
                if variable in self.values:
                    found[unit(variable, self.values[variable])] = None
                for constraint in self.constraints_on.get(variable, ()):
                    if constraint not in found:
                        found[constraint] = None
                        queue += constraint[1]
        if len(found) > _MOST_REMEMBERED:
            return Part(list(found), numbers, Memo({}))
        shape = [(pattern, *map(numbers.get, variables)) for pattern, variables in found]
        return Part(list(found), numbers, _memo_for(self._engine, len(numbers), *shape))

    def _satisfiable(self, literals: Sequence[Literal], parts: Mapping[Variable, Part]) -> bool:
        chosen: dict[Variable, bool] = {}
        assumptions: dict[Part, tuple[int, ...]] = {}
        for variable, value in literals:
            if chosen.setdefault(variable, self.values.get(variable, value)) != value:
                return False
            if part := parts.get(variable):
                number = part.numbers[variable]
                assumptions[part] = (*assumptions.get(part, ()), number if value else -number)
        return all(map(self._solve, assumptions, assumptions.values()))

    def _solve(self, part: Part, assumptions: tuple[int, ...]) -> bool:
        answers = part.memo.answers
        if assumptions not in answers:
            if not self._loaded or self._loaded[0] is not part:
                self._loaded = part, self._engine(numbered(part.constraints, part.numbers))
            answers[assumptions] = self._loaded[1].satisfiable(assumptions)
        return answers[assumptions]
