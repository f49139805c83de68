"""An explanation is a plain value: a proof, or two models."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from kb.answer import Answer
from kb.display.tables import Row, Table, cut, to_html
from kb.proof.rule_names import Rule
from kb.sentence import Model, Sentence
from kb.syntax.formula import COUNTING, Formula, all_of, symbol
from kb.syntax.printer import quoted, show

_LONGEST_COUNT = 6  # members of a count that is shown whole
_WIDEST_COLUMN = 56  # of formulas; a longer one pushes its own justification aside
_MOST_MEMBERS_SHOWN = 3
_MOST_VALUES_SHOWN = 40

MORE = "…"  # the symbol that stands for the members which an abridged premise leaves out


@dataclass(frozen=True)
class Step:
    """One use of a rule of inference in a proof."""

    claim: Formula
    rule: Rule
    parents: tuple[int, ...]  # indices into the premises followed by the steps
    supposing: tuple[Formula, ...] = ()  # outermost first

    @property
    def formula(self) -> Formula:
        """The claim, conditional on what is supposed. It follows from the parents' formulas."""
        return all_of(*self.supposing).implies(self.claim) if self.supposing else self.claim


class Line(NamedTuple):
    """A premise or a step, ready to be shown. Lines are numbered from 1, as on a blackboard."""

    number: int
    formula: Formula  # a long count ends in the symbol …, so write it with `text`
    reason: str  # a premise's origin, or a step's rule
    parents: tuple[int, ...]  # their numbers
    depth: int  # how many suppositions it is under
    premise: Sentence | None

    def text(self, name: Callable[[str], str] = quoted, mark: Callable[[str], str] = str) -> str:
        """The formula as text. `name` writes a symbol, and `mark` a connective."""
        return show(self.formula, lambda n: mark(n) if n == MORE else name(n), mark)

    @property
    def gutter(self) -> str:
        """A bar for each supposition in force, with a corner where one starts."""
        if not self.premise and self.reason == Rule.SUPPOSITION:
            return "│ " * (self.depth - 1) + "┌ "
        return "│ " * self.depth

    @property
    def justification(self) -> str:
        """The reason with the lines that it cites, such as "modus ponens: 3, 5"."""
        cited = ", ".join(map(str, sorted(self.parents)))
        return f"{self.reason}: {cited}" if cited else self.reason


@dataclass(frozen=True)
class Explanation:
    """Why a query has its answer: a proof if it is settled, and two models if it is unknown."""

    query: Formula
    answer: Answer
    premises: tuple[Sentence, ...] = ()  # in the order told, and then what was given
    steps: tuple[Step, ...] = ()  # the last claims the query or, if it is refuted, its opposite
    example: Model | None = field(default=None, repr=False)
    counterexample: Model | None = field(default=None, repr=False)
    limit: str = ""  # which limit was met, if the premises may have spares or the steps are missing

    @property
    def verdict(self) -> str:
        """The answer in words, such as "P[3,1] is entailed"."""
        return f"{self.query} is {self.answer}"

    def lines(self) -> list[Line]:
        """The premises, and then the steps."""
        lines = [
            Line(number, self._abridged(premise), premise.origin or "told", (), 0, premise)
            for number, premise in enumerate(self.premises, 1)
        ]
        for number, step in enumerate(self.steps, len(lines) + 1):
            parents = tuple(parent + 1 for parent in step.parents)
            lines.append(Line(number, step.claim, step.rule, parents, len(step.supposing), None))
        return lines

    def _abridged(self, premise: Sentence) -> Formula:
        """The premise's formula. A long count keeps only a few members that the proof names."""
        formula = premise.formula
        if formula.op not in COUNTING or len(formula.args) <= _LONGEST_COUNT:
            return formula
        members = set(formula.args)
        spoken_of = all_of(self.query, *(step.claim for step in self.steps)).walk()
        shown = list(dict.fromkeys(part for part in spoken_of if part in members)) or formula.args
        return formula.with_args([*shown[:_MOST_MEMBERS_SHOWN], symbol(MORE)])

    def __str__(self) -> str:
        lines = self.lines()
        formulas = [line.gutter + line.text() for line in lines]
        width = max((len(text) for text in formulas if len(text) <= _WIDEST_COLUMN), default=0)
        rows = [
            f"{line.number:{len(str(len(lines))) + 2}}. {text:{width}}   {line.justification}"
            for line, text in zip(lines, formulas, strict=True)
        ]
        rows += [f"  {caption}: {', '.join(values)}" for caption, values in model_rows(self)]
        return "\n".join(filter(None, [f"{self.verdict}.", *rows, self.limit]))

    def _repr_html_(self) -> str:
        """How Jupyter shows it."""
        lines = [
            Row([f"{line.number}.", line.formula, line.justification], line.depth)
            for line in self.lines()
        ]
        models = [Row([caption, ", ".join(values)]) for caption, values in model_rows(self)]
        return to_html(cut([f"{self.verdict}.", Table(lines or models), self.limit]))


def model_rows(
    why: Explanation, name: Callable[[str], str] = quoted, mark: Callable[[str], str] = str
) -> list[tuple[str, list[str]]]:
    """Each model as a caption and its literals: those in the query, those that differ, the rest.

    The rest is left out if it is long.
    """
    example, counterexample = why.example, why.counterexample
    if example is None or counterexample is None:
        return []
    differing = (key for key, value in example.items() if counterexample[key] != value)
    rest = example if len(example) <= _MOST_VALUES_SHOWN else ()
    keys = dict.fromkeys([*why.query.symbols(), *differing, *rest])
    shown = list(keys)[:_MOST_VALUES_SHOWN]
    more = [mark(MORE)] if len(shown) < len(example) else []

    def literals(model: Model) -> list[str]:
        return [("" if model[key] else mark("¬")) + name(key) for key in shown] + more

    return [("True if", literals(example)), ("False if", literals(counterexample))]
