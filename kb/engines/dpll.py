"""DPLL, as sympy implements it: guess a value, propagate unit clauses, backtrack on a conflict."""

from collections.abc import Sequence

from sympy.logic.algorithms.dpll2 import SATSolver

from kb.errors import LimitError
from kb.syntax.cnf import Clause

MAX_GUESSES = 20_000  # beyond one for each variable


class Dpll:
    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._clauses = clauses

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        clauses = [set(clause) for clause in (*self._clauses, *zip(assumptions))]
        if not all(clauses):
            return False
        variables = range(1, max((abs(n) for clause in clauses for n in clause), default=0) + 1)
        solver = SATSolver(clauses, variables, set(), symbols=variables, INTERVAL=100)

        def keep_to_limit() -> None:
            if solver.num_decisions > MAX_GUESSES + len(variables):
                raise LimitError(
                    f"DPLL passed the limit of {MAX_GUESSES:,} guesses;"
                    " the sat engine has no such limit"
                )

        # sympy's `satisfiable` drives the same search, but offers no way to stop it.
        solver.update_functions.append(keep_to_limit)
        return next(solver._find_model(), None) is not None
