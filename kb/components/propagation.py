"""Unit propagation over a whole base: what follows at once is worked out at `tell`."""

from collections.abc import Iterable

from kb.components.constraint import Constraint, simplify
from kb.sentence import Variable


class Propagator:
    """Keeps constraints as the values that they settle, and what is left open of them."""

    def __init__(self) -> None:
        self.values: dict[Variable, bool] = {}
        self.conflict = False
        # These dicts serve as sets that keep their order, so that runs repeat exactly.
        self.constraints_on: dict[Variable, dict[Constraint, None]] = {}
        self.touched: dict[Variable, None] = {}  # the variables whose constraints have changed

    def propagate(self, constraints: Iterable[Constraint]) -> None:
        """Add the constraints. Each value that one settles sends others back to be simplified."""
        values, value_of, constraints_on = self.values, self.values.get, self.constraints_on
        queue = list(constraints)
        for pattern, variables in queue:
            simplified = simplify(pattern, *map(value_of, variables))
            if simplified is None:
                self.conflict = True
                return
            if simplified.rest:
                self._keep((simplified.rest, tuple([variables[at] for at in simplified.places])))
            for place, value in simplified.forced:
                values[variable := variables[place]] = value
                if variable in constraints_on:
                    queue += self._withdraw(variable)

    def _keep(self, constraint: Constraint) -> None:
        """File an open constraint under each of its variables."""
        for variable in constraint[1]:
            self.constraints_on.setdefault(variable, {})[constraint] = None
            self.touched[variable] = None

    def _withdraw(self, variable: Variable) -> list[Constraint]:
        """Take out the open constraints on a variable, and return them."""
        constraints = list(self.constraints_on[variable])
        for constraint in constraints:
            for other in constraint[1]:
                del self.constraints_on[other][constraint]
                if not self.constraints_on[other]:
                    del self.constraints_on[other]
                self.touched[other] = None
        return constraints
