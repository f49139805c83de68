"""Model checking: write out the truth table, and look for a row that fits.

The table grows a column at a time, and a row is crossed out as soon as it makes a clause false.
A row is a number, whose bit n is the value of variable n.
"""

from collections import defaultdict
from collections.abc import Sequence

from kb.errors import LimitError
from kb.syntax.cnf import Clause

MAX_ROWS = 2**21  # written in all, counting a row again for each column that it gains


class TruthTable:
    def __init__(self, clauses: Sequence[Clause]) -> None:
        ending_at = defaultdict(list)
        for clause in clauses:
            ending_at[max(map(abs, clause), default=0)].append(clause)
        self._columns = sorted({abs(literal) for clause in clauses for literal in clause})
        self._rows = [] if ending_at[0] else [0]
        written = 0
        for variable in self._columns:
            written += 2 * len(self._rows)
            if written > MAX_ROWS:
                raise LimitError(
                    f"a truth table of {len(self._columns):,} variables would pass"
                    f" the limit of {MAX_ROWS:,} rows; the sat engine has no such limit"
                )
            self._rows += [row | 1 << variable for row in self._rows]
            for clause in ending_at[variable]:
                true, false = _bits(clause)
                self._rows = [row for row in self._rows if row & true or ~row & false]

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        if any(-literal in assumptions for literal in assumptions):
            return False
        true, false = _bits([n for n in assumptions if abs(n) in self._columns])
        return any(row & (true | false) == true for row in self._rows)


def _bits(literals: Sequence[int]) -> tuple[int, int]:
    """The variables of the positive literals, and of the negative ones."""
    distinct = set(literals)
    return sum(1 << n for n in distinct if n > 0), sum(1 << -n for n in distinct if n < 0)
