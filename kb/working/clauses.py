"""Sentences as the numbered clauses that the engines take, and the way back to formulas."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from kb.errors import LimitError
from kb.sentence import Sentence, renumbered
from kb.syntax.cnf import Clause, to_cnf
from kb.syntax.formula import Formula, all_of, any_of, signed, symbol
from kb.working.rewriting import clauses_in, rewritings

MAX_CLAUSES = 20_000


class ClauseForm:
    """The clauses of some sentences. Symbols are numbered in alphabetical order, then helpers.

    The clauses are the textbook's. Only a sentence for which they would be too many gets helper
    variables, each of which stands for a part of it.
    """

    def __init__(self, sentences: Sequence[Sentence], others: Iterable[str] = ()) -> None:
        self.symbols = sorted({name for s in sentences for name in s.symbols}.union(others))
        self.names = list(self.symbols)  # of variable 1, 2, …
        self.numbers = {name: number for number, name in enumerate(self.symbols, 1)}
        self.clauses: list[Clause] = []
        self.sources: list[Sentence] = []  # of each clause
        for sentence in sentences:
            clauses = self.clauses_of(sentence.formula)
            self.clauses += clauses
            self.sources += [sentence for _ in clauses]
            if len(self.clauses) > MAX_CLAUSES:
                raise LimitError(f"the sentences pass the limit of {MAX_CLAUSES:,} clauses")

    @staticmethod
    def supposing(sentences: Sequence[Sentence], negated_goal: Formula | None) -> "ClauseForm":
        """The clauses of KB ∧ ¬α."""
        if negated_goal is None:
            return ClauseForm(sentences)
        return ClauseForm([*sentences, Sentence.of(negated_goal, "negated query")])

    def clauses_of(self, formula: Formula) -> list[Clause]:
        """The clauses of a formula about these symbols. They are not added to the others."""
        symbols = formula.symbols()
        shape = formula.renamed({name: str(place) for place, name in enumerate(symbols, 1)})
        clauses, variables = _clauses_of_shape(shape)
        numbers = [self.numbers[name] for name in symbols]
        numbers += [self._new_helper() for _ in range(variables - len(symbols))]
        return renumbered(clauses, numbers)

    def _new_helper(self) -> int:
        name = f"helper{len(self.names) - len(self.symbols) + 1}"
        while name in self.numbers:
            name = "_" + name
        self.names.append(name)
        return len(self.names)

    def literal(self, number: int) -> Formula:
        """The number as a formula."""
        variable = symbol(self.names[abs(number) - 1])
        return variable if number > 0 else ~variable

    def disjunction(self, clause: Iterable[int]) -> Formula:
        """The clause as a formula. The empty clause is `false`."""
        return any_of(*map(self.literal, clause))

    def conjunction(self, literals: Iterable[int]) -> Formula:
        """The formula that says that all the literals are true."""
        return all_of(*map(self.literal, literals))

    def model(self, true: Iterable[int]) -> dict[str, bool]:
        """The values of the symbols: false unless the literals say otherwise."""
        true = set(true)
        return {name: number in true for name, number in self.numbers.items()}


def spelt(literal: Formula) -> str:
    """A literal as JSON has it: "A" or "~A"."""
    variable, sign = signed(literal)
    return variable.name if sign else "~" + variable.name


def literals_in(clause: Formula) -> list[str]:
    """A clause as JSON has it."""
    return [spelt(literal) for literal in clauses_in(clause)[0]]


@lru_cache(maxsize=2**10)
def _clauses_of_shape(shape: Formula) -> tuple[list[Clause], int]:
    """The clauses, and the number of variables, of a formula whose symbols are "1", "2", …

    Formulas that differ only in their names, as all the breeze rules do, are converted once.
    """
    try:
        cnf = [shape, *(result for _, result in rewritings(shape))][-1]
    except LimitError:
        return to_cnf(shape, shape.symbols())
    literals = ([signed(literal) for literal in clause] for clause in clauses_in(cnf))
    clauses = [tuple(int(v.name) if sign else -int(v.name) for v, sign in c) for c in literals]
    return clauses, len(shape.symbols())
