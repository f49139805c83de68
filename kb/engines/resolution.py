"""Resolution: clauses have no model just when the empty clause can be derived from them.

From A ∨ x and B ∨ ¬x follows A ∨ B. It is enough to resolve each clause on its last variable,
and to take the variables from the last to the first, as Davis and Putnam did.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from kb.errors import LimitError
from kb.syntax.cnf import Clause

MAX_RESOLUTIONS = 500_000

_MOST_COMPARED = 300  # short clauses that each longer one is checked against


class Resolution:
    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._clauses = clauses

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        # Each clause is filed under its last literal, without it. The empty clause is under 0.
        ending_in: defaultdict[int, set[frozenset[int]]] = defaultdict(set)

        def file(clause: frozenset[int]) -> None:
            if not any(-literal in clause for literal in clause):
                last = max(clause, key=abs, default=0)
                ending_in[last].add(clause - {last})

        for clause in (*self._clauses, *zip(assumptions)):
            file(frozenset(clause))
        resolutions = 0
        for variable in range(max(map(abs, ending_in), default=0), 0, -1):
            if ending_in[0]:
                break
            positive, negative = (_strongest(ending_in.pop(n, ())) for n in (variable, -variable))
            resolutions += len(positive) * len(negative)
            if resolutions > MAX_RESOLUTIONS:
                raise LimitError(
                    f"resolution would pass the limit of {MAX_RESOLUTIONS:,} steps;"
                    " the sat engine has no such limit"
                )
            for a, b in product(positive, negative):
                file(a | b)
        return not ending_in[0]


def _strongest(clauses: Iterable[frozenset[int]]) -> list[frozenset[int]]:
    """A clause that contains another follows from it, and can be dropped."""
    kept: list[frozenset[int]] = []
    for clause in sorted(clauses, key=len):
        if not any(map(clause.issuperset, kept[:_MOST_COMPARED])):
            kept.append(clause)
    return kept
