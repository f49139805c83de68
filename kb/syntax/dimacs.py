"""DIMACS CNF, the format of SAT solvers. A comment such as `c var 7 Rain` names a variable."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from kb.components.constraint import Variable, compact, numbered, numbering
from kb.errors import LimitError, LogicError
from kb.sentence import Schema, Sentence, Statement, as_formula, constraints_of, several
from kb.syntax.cnf import Clause
from kb.syntax.formula import Op, any_of, symbol
from kb.syntax.printer import quoted

MAX_VARIABLES = 1_000_000

_HEADER = re.compile(r"p\s+cnf\s+(\d{1,18})\s+(\d{1,18})", re.IGNORECASE)
_NAMING = re.compile(r"c\s+var\s+(\d{1,18})\s+(.+)", re.IGNORECASE)


def to_dimacs(statements: Iterable[Statement]) -> str:
    """The clauses of the statements. With their helper variables, they have as many models."""
    sentences = [Sentence.of(statement) for statement in several(statements)]
    numbers = numbering()
    symbols = {name: numbers[name] for sentence in sentences for name in sentence.symbols}
    clauses = numbered(constraints_of(sentences), numbers)
    prefix = "helper"
    while any(name.startswith(prefix) for name in symbols):
        prefix = "_" + prefix

    def name(variable: Variable) -> str:
        return quoted(variable) if isinstance(variable, str) else f"{prefix}{numbers[variable]}"

    lines = [f"c var {number} {name(variable)}" for variable, number in numbers.items()]
    lines.append(f"p cnf {len(numbers)} {len(clauses)}")
    lines += [" ".join(map(str, (*clause, 0))) for clause in clauses]
    return "\n".join(lines) + "\n"


def from_dimacs(text: str) -> list[Sentence]:
    """A sentence for each clause, with its line as the origin. Variable 7 is `x7` unless named."""
    reader = _Reader()
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        if line.lstrip().startswith("%"):  # SATLIB ends its files with this, and then a stray 0
            break
        try:
            reader.read(line.strip(), number)
        except LogicError as error:
            raise type(error)(f"line {number}: {error}") from None
    return list(reader.sentences())


class _Reader:
    def __init__(self) -> None:
        self.header_line = self.variables = self.promised = 0
        self.names: dict[int, str] = {}
        self.clauses: list[tuple[int, list[int]]] = []  # each with the line on which it starts
        self.unfinished: list[int] | None = None

    def read(self, line: str, number: int) -> None:
        if not line or line[0] in "cC":
            self.read_comment(line)
        elif self.header_line:
            self.read_literals(line, number)
        elif header := _HEADER.fullmatch(line):
            self.header_line, self.variables, self.promised = number, *map(int, header.groups())
            if self.variables > MAX_VARIABLES:
                raise LimitError(
                    f"{self.variables:,} variables pass the limit of {MAX_VARIABLES:,}"
                )
        else:
            raise LogicError(f"expected the header `p cnf VARIABLES CLAUSES`, found {line[:40]!r}")

    def read_comment(self, line: str) -> None:
        if naming := _NAMING.fullmatch(line):
            with suppress(LogicError):  # then it is a comment like any other
                if (formula := as_formula(naming[2])).op is Op.SYMBOL:
                    self.names[int(naming[1])] = formula.name

    def read_literals(self, line: str, number: int) -> None:
        try:
            literals = [*map(int, line.split())]
        except ValueError:
            raise LogicError(f"expected whole numbers, found {line[:40]!r}") from None
        if (highest := max(map(abs, literals))) > self.variables:
            raise LogicError(f"variable {highest} is past the {self.variables} in the header")
        for literal in literals:
            if self.unfinished is None:
                self.unfinished = []
                self.clauses.append((number, self.unfinished))
            if literal:
                self.unfinished.append(literal)
            else:
                self.unfinished = None

    def sentences(self) -> Iterator[Sentence]:
        if not self.header_line:
            raise LogicError("the header `p cnf VARIABLES CLAUSES` is missing")
        if len(self.clauses) == self.promised + 1 and not self.clauses[-1][1]:
            self.clauses.pop()  # the stray 0, without its %
        if len(self.clauses) != self.promised:
            raise LogicError(
                f"line {self.header_line}: the header promises {self.promised:,} clauses,"
                f" but there are {len(self.clauses):,}"
            )
        names = self.all_names()
        for line, clause in self.clauses:
            shape, indices = compact([clause])
            yield _clause_schema(*shape.clauses)(tuple([names[at] for at in indices]), (line,))
        used = {abs(literal) for _, clause in self.clauses for literal in clause}
        for variable, name in enumerate(names, 1):
            if variable not in used:  # each doubles the count, so it has to be told
                yield _clause_schema((1, -1))((name,), (self.header_line,))

    def all_names(self) -> list[str]:
        owners: dict[str, int] = {}
        for variable in range(1, self.variables + 1):
            name = self.names.get(variable) or f"x{variable}"
            if owners.setdefault(name, variable) != variable:
                raise LogicError(f"variables {owners[name]} and {variable} are both named {name}")
        return list(owners)


@lru_cache(maxsize=2**10)
def _clause_schema(shape: Clause) -> Schema:
    literals = [symbol(str(n)) if n > 0 else ~symbol(str(-n)) for n in shape]
    return Schema(any_of(*literals), "line {}")
