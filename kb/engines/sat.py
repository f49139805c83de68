"""The default engine: MiniSat, through PySAT."""

from collections.abc import Sequence

from pysat.solvers import Minisat22

from kb.cnf import Clause

_SLICE = 1_500_000  # propagations: a few tenths of a second


class Sat:
    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._solver = Minisat22(bootstrap_with=clauses)
        self.model: set[int] = set()  # the true literals of the latest model found

    def add(self, clauses: Sequence[Clause]) -> None:
        self.model = set()
        self._solver.append_formula(clauses)

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        # Solving in slices lets Python see Ctrl-C between them. Left to handle it by itself,
        # PySAT would corrupt the solver.
        while (answer := self.attempt(assumptions)) is None:
            pass
        return answer

    def attempt(self, assumptions: Sequence[int]) -> bool | None:
        """One slice of the search. None if that was not enough."""
        if self.model and self.model.issuperset(assumptions):
            return True
        self._solver.prop_budget(_SLICE + 4 * self._solver.nof_vars())
        answer: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        if answer:
            self.model = set(self._solver.get_model())
        return answer

    def prefer(self, literals: Sequence[int]) -> None:
        """In the next search, try these values first where the clauses leave a choice."""
        self._solver.set_phases(literals)

    def core(self) -> list[int]:
        """After a no: some of the assumptions, enough to make the clauses unsatisfiable."""
        return self._solver.get_core() or []

    def work(self) -> int:
        """The propagations made so far: a clock that reads the same on every machine."""
        return int(self._solver.accum_stats()["propagations"])
