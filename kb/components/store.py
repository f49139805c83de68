"""A store that spares the engine most of its work, soundly, for any formulas.

1. Unit clauses are propagated as they arrive.
2. What stays open falls into parts that share no variable. The engine sees one part at a time.
3. Small parts recur under other names, so the engine's answers about them are remembered.
4. Large parts stay in one solver, which is told only what is new.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from kb.components.constraint import Constraint, Literal, Variable, numbered, unit
from kb.components.propagation import Propagator
from kb.engines import ENGINES, Engine

if TYPE_CHECKING:
    from kb.bulk import Bulk
    from kb.counting.diagram import Diagram

_MOST_REMEMBERED = 32  # constraints in a part that counts as small
_MOST_GATHERED = 200  # constraints in a part that is gathered afresh when it changes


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
        self._bulk: Bulk | None = None  # for the variables that it holds, `_part_of` is stale
        self._may_bulk = engine.__name__ == ENGINES["sat"]

    def __getstate__(self) -> dict[str, object]:
        """A copy goes without the solvers, which can be neither shared nor copied."""
        touched = self.touched | self._bulk.held if self._bulk else self.touched
        return vars(self) | {"_loaded": None, "_bulk": None, "touched": touched}

    def rename(self, old: Variable, new: Variable) -> None:
        self._disband()
        super().rename(old, new)

    def consistent(self, exact_parts: bool = False) -> bool:
        """Only the parts that have changed need checking."""
        if self._bulk and not self.conflict and not self._bulk_consistent(self._bulk):
            return False
        if self.touched and not self.conflict:
            regrouped: dict[Variable, Part] = {}
            for variable in self.touched:
                if variable not in self.constraints_on:
                    self._part_of.pop(variable, None)
                elif variable not in regrouped:
                    part = self.part_around([variable])
                    large = len(part.constraints) > _MOST_GATHERED and not exact_parts
                    if not (self._admit(part) if large else self._solve(part, ())):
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
        if self._bulk and (answer := self._bulk.possible(self, variable, assumed, extra)):
            return answer
        if extra:
            part = self.part_around([variable, *(name for name, _ in assumed)], extra)
            parts = dict.fromkeys(part.numbers, part)
        elif (value := self.values.get(variable)) is not None:
            allowed = not assumed or self._satisfiable(assumed, parts)
            return allowed and value, allowed and not value
        if not assumed and variable in parts:
            part = parts[variable]
            number = part.numbers[variable]
            return self._solve(part, (number,)), self._solve(part, (-number,))
        return (
            self._satisfiable([*assumed, (variable, True)], parts),
            self._satisfiable([*assumed, (variable, False)], parts),
        )

    def changes(self) -> Iterable[Variable]:
        self._may_bulk = False  # whoever follows the changes needs to know the parts anyway
        if self._bulk:
            self.in_parts()
        changed = [*self.settled, *self._regrouped]
        self.settled, self._regrouped = [], {}
        return changed

    def in_parts(self) -> "Shortcuts":
        self._disband()
        self.consistent(exact_parts=True)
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

    def _admit(self, part: Part) -> bool:
        """Is the large part satisfiable? It joins the bulk, if there may be one."""
        if not self._may_bulk:
            return self._solve(part, ())
        from kb.bulk import Bulk

        self._bulk = self._bulk or Bulk()
        self._bulk.take(self, part.numbers)
        return self._bulk.satisfiable(())

    def _bulk_consistent(self, bulk: "Bulk") -> bool:
        """Hand the news to the bulk, and leave in `touched` only what it does not hold."""
        if bulk.is_cluttered(self):
            self._disband()
        elif news := [variable for variable in self.touched if variable in bulk.held]:
            bulk.take(self, news)
            if not bulk.satisfiable(()):
                return False
            for variable in news:
                self._part_of.pop(variable, None)
            self.touched = {v: None for v in self.touched if v not in bulk.held}
        return True

    def _disband(self) -> None:
        if self._bulk:
            self.touched |= self._bulk.held
            self._bulk = None

    def _satisfiable(self, literals: Sequence[Literal], parts: Mapping[Variable, Part]) -> bool:
        chosen: dict[Variable, bool] = {}
        assumptions: dict[Part, tuple[int, ...]] = {}
        for variable, value in literals:
            if chosen.setdefault(variable, self.values.get(variable, value)) != value:
                return False
            if part := parts.get(variable):
                number = part.numbers[variable]
                assumptions[part] = (*assumptions.get(part, ()), number if value else -number)
        return not assumptions or all(map(self._solve, assumptions, assumptions.values()))

    def _solve(self, part: Part, assumptions: tuple[int, ...]) -> bool:
        answers = part.memo.answers
        if assumptions not in answers:
            if not self._loaded or self._loaded[0] is not part:
                self._loaded = part, self._engine(numbered(part.constraints, part.numbers))
            answers[assumptions] = self._loaded[1].satisfiable(assumptions)
        return answers[assumptions]
