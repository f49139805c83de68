"""Rules that combine formulas none of whose parts is settled. They spare many a supposition.

They are kept from forward chaining, which would fill the blackboard with their results.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from kb.proof.blackboard import Blackboard
from kb.proof.rule_names import Rule
from kb.proof.rules import Fact, opposite, stated
from kb.syntax.formula import FALSE, Formula, Op, any_of, signed

_MOST_RESOLVED = 12  # open disjunctions; with more, pairs of them are not compared


class Choice(NamedTuple):
    """A disjunction that is known, though none of its disjuncts is."""

    fact: Fact
    options: list[Formula]  # the disjuncts not yet ruled out
    ruled_out: list[Fact]

    def narrowed(self, board: Blackboard) -> Fact:
        if not self.ruled_out:
            return self.fact
        parents = [self.fact, *self.ruled_out]
        return board.note(any_of(*self.options), Rule.DISJUNCTIVE_SYLLOGISM, parents)


def open_choices(board: Blackboard) -> list[Choice]:
    """One for each set of options: the latest, which has the least left to rule out."""
    choices = {}
    board.effort += len(board.known)
    for formula, (value, fact) in board.known.items():
        if value and formula.op is Op.OR:
            values = [board.look_up(arg) for arg in formula.args]
            if not any(known.value for known in values if known):
                options = [a for a, known in zip(formula.args, values, strict=True) if not known]
                ruled_out = [known.fact for known in values if known]
                choices[frozenset(options)] = Choice(fact, options, ruled_out)
    return list(choices.values())


def combinations(board: Blackboard, goal: Formula) -> Iterator[Fact]:
    """New facts."""
    choices = open_choices(board)
    for fact in chain(
        _disjunctions(board, choices, goal), _elsewhere(board, choices), _sums(board, goal)
    ):
        if not ((known := board.look_up(fact.formula)) and known.value):
            yield fact


def _disjunctions(board: Blackboard, choices: list[Choice], goal: Formula) -> Iterator[Fact]:
    wanted = set(goal.args) if goal.op is Op.OR else set()
    if len(wanted) == 2 and opposite(goal.args[0]) == goal.args[1]:
        yield board.note(goal, Rule.EXCLUDED_MIDDLE)
    for choice in choices:
        if wanted == set(choice.options) and choice.ruled_out:
            yield board.note(goal, Rule.DISJUNCTIVE_SYLLOGISM, [choice.fact, *choice.ruled_out])
        elif wanted >= set(choice.options):
            rule = Rule.REPETITION if wanted == set(choice.options) else Rule.OR_INTRODUCTION
            yield board.note(goal, rule, [choice.narrowed(board)])
        elif choice.ruled_out and not board.suppositions:
            yield choice.narrowed(board)
    if len(choices) <= _MOST_RESOLVED:
        yield from _resolvents(board, choices, goal, wanted)


def _resolvents(
    board: Blackboard, choices: list[Choice], goal: Formula, wanted: set[Formula]
) -> Iterator[Fact]:
    """Those that are the goal, or are shorter than a parent."""
    for at, second in enumerate(choices):
        denied = set(map(opposite, second.options))
        for first in choices[:at]:
            for pivot in islice(filter(denied.__contains__, first.options), 1):
                options = [option for option in first.options if option != pivot]
                options += [option for option in second.options if option != opposite(pivot)]
                options = list(dict.fromkeys(options))
                is_goal = set(options) == wanted
                if is_goal or len(options) < max(len(first.options), len(second.options)):
                    parents = [first.narrowed(board), second.narrowed(board)]
                    resolvent = goal if is_goal else any_of(*options)
                    yield board.note(resolvent, Rule.RESOLUTION, parents)


def _elsewhere(board: Blackboard, choices: list[Choice]) -> Iterator[Fact]:
    """If at most one holds, and it is among these, then it is none of the others."""
    for formula, (value, fact) in board.known.items():
        if value and formula.op in (Op.AT_MOST_ONE, Op.EXACTLY_ONE):
            members = set(formula.args)
            for choice in choices:
                board.effort += 1
                if members > (options := set(choice.options)):
                    parents = [fact, choice.narrowed(board)]
                    others = [m for m in formula.args if m not in options and not board.look_up(m)]
                    yield from (board.note(opposite(m), Rule.AT_MOST_ONE, parents) for m in others)


def _sums(board: Blackboard, goal: Formula) -> Iterator[Fact]:
    """Add up exclusive ors, in which a term that comes twice cancels out."""
    sums: dict[Fact, tuple[set[Formula], bool]] = {}
    sharing = defaultdict(list)
    for formula, (value, fact) in board.known.items():
        if formula.op is Op.XOR and not any(map(board.look_up, formula.args)):
            sums[fact] = _terms(formula, value)
            for term, _ in map(signed, formula.args):
                sharing[term].append(fact)
    if not sums or board.suppositions:
        return
    core, sign = signed(goal)
    wanted = _terms(core, sign) if core.op is Op.XOR else None
    order = {term: at for at, term in enumerate(sharing)}
    total = next(iter(sums))
    terms, odd = sums.pop(total)
    while (terms, odd) != wanted and len(terms) > 1:
        board.effort += len(terms)
        spare = sorted(terms - wanted[0] if wanted else terms, key=order.__getitem__)
        other = next((f for term in spare for f in sharing[term] if f in sums), None)
        if not other:
            return
        more, value = sums.pop(other)
        terms, odd = terms ^ more, odd != value
        if not (terms or odd):
            return
        formula = _sum(sorted(terms, key=order.__getitem__), odd)
        formula = goal if (terms, odd) == wanted else formula
        total = board.note(formula, Rule.EXCLUSIVE_OR, [total, other])
    if (terms, odd) == wanted and total.formula != goal:
        total = board.note(goal, Rule.REPETITION, [total])
    yield total


def _terms(formula: Formula, value: bool) -> tuple[set[Formula], bool]:
    """The terms without negations and pairs, and whether an odd number of them is true."""
    terms: set[Formula] = set()
    for term, sign in map(signed, formula.args):
        terms ^= {term}
        value = value == sign
    return terms, value


def _sum(terms: list[Formula], odd: bool) -> Formula:
    if not terms:
        return FALSE
    return stated(Formula(Op.XOR, *terms) if terms[1:] else terms[0], odd)
