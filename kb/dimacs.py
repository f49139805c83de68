"""DIMACS CNF, the format of SAT solvers. A comment such as `c var 7 Rain` names a variable."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from kb.engines.sat import Sat
from kb.errors import LimitError, LogicError
from kb.sentence import (
    Numbers,
    Schema,
    Sentence,
    Statement,
    Variable,
    as_formula,
    as_statements,
    clauses_of,
)
from kb.syntax.cnf import Clause
from kb.syntax.formula import Formula, Op, any_of, literal
from kb.syntax.printer import quoted

MAX_VARIABLES = 1_000_000

_HEADER = r"(?i)p\s+cnf\s+(\d{1,18})\s+(\d{1,18})"
_NAMING = r"(?i)c\s+var\s+(\d{1,18})\s+(.+)"
_OTHER_COUNT = r"(?i)c\s+(p\s+show|p\s+weight|ind)\s+-?\d"  # these comments instruct model counters


def to_dimacs(statements: Iterable[Statement]) -> str:
    """The clauses of the statements. With their helper variables, they have as many models."""
    sentences = [Sentence.of(statement) for statement in as_statements(statements)]
    numbers = Numbers()
    symbols = {name: numbers[name] for sentence in sentences for name in sentence.symbols}
    clauses = clauses_of(sentences, numbers)
    prefix = "helper"
    while any(name.startswith(prefix) for name in symbols):
        prefix = "_" + prefix

    def name(variable: Variable) -> str:
        return quoted(variable) if isinstance(variable, str) else f"{prefix}{numbers[variable]}"

    lines = [f"c var {number} {name(variable)}" for variable, number in numbers.items()]
    lines.append(f"p cnf {len(numbers)} {len(clauses)}")
    lines += [" ".join(map(str, (*clause, 0))) for clause in clauses]
    return "\n".join(lines) + "\n"


class Cnf(NamedTuple):
    """The content of a DIMACS file, as plain numbers that a solver can take."""

    clauses: list[list[int]]
    names: list[str]  # variable 1 has the first name. Variable 7 is x7, unless the file names it
    lines: list[int]  # for each clause, the line on which it starts
    header_line: int

    def model(self) -> dict[str, bool] | None:
        """A model of the clauses, straight from the solver, or None if there is none."""
        solver = Sat(self.clauses)
        if not solver.solve():
            return None
        true = set(solver.model())
        return {name: variable in true for variable, name in enumerate(self.names, 1)}

    def sentences(self) -> list[Sentence]:
        """A sentence for each clause, with its line as the origin."""
        sentences = []
        for clause, line in zip(self.clauses, self.lines, strict=True):
            variables = dict.fromkeys(map(abs, clause))
            places = {variable: place for place, variable in enumerate(variables, 1)}
            shape = tuple([places[n] if n > 0 else -places[-n] for n in clause])
            symbols = tuple([self.names[variable - 1] for variable in places])
            sentences.append(_clause_schema(shape)(symbols, (line,)))
        # A variable that no clause uses still doubles the number of models, so x ∨ ¬x is told.
        used = set(map(abs, chain.from_iterable(self.clauses)))
        for variable, name in enumerate(self.names, 1):
            if variable not in used:
                sentences.append(_clause_schema((1, -1))((name,), (self.header_line,)))
        return sentences


def from_dimacs(text: str) -> list[Sentence]:
    """The clauses of a DIMACS text, as sentences to tell a knowledge base."""
    return read_dimacs(text).sentences()


def read_dimacs(text: str) -> Cnf:
    """The clauses and names in a DIMACS text. An error names its line."""
    reader = _Reader()
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        line = line.strip()
        if line.startswith("%"):  # SATLIB ends its files with this, and then a stray 0
            break
        try:
            reader.read(line, number)
        except LogicError as error:
            raise type(error)(f"line {number}: {error}") from None
    return reader.finish()


class _Reader:
    """Reads a DIMACS text line by line."""

    def __init__(self) -> None:
        self.header_line = self.variables = self.promised = 0
        self.names: dict[int, str] = {}
        self.clauses: list[list[int]] = []
        self.lines: list[int] = []
        self.ended = True  # whether the last clause has had its 0

    def read(self, line: str, number: int) -> None:
        if not line or line[0] in "cC":
            self.read_comment(line)
        elif self.header_line:
            self.read_literals(line, number)
        elif header := re.fullmatch(_HEADER, line):
            self.header_line, self.variables, self.promised = number, *map(int, header.groups())
            if self.variables > MAX_VARIABLES:
                raise LimitError(
                    f"{self.variables:,} variables pass the limit of {MAX_VARIABLES:,}"
                )
        else:
            raise LogicError(f"expected the header `p cnf VARIABLES CLAUSES`, found {line[:40]!r}")

    def read_comment(self, line: str) -> None:
        if naming := re.fullmatch(_NAMING, line):
            with suppress(LogicError):  # then it is a comment like any other
                if (formula := as_formula(naming[2])).op is Op.SYMBOL:
                    self.names[int(naming[1])] = formula.name
        elif re.match(_OTHER_COUNT, line):
            raise LogicError(
                f"{line[:40]!r} asks for a projected or weighted count, which is not supported;"
                " delete the line to have all variables count alike"
            )

    def read_literals(self, line: str, number: int) -> None:
        try:
            numbers = [*map(int, line.split())]
        except ValueError:
            raise LogicError(f"expected whole numbers, found {line[:40]!r}") from None
        if numbers[-1] == 0 and self.ended and numbers.count(0) == 1:  # the usual line: one clause
            self.clauses.append(numbers[:-1])
            self.lines.append(number)
            return
        for n in numbers:
            if self.ended:
                self.clauses.append([])
                self.lines.append(number)
            self.ended = n == 0
            if not self.ended:
                self.clauses[-1].append(n)

    def finish(self) -> Cnf:
        """What was read, once it is checked against the header."""
        if not self.header_line:
            raise LogicError("the header `p cnf VARIABLES CLAUSES` is missing")
        if len(self.clauses) == self.promised + 1 and not self.clauses[-1]:
            del self.clauses[-1], self.lines[-1]  # SATLIB's stray 0, without its %
        if len(self.clauses) != self.promised:
            raise LogicError(
                f"line {self.header_line}: the header promises {self.promised:,} clauses,"
                f" but there are {len(self.clauses):,}"
            )
        highest = max(map(abs, chain.from_iterable(self.clauses)), default=0)
        if highest > self.variables:
            at = next(at for at, clause in enumerate(self.clauses) if highest in map(abs, clause))
            raise LogicError(
                f"line {self.lines[at]}: variable {highest} is past the {self.variables}"
                " in the header"
            )
        return Cnf(self.clauses, self.all_names(), self.lines, self.header_line)

    def all_names(self) -> list[str]:
        owners: dict[str, int] = {}
        for variable in range(1, self.variables + 1):
            name = self.names.get(variable) or f"x{variable}"
            if owners.setdefault(name, variable) != variable:
                raise LogicError(f"variables {owners[name]} and {variable} are both named {name}")
        return list(owners)


class _ClauseSchema(Schema):
    """The schema of one clause, such as (1, -2, 3).

    It is in CNF already, and its formula is made only if something is to show it.
    """

    def __init__(self, clause: Clause) -> None:
        self._clause, self.origin, self.helpers = clause, "line {}", 0
        self.places = _places(max(map(abs, clause), default=0))
        literals = tuple(dict.fromkeys(clause))
        always_true = len(literals) > len(self.places)  # some variable has both signs
        self.clauses = [] if always_true else [literals]

    @cached_property
    def formula(self) -> Formula:  # type: ignore[override]
        return any_of(*(literal(str(abs(n)), n > 0) for n in self._clause))


# Short clauses have only a few patterns of signs, so they share their schemas.
_clause_schema = lru_cache(maxsize=2**10)(_ClauseSchema)


@lru_cache(maxsize=2**8)
def _places(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, count + 1)))
