"""The default engine: MiniSat, through PySAT."""

from collections.abc import Iterable, Sequence
from threading import Event, Thread

from pysat.card import CardEnc, EncType
from pysat.solvers import MinisatGH

from kb.engines import watchdog

_QUICK_SEARCH = 20  # conflicts; most questions need fewer, and are not worth a thread
_NO_LIMIT = -1


class Sat:
    """An incremental SAT solver: it takes more clauses between searches, and keeps what it learns.

    A literal is a number, as in DIMACS: variable 3 is 3, and its negation is -3.
    """

    def __init__(self, clauses: Iterable[Sequence[int]] = ()) -> None:
        # PySAT's older Minisat22 has been seen to crash on Windows.
        self._solver = MinisatGH(bootstrap_with=clauses)

    def add(self, clauses: Iterable[Sequence[int]]) -> bool:
        """Add clauses. False means that unit propagation already shows them unsatisfiable."""
        return self._solver.append_formula(clauses, no_return=False) is not False

    def satisfiable(self, assumptions: Sequence[int] = ()) -> bool:
        """Is there a model of the clauses in which these literals are true?"""
        return bool(self.attempt(assumptions, _NO_LIMIT))

    def solve(self) -> bool:
        """Is there a model? This is one unbroken search, just as PySAT's own `solve` would make."""
        return bool(self._search_in_thread((), _NO_LIMIT))

    def attempt(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """As `satisfiable`, but None if the search meets that many conflicts with no answer."""
        if watchdog.NEEDED:
            with watchdog.time_limit(self._solver.interrupt):
                answer = self._search(assumptions, _QUICK_SEARCH)
        else:
            answer = self._search(assumptions, _QUICK_SEARCH)
        return self._search_in_thread(assumptions, conflicts) if answer is None else answer

    def model(self) -> list[int]:
        """After a yes: the literals that are true in the model that was found."""
        return self._solver.get_model() or []

    def core(self) -> list[int]:
        """After a no: some of the assumptions, enough to make the clauses unsatisfiable."""
        return self._solver.get_core() or []

    def prefer(self, literals: Sequence[int]) -> None:
        """In the next search, try these values first where the clauses leave a choice."""
        self._solver.set_phases(literals)

    def work(self) -> int:
        """The propagations made so far: a measure of time that is the same on every machine."""
        return int(self._solver.accum_stats()["propagations"])

    def _conflicts_met(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])

    def _search(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        self._solver.conf_budget(conflicts)
        # Left to handle Ctrl-C by itself, PySAT would corrupt the solver.
        answer: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        return answer

    def _search_in_thread(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """Search in another thread, which leaves this one free to see Ctrl-C and stop it."""
        answers, done = [], Event()

        def search() -> None:
            try:
                answers.append(self._search(assumptions, conflicts))
            finally:
                done.set()

        before = self._conflicts_met()
        self._solver.clear_interrupt()
        try:
            Thread(target=search, daemon=True).start()
            while not done.wait(0.05):  # Windows sees Ctrl-C only between waits
                if conflicts != _NO_LIMIT and self._conflicts_met() - before > conflicts:
                    self._solver.interrupt()  # PySAT may miss the budget: see `watchdog`
        except BaseException:
            self._solver.interrupt()
            done.wait(5)  # not for ever, since the thread may not have been started
            raise
        return answers[0]


def sequential_counter(inputs: int, bound: int) -> list[list[int]]:
    """PySAT's clauses for "at most `bound` of the variables 1 to `inputs` are true".

    The higher variables are helpers, which mean "at least j of the first i are true". A clause
    with a positive literal says when that helper must be true. One without forbids an overflow.
    """
    variables = list(range(1, inputs + 1))
    encoding = CardEnc.atmost(variables, bound, top_id=inputs, encoding=EncType.seqcounter)
    return list(encoding.clauses)
