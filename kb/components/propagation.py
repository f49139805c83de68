"""Unit propagation: what follows at once is worked out at `tell`, with no solver."""

from collections.abc import Iterable
from typing import Self

from kb.components.constraint import Constraint, Variable, simplify
from kb.copying import detached


class Propagator:
    """Keeps a set of constraints as settled values, and open constraints on the other variables."""

    def __init__(self) -> None:
        # With one key that is no string, a dict holds its keys' hashes, and a vast one is quicker.
        self.values: dict[Variable, bool] = {object(): True}
        self.conflict = False
        # These dicts serve as sets that keep their order, so that runs repeat exactly.
        self.constraints_on: dict[Variable, dict[Constraint, None]] = {}
        self.touched: dict[Variable, None] = {}  # whose open constraints have changed
        self.settled: list[Variable] = []  # the owner empties this and `touched`

    def add(self, constraints: Iterable[Constraint]) -> None:
        values, value_of, constraints_on = self.values, self.values.get, self.constraints_on
        queue = [*constraints]
        for shape, variables in queue:
            residue = simplify(shape, *map(value_of, variables))
            if residue is None:
                self.conflict = True
                return
            forced, rest, kept = residue
            if rest:
                self._open((rest, tuple([variables[place] for place in kept])))
            for place, value in forced:
                values[variable := variables[place]] = value
                self.settled.append(variable)
                if variable in constraints_on:
                    queue += self._withdraw(variable)

    def rename(self, old: Variable, new: Variable) -> None:
        if old in self.values:
            self.values[new] = self.values.pop(old)
        if old in self.constraints_on:
            for shape, variables in self._withdraw(old):
                self._open((shape, tuple(new if v == old else v for v in variables)))

    def fork(self) -> Self:
        twin = detached(self)
        twin.constraints_on = {variable: on.copy() for variable, on in self.constraints_on.items()}
        return twin

    def _open(self, constraint: Constraint) -> None:
        for variable in constraint[1]:
            self.constraints_on.setdefault(variable, {})[constraint] = None
            self.touched[variable] = None

    def _withdraw(self, variable: Variable) -> list[Constraint]:
        constraints = list(self.constraints_on[variable])
        for constraint in constraints:
            for other in constraint[1]:
                del self.constraints_on[other][constraint]
                if not self.constraints_on[other]:
                    del self.constraints_on[other]
                self.touched[other] = None
        return constraints
