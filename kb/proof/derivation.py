"""From premises to a goal, in numbered steps."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from kb.errors import LimitError
from kb.proof.chaining import ForwardChainer
from kb.proof.explanation import Step
from kb.proof.facts import Fact, ancestry
from kb.proof.rule_names import Rule
from kb.proof.strategy import Prover
from kb.syntax.formula import Formula, Op, all_of

MAX_LENGTH = 200_000  # symbols and connectives in all the steps
_LENGTH_PER_MARK = 10  # of the premises and the goal, allowed on top of that


def derive(premises: Sequence[Formula], goal: Formula) -> list[Step]:
    """Prove the goal from the premises by natural deduction.

    The premises must be consistent and entail the goal. Too long a proof is a `LimitError`.
    """
    chainer = ForwardChainer(premises, goal)
    conclusion = _without_repeated_lines(Prover(chainer).prove(goal), chainer)
    steps = _as_steps(_worded_as(goal, conclusion), chainer.premises)
    allowed = MAX_LENGTH + _LENGTH_PER_MARK * sum(1 for _ in all_of(*premises, goal).walk())
    marks = all_of(*(step.claim for step in steps)).walk()
    if next(islice(marks, allowed, None), None) is not None:
        raise LimitError(f"it is longer than the limit of {allowed:,} symbols and connectives")
    return steps


def _worded_as(goal: Formula, conclusion: Fact) -> Fact:
    """The last step, which has the goal just as it was asked."""
    if _negations(conclusion.formula) != _negations(goal):
        return replace(conclusion, formula=goal, rule=Rule.DOUBLE_NEGATION, parents=(conclusion,))
    if not conclusion.rule:
        return replace(conclusion, formula=goal, rule=Rule.REPETITION, parents=(conclusion,))
    return replace(conclusion, formula=goal)


def _negations(formula: Formula) -> int:
    """How many negations the formula starts with."""
    return sum(1 for _ in takewhile(lambda part: part.op is Op.NOT, formula.walk()))


def _in_order(conclusion: Fact) -> list[Fact]:
    """The derived facts that the conclusion needs, each just before it is used."""
    derived = [fact for fact in ancestry(conclusion) if fact.rule]
    # The sort keeps together the lines under one supposition, and is stable among them.
    return sorted(derived, key=lambda fact: fact.section)


def _without_repeated_lines(conclusion: Fact, chainer: ForwardChainer) -> Fact:
    """The proof with no formula derived where an earlier line that has it could be cited."""
    normal = chainer.normal
    lines = defaultdict(list, {normal(fact.formula): [fact] for fact in chainer.premises})
    kept = {fact: fact for fact in chainer.premises}  # for each fact, what stands in its place
    for fact in _in_order(conclusion):
        same = lines[normal(fact.formula)]
        if fact.rule is Rule.SUPPOSITION:
            kept[fact] = fact
        elif earlier := next((line for line in same if _may_cite(fact, line)), None):
            kept[fact] = earlier
            continue
        else:
            parents = dict.fromkeys(kept[parent] for parent in fact.parents)
            kept[fact] = replace(fact, parents=tuple(parents))
        same.append(kept[fact])
    return kept[conclusion]


def _may_cite(fact: Fact, earlier: Fact) -> bool:
    """Are all the earlier line's suppositions still in force at the fact?"""
    return set(_in_force(earlier)) <= set(fact.under)


def _in_force(fact: Fact) -> tuple[Fact, ...]:
    """The suppositions that a line is under. A supposition is under itself."""
    return (*fact.under, fact) if fact.rule is Rule.SUPPOSITION else fact.under


def _as_steps(conclusion: Fact, premises: list[Fact]) -> list[Step]:
    facts = _in_order(conclusion)
    index = {fact: at for at, fact in enumerate([*premises, *facts])}
    steps = []
    for fact in facts:
        assert fact.rule
        # A supposition that nothing needed has no line.
        supposing = tuple(made.formula for made in _in_force(fact) if made in index)
        parents = tuple(index[parent] for parent in fact.parents)
        steps.append(Step(fact.formula, fact.rule, parents, supposing))
    return steps
