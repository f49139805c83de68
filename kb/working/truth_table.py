"""The working of model checking: a truth table."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from kb.display import tables
from kb.display.graphs import Node
from kb.engines.truth_table import Row, column_order, models, satisfiable
from kb.errors import LimitError
from kb.syntax.formula import TRUE, Formula, symbol
from kb.working.clauses import ClauseForm
from kb.working.working import Working, WorkingStep

MAX_SYMBOLS = 12  # of a whole table; with more, only the rows that are models are listed
MAX_ROWS = 200_000  # looked at in search of those
MAX_VALUES = 100_000  # in all the rows that are listed

_MOST_SENTENCES = 8  # that get a column each


class TableRow(NamedTuple):
    """Values for the symbols, and what they make true."""

    values: dict[str, bool]
    sentences: list[bool]  # empty if there are too many to show
    kb: bool
    query: bool


class TruthTable(Working):
    """The `rows` of the truth table over the `symbols`, with a step for each."""

    engine = "truth-table"

    def run(self) -> str:
        self.symbols: list[str] = []
        self.rows: list[TableRow] = []
        query = TRUE if self.query is None else self.query
        form = ClauseForm(self.sentences, query.symbols())
        self.symbols = form.symbols
        size = len(form.symbols)
        in_all = f"{2**size:,}" if size <= 30 else f"2^{size}"

        if size <= MAX_SYMBOLS:
            self.method = "Try every row of values. A row that makes all of KB true is a model."
            fitting = set(_models(form))
            rows = ((r, r in fitting) for r in product(*[(-n, n) for n in range(1, size + 1)]))
        else:
            self.method = f"The table has {in_all} rows, so only the models are listed."
            rows = ((row, True) for row in _models(form))
        few = size <= MAX_SYMBOLS and 1 < len(self.sentences) <= _MOST_SENTENCES
        columns = [_test(form, sentence.formula) for sentence in self.sentences] if few else []
        query_holds = _test(form, query)
        for row, is_model in rows:
            if len(self.rows) * size > MAX_VALUES:
                raise LimitError(f"the table passed the limit of {MAX_VALUES:,} values")
            truths = [holds(row) for holds in columns]
            entry = TableRow(form.model(row), truths, is_model, query_holds(row))
            kind = "model" if is_model else "row"
            self.add(WorkingStep(kind, form.conjunction(row), self._remark(entry)))
            self.rows.append(entry)
            if is_model and self.model is None:
                self.model = entry.values

        answers = [row.query for row in self.rows if row.kb]
        verb = "is a model" if len(answers) == 1 else "are models"
        found = f"{len(answers):,} of {in_all} rows {verb}"
        if self.query is None:
            return f"{found}, so {self.meaning(bool(answers))}."
        return f"{found}. {self.query} is true in {sum(answers):,} of them."

    def _remark(self, row: TableRow) -> str:
        if not row.kb:
            return "not a model"
        return "a model" if row.query else "a model, but not of the query"

    def table(self) -> tables.Table:
        whole = len(self.symbols) <= MAX_SYMBOLS
        header: list[tables.Cell] = [*map(symbol, self.symbols)] if whole else ["True symbols"]
        header += [f"R{n}" for row in self.rows[:1] for n in range(1, len(row.sentences) + 1)]
        header += ["KB", ""] if self.query is None else ["KB", self.query, ""]
        lines = []
        for row in self.rows:
            truths = [*row.sentences, row.kb] + ([] if self.query is None else [row.query])
            if whole:
                cells = _letters([*row.values.values(), *truths])
            else:
                cells = [", ".join(filter(row.values.get, row.values)), *_letters(truths)]
            lines.append(tables.Row([*cells, "model" if row.kb else ""], marked=row.kb))
        return tables.Table(lines, header)

    def graph(self) -> list[Node]:
        found = [step for step in self.steps if step.kind == "model"]
        return [Node([self.conclusion]), *(Node([str(s.formula), s.reason], [0]) for s in found)]

    def details(self) -> dict[str, Any]:
        rows = [
            {"values": list(row.values.values()), "kb": row.kb, "query": row.query}
            for row in self.rows
        ]
        return {"symbols": self.symbols, "rows": rows}


def _models(form: ClauseForm) -> Iterator[Row]:
    """The models, each as a literal for every symbol in turn. Helpers are left out."""
    symbols = range(1, len(form.symbols) + 1)
    order = list(dict.fromkeys([*column_order(form.clauses), *symbols]))
    for model in models(form.clauses, order, MAX_ROWS):
        yield tuple(sorted(model, key=abs)[: len(symbols)])


def _test(form: ClauseForm, formula: Formula) -> Callable[[Row], bool]:
    """A function that says whether the formula is true in a row."""
    clauses = form.clauses_of(formula)
    columns = [form.numbers[name] - 1 for name in formula.symbols()]

    @cache
    def holds(*literals: int) -> bool:
        return satisfiable([*([literal] for literal in literals), *clauses])

    return lambda row: holds(*(row[column] for column in columns))


def _letters(truths: list[bool]) -> list[str]:
    return ["T" if truth else "F" for truth in truths]
