"""Saying what is wrong with a line that its rule does not give."""

from collections.abc import Iterable, Sequence, Set

from kb.checking.discharging import Claim, in_order
from kb.checking.justification import Reason
from kb.checking.one_step import rules_giving
from kb.knowledge_base import KnowledgeBase
from kb.proof.normal_form import NormalForms
from kb.proof.rule_names import Rule
from kb.syntax.formula import Formula, all_of
from kb.syntax.printer import quoted

_MOST_VALUES_SHOWN = 20


class Mistake(Exception):
    """What is wrong with a line."""

    def __init__(self, problem: str, model: dict[str, bool] | None = None) -> None:
        self.problem, self.model = problem, model


class CitesUnreadable(Mistake):
    """A line cannot be judged, since it cites one that cannot be read."""


def wrong_step(
    claim: Formula, cited: Sequence[Claim], named: Reason | None, ended: Set[Claim]
) -> Mistake:
    """Tell a line that follows by some other rule from one that does not follow at all.

    A cited line that rests on an `ended` supposition shows only that the supposition implies it.
    """
    if not cited:
        return Mistake(f"{named} does not give this from nothing: cite the lines that it uses")
    formulas = [_if_supposing(line.rests_on & ended, line.formula) for line in cited]
    model = KnowledgeBase().model([*formulas, ~claim])
    if model is not None:
        return Mistake(
            f"this does not follow from {numbers_of(cited)}: consider {_values(model)}", model
        )
    fault = f"not by {named}" if named else "no rule is named"
    if rule := next(rules_giving(claim, formulas, NormalForms(), set(Rule)), None):
        fault += f"; the rule is {rule}"
    return Mistake(f"this follows from {numbers_of(cited)}, but {fault}")


def numbers_of(lines: Sequence[Claim]) -> str:
    """The lines in words, such as "line 3" or "lines 1, 2 and 5"."""
    *others, last = (line.label for line in lines)
    return f"lines {', '.join(others)} and {last}" if others else f"line {last}"


def _if_supposing(suppositions: Iterable[Claim], formula: Formula) -> Formula:
    supposed = [line.formula for line in in_order(suppositions)]
    return all_of(*supposed).implies(formula) if supposed else formula


def _values(model: dict[str, bool]) -> str:
    values = [f"{quoted(name)} {'true' if value else 'false'}" for name, value in model.items()]
    if len(values) > _MOST_VALUES_SHOWN:
        values = [*values[:_MOST_VALUES_SHOWN], "…"]
    return ", ".join(values)
