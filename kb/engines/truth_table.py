"""Model checking: go through the truth table, and keep the rows that make every clause true."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kb.errors import LimitError

MAX_ROWS = 2**21  # looked at, whole or in part

Row = tuple[int, ...]  # a literal for each variable: (1, -2) makes 1 true and 2 false


def models(clauses: Sequence[Sequence[int]], variables: Sequence[int], limit: int) -> Iterator[Row]:
    """Yield the rows that are models, in the table's order: the textbook's TT-CHECK-ALL.

    A row is filled in from the left. A clause is checked as soon as its variables have values,
    and if it is false, all the rows that begin in that way are skipped.
    """
    column = {variable: number for number, variable in enumerate(variables, 1)}
    ending_in = defaultdict(list)
    for clause in clauses:
        ending_in[max((column[abs(literal)] for literal in clause), default=0)].append(clause)

    rows: list[Row] = [()]
    for _ in range(limit):
        row = rows.pop()
        true = set(row)
        if not any(true.isdisjoint(clause) for clause in ending_in[len(row)]):
            if len(row) == len(variables):
                yield row
            else:
                variable = variables[len(row)]
                rows += [(*row, variable), (*row, -variable)]
        if not rows:
            return
    raise LimitError(
        f"a truth table of {len(variables):,} variables passed the limit of {limit:,} rows"
    )


def column_order(clauses: Sequence[Sequence[int]]) -> list[int]:
    """The variables, with those of short clauses first, so that rows are ruled out early."""
    literals = (literal for clause in sorted(clauses, key=len) for literal in clause)
    return list(dict.fromkeys(map(abs, literals)))


def satisfiable(clauses: Sequence[Sequence[int]]) -> bool:
    """Is any row a model?"""
    return next(models(clauses, column_order(clauses), MAX_ROWS), None) is not None
