"""A working, made ready for the window to show a step at a time."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from kb import (
    FALSE,
    MORE,
    TRUE,
    Dpll,
    Formula,
    Line,
    Op,
    Sentence,
    Working,
    WorkingStep,
    any_of,
    operands,
    opposite,
    symbol,
)
from wumpus.reasoning.questions import cells_of
from wumpus.reasoning.vocabulary import cells_named
from wumpus.world.grid import Cell

MOST_STEPS, MOST_SENTENCES, MOST_CLAUSES = 200, 20, 12
MOST_PARTS = 12  # of one conjunction, disjunction or count

Clause = tuple[Formula, ...]  # its literals


class Method(StrEnum):
    """The ways in which "Why?" can answer a question."""

    PROOF = "Proof"
    RESOLUTION = "Resolution"
    DPLL = "DPLL"
    WORLDS = "Possible worlds"


ENGINES = {Method.RESOLUTION: "resolution", Method.DPLL: "dpll", Method.WORLDS: "truth-table"}


class Moment(NamedTuple):
    """What the caption and the board show at one step."""

    caption: str
    cells: Sequence[Cell] = ()  # to ring
    values: Mapping[str, bool] = {}  # of the symbols that have one just now


class Walkthrough:
    """The `moments` of a working: what it sets out to do, each step, and its conclusion."""

    def __init__(self, working: Working, opening: str, steps: list[Moment], cut: str = "") -> None:
        assert working.query is not None
        self.method, self.notes = working.method, working.notes
        names = (name for step in working.steps[:MOST_STEPS] for name in step.symbols)
        if any(name.startswith("helper") for name in names):
            self.method += " A helper is a variable that stands for a part of a long sentence."
        self.conclusion, self.finished = working.conclusion, working.finished
        self.cut = cut  # says which steps the window leaves out, if any
        self.sentences = [
            (shortened(one.formula), one.origin) for one in working.sentences[:MOST_SENTENCES]
        ]
        self.more_sentences = len(working.sentences) - len(self.sentences)
        named = cells_of(working.query)
        self.moments = [Moment(opening, named), *steps, Moment(self.conclusion, named)]


class ResolutionSteps(Walkthrough):
    """Resolution as the `lines` of a proof. Each clause comes just before its first use."""

    def __init__(self, working: Working) -> None:
        steps = working.steps
        cited = (i for at, step in enumerate(steps) if step.parents for i in (*step.parents, at))
        order = list(dict.fromkeys(cited))
        numbers = {index: number for number, index in enumerate(order, 1)}
        unused = [step.formula for index, step in enumerate(steps) if index not in numbers]
        self.unused, self.unused_count = list(map(shortened, unused[:MOST_CLAUSES])), len(unused)
        self.lines: list[Line] = []
        moments = []
        for index in order[:MOST_STEPS]:
            step = steps[index]
            parents = tuple(sorted(numbers[parent] for parent in step.parents))
            line = Line(numbers[index], shortened(step.formula), step.reason, parents, 0, None)
            caption = f"{line.text()}:  {step.reason}"
            if parents:
                pivot = _pivot(*(steps[parent].formula for parent in step.parents))
                line = line._replace(reason=f"resolve {parents[0]} and {parents[1]} on {pivot}")
                result = "the empty clause" if step.formula == FALSE else line.text()
                caption = f"Resolving {parents[0]} and {parents[1]} on {pivot} gives {result}."
                moments.append(Moment(caption, cells_of(pivot & line.formula)))
            else:
                line = line._replace(premise=Sentence.of(step.formula, step.reason))
                moments.append(Moment(caption, cells_of(line.formula)))
            self.lines.append(line)
        opening = f"Suppose {working.negated_goal}, and look for the empty clause."
        super().__init__(working, opening, moments, _cut(len(order)))


class SearchStep(NamedTuple):
    """A step of DPLL, and what is left to do after it."""

    kind: str
    line: Line  # its parent is the line before it on its branch
    clauses: list[Formula]  # the shortest that are not yet true, without their false literals
    clause_count: int  # of all that are not yet true


class DpllSteps(Walkthrough):
    """DPLL's search tree, as `steps` from top to bottom."""

    def __init__(self, working: Dpll) -> None:
        given = [operands(clause, Op.OR) for clause in working.clauses]
        self.steps: list[SearchStep] = []
        states: list[tuple[list[Clause], dict[str, bool]]] = []  # after each step
        moments = []
        for number, step in enumerate(working.steps[:MOST_STEPS], 1):
            clauses, values = states[step.parents[0]] if step.parents else (given, {})
            if step.formula not in (TRUE, FALSE):
                clauses = _simplified(clauses, step.formula)
                values = values | {step.formula.symbols()[0]: step.formula.op is Op.SYMBOL}
            states.append((clauses, values))
            uses = TRUE if step.uses is None else shortened(step.uses)
            reason = step.reason if step.uses is None else f"{step.reason} {text_of(uses)}"
            parents = tuple(parent + 1 for parent in step.parents)
            line = Line(number, step.formula, reason, parents, step.depth, None)
            shortest = [shortened(any_of(*c)) for c in sorted(clauses, key=len)[:MOST_CLAUSES]]
            self.steps.append(SearchStep(step.kind, line, shortest, len(clauses)))
            cells = cells_named((step.formula & uses).symbols())
            moments.append(Moment(_said(step, text_of(uses)), cells, values))
        opening = f"Suppose {working.negated_goal}, and search for a model."
        super().__init__(working, opening, moments, _cut(len(working.steps)))
        if working.model and not self.cut:
            self.moments[-1] = self.moments[-1]._replace(values=moments[-1].values)

    def branch(self, number: int) -> set[int]:
        """The numbers of the lines whose values are in force at that line."""
        numbers = {number}
        while parents := self.steps[number - 1].line.parents:
            number = parents[0]
            numbers.add(number)
        return numbers


def shortened(formula: Formula) -> Formula:
    """The formula with each long list of parts ending early, in the symbol …"""

    def shorten(part: Formula, args: list[Formula]) -> Formula:
        kept = args if len(args) <= MOST_PARTS else [*args[: MOST_PARTS // 2], symbol(MORE)]
        return part.with_args(kept)

    return formula.fold(shorten)


def text_of(formula: Formula) -> str:
    """A formula that may have been shortened, as text."""
    return Line(0, formula, "", (), 0, None).text()


def _cut(steps: int) -> str:
    if steps <= MOST_STEPS:
        return ""
    return f"The window shows the first {MOST_STEPS} of {steps:,} steps."


def _pivot(first: Formula, second: Formula) -> Formula:
    """The symbol that one clause has and the other negates."""
    others = set(operands(second, Op.OR))
    clashing = next(one for one in operands(first, Op.OR) if opposite(one) in others)
    return symbol(clashing.symbols()[0])


def _simplified(clauses: Iterable[Clause], true: Formula) -> list[Clause]:
    """The clauses that the literal does not make true, each without its opposite."""
    false = opposite(true)
    return [
        tuple(literal for literal in clause if literal != false) if false in clause else clause
        for clause in clauses
        if true not in clause
    ]


def _said(step: WorkingStep, clause: str) -> str:
    """A step of DPLL, as a sentence."""
    literal = step.formula
    if step.kind == "unit":
        if step.uses == literal:
            return f"{literal} is a unit clause, so it must be true."
        return f"{literal} is all that is left of {clause}, so it must be true."
    if step.kind == "pure":
        return f"No clause that is left has {opposite(literal)}, so make {literal} true."
    if step.kind == "conflict":
        return f"A conflict: these values make the clause {clause} false."
    if step.kind == "model":
        return "Every clause is true: these values are a model."
    return f"{step.reason.capitalize()}: {literal}."
