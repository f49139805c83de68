"""The default engine: MiniSat, through PySAT."""

from collections.abc import Sequence
from threading import Event, Thread

from pysat.solvers import Minisat22

from kb.syntax.cnf import Clause

_GLANCE = 20  # conflicts: most questions need fewer, and are not worth a thread
_NO_LIMIT = -1


class Sat:
    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._solver = Minisat22(bootstrap_with=clauses)
        self._model: list[int] = []  # the latest found: a true literal for each variable in turn

    def add(self, clauses: Sequence[Clause]) -> None:
        self._model = []
        self._solver.append_formula(clauses)

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        return bool(self.attempt(assumptions, _NO_LIMIT))

    def attempt(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """None if the search meets that many conflicts before it has an answer."""
        if self._model and all(map(self.holds, assumptions)):
            return True
        answer = self._search(assumptions, _GLANCE)
        if answer is None:
            answer = self._search_aside(assumptions, conflicts)
        if answer:
            self._model = self._solver.get_model()
        return answer

    def holds(self, literal: int) -> bool:
        """Is it true in the latest model?"""
        return abs(literal) <= len(self._model) and self._model[abs(literal) - 1] == literal

    def prefer(self, literals: Sequence[int]) -> None:
        """In the next search, try these values first where the clauses leave a choice."""
        self._solver.set_phases(literals)

    def core(self) -> list[int]:
        """After a no: some of the assumptions, enough to make the clauses unsatisfiable."""
        return self._solver.get_core() or []

    def work(self) -> int:
        """The propagations made so far: a clock that reads the same on every machine."""
        return int(self._solver.accum_stats()["propagations"])

    def _search(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        self._solver.conf_budget(conflicts)
        # Left to handle Ctrl-C by itself, PySAT would corrupt the solver.
        answer: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        return answer

    def _search_aside(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """In another thread, which leaves this one free to see Ctrl-C and stop the search."""
        answers, done = [], Event()

        def search() -> None:
            try:
                answers.append(self._search(assumptions, conflicts))
            finally:
                done.set()

        self._solver.clear_interrupt()
        try:
            Thread(target=search, daemon=True).start()
            while not done.wait(0.05):  # Windows sees Ctrl-C only between waits
                pass
        except BaseException:
            self._solver.interrupt()
            done.wait(5)  # not for ever, since the thread may not have been started
            raise
        return answers[0]
