"""From premises to a goal, in numbered steps."""

from collections.abc import Sequence
from itertools import islice

from kb.errors import LimitError
from kb.proof.blackboard import Blackboard
from kb.proof.explanation import Step
from kb.proof.rule_names import Rule
from kb.proof.rules import Fact
from kb.proof.strategy import Prover, ancestry
from kb.syntax.formula import Formula, all_of

MAX_LENGTH = 200_000  # symbols and connectives in all the steps
_LENGTH_PER_MARK = 10  # of the premises and the goal, allowed on top of that


def derive(premises: Sequence[Formula], goal: Formula) -> list[Step]:
    """The premises must be consistent and entail the goal. Too long a proof is a `LimitError`."""
    *premises, goal = _shared([*premises, goal])
    board = Blackboard(premises, goal)
    conclusion = Prover(board).prove(goal)
    if conclusion.formula != goal or not conclusion.rule:
        rule = Rule.REPETITION if conclusion.formula == goal else Rule.DOUBLE_NEGATION
        conclusion = board.note(goal, rule, [conclusion])
    steps = _written_up(conclusion, board.premises)
    allowed = MAX_LENGTH + _LENGTH_PER_MARK * sum(1 for _ in all_of(*premises, goal).walk())
    marks = all_of(*(step.claim for step in steps)).walk()
    if next(islice(marks, allowed, None), None) is not None:
        raise LimitError(f"it is longer than the limit of {allowed:,} symbols and connectives")
    return steps


def _written_up(conclusion: Fact, premises: list[Fact]) -> list[Step]:
    """Only what the conclusion rests on, each thing just before it is needed."""
    facts = sorted((f for f in ancestry(conclusion) if f.rule), key=lambda fact: fact.section)
    index = {fact: at for at, fact in enumerate([*premises, *facts])}
    steps = []
    in_force: list[Fact] = []
    for fact in facts:
        assert fact.rule
        in_force = [supposition for supposition in in_force if supposition in fact.under]
        in_force += [fact] * (fact.rule is Rule.SUPPOSITION)
        parents = tuple(index[parent] for parent in fact.parents)
        steps.append(Step(fact.formula, fact.rule, parents, tuple(f.formula for f in in_force)))
    return steps


def _shared(formulas: list[Formula]) -> list[Formula]:
    """The formulas with equal parts made one object, which is then found without comparing."""
    parts: dict[tuple[object, ...], Formula] = {}

    def share(part: Formula, args: list[Formula]) -> Formula:
        key = (part.op, part.name, *map(id, args))
        if key not in parts:
            parts[key] = Formula(part.op, *args, name=part.name)
        return parts[key]

    return [formula.fold(share) for formula in formulas]
