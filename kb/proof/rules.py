"""The rules of inference that need no supposition.

Each takes a formula and a way to look up what is known, and yields what follows at once. Double
negations are dropped on sight.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kb.proof.rule_names import Rule
from kb.syntax.formula import Formula, Op, all_of, any_of, signed


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A formula on the blackboard, and how it got there."""

    formula: Formula
    rule: Rule | None = None  # None for a premise
    parents: tuple["Fact", ...] = ()
    under: tuple["Fact", ...] = ()  # the suppositions that were in force
    needs: int = 0  # a bit for each of them that it rests on
    time: int = 0
    section: int = 0  # a new one starts wherever a supposition is made or ended


class Known(NamedTuple):
    value: bool
    fact: Fact


Lookup = Callable[[Formula], Known | None]
Inference = tuple[Formula, Rule, Sequence[Fact]]


def stated(formula: Formula, value: bool) -> Formula:
    """The plainest way to say that the formula has this value."""
    core, sign = signed(formula)
    return core if sign == value else ~core


def opposite(formula: Formula) -> Formula:
    return stated(formula, False)


def take_apart(formula: Formula, known: Known, look_up: Lookup) -> Iterator[Inference]:
    """What a formula with a known value says about its parts."""
    args, fact = formula.args, known.fact
    match formula.op, known.value:
        case Op.AND, True:
            yield from ((arg, Rule.AND_ELIMINATION, [fact]) for arg in args)
        case Op.AND, False:
            yield any_of(*map(opposite, args)), Rule.DE_MORGAN, [fact]
        case Op.OR, True:
            yield from _last_disjunct(formula, fact, look_up)
        case Op.OR, False:
            yield all_of(*map(opposite, args)), Rule.DE_MORGAN, [fact]
        case Op.IMPLIES, True:
            if (antecedent := look_up(args[0])) and antecedent.value:
                yield args[1], Rule.MODUS_PONENS, [fact, antecedent.fact]
            elif (consequent := look_up(args[1])) and not consequent.value:
                yield opposite(args[0]), Rule.MODUS_TOLLENS, [fact, consequent.fact]
        case Op.IMPLIES, False:
            yield args[0] & opposite(args[1]), Rule.NEGATED_IMPLICATION, [fact]
        case Op.IFF, True:
            yield args[0].implies(args[1]), Rule.BICONDITIONAL_ELIMINATION, [fact]
            yield args[1].implies(args[0]), Rule.BICONDITIONAL_ELIMINATION, [fact]
        case Op.IFF, False:
            yield args[0].iff(opposite(args[1])), Rule.NEGATED_BICONDITIONAL, [fact]
        case Op.XOR, _:
            yield from _last_term(formula, known, look_up)
        case Op.EXACTLY_ONE | Op.AT_MOST_ONE, True:
            if formula.op is Op.EXACTLY_ONE:
                yield any_of(*args), Rule.AT_LEAST_ONE, [fact]
            yield from _no_other(formula, fact, look_up)
        case Op.EXACTLY_ONE | Op.AT_MOST_ONE, False:
            yield from put_together(formula, look_up)


def _last_disjunct(formula: Formula, fact: Fact, look_up: Lookup) -> Iterator[Inference]:
    """Rule out all but one. If all are false, leave the one that was ruled out last."""
    values = [look_up(arg) for arg in formula.args]
    if len(values) < 2 or values.count(None) > 1 or any(v.value for v in values if v):
        return
    false = sorted((known.fact.time, at, known.fact) for at, known in enumerate(values) if known)
    out = {at: why for _, at, why in false[: len(values) - 1]}
    if len(out) > 1 and not any(why.needs for why in out.values()):
        del out[min(out)]  # As in a lecture: first down to two, and then to one.
    rest = [arg for at, arg in enumerate(formula.args) if at not in out]
    yield any_of(*rest), Rule.DISJUNCTIVE_SYLLOGISM, [fact, *out.values()]


def _last_term(formula: Formula, known: Known, look_up: Lookup) -> Iterator[Inference]:
    values = [look_up(arg) for arg in formula.args]
    if values.count(None) <= 1:
        last = values.index(None) if None in values else len(values) - 1
        others = [other for at, other in enumerate(values) if other and at != last]
        value = known.value != sum(other.value for other in others) % 2
        facts = [known.fact, *(other.fact for other in others)]
        yield stated(formula.args[last], value), Rule.EXCLUSIVE_OR, facts


def _no_other(formula: Formula, fact: Fact, look_up: Lookup) -> Iterator[Inference]:
    for at, arg in enumerate(formula.args):
        if (one := look_up(arg)) and one.value:
            for other in formula.args[:at] + formula.args[at + 1 :]:
                yield opposite(other), Rule.AT_MOST_ONE, [fact, one.fact]
            return


def put_together(formula: Formula, look_up: Lookup) -> Iterator[Inference]:
    """The value of a formula, if those known of its parts decide it."""
    values = [look_up(arg) for arg in formula.args]
    true = [known.fact for known in values if known and known.value]
    false = [known.fact for known in values if known and not known.value]
    complete = None not in values
    match formula.op:
        case Op.AND if false:
            yield ~formula, Rule.FALSE_CONJUNCT, false[:1]
        case Op.AND if complete:
            yield formula, Rule.AND_INTRODUCTION if true else Rule.TRUTH_TABLE, true
        case Op.OR if true:
            yield formula, Rule.OR_INTRODUCTION, true[:1]
        case Op.OR if complete:
            yield ~formula, Rule.DE_MORGAN if false else Rule.TRUTH_TABLE, false
        case Op.IMPLIES if values[0] and not values[0].value:
            yield formula, Rule.TRUTH_TABLE, false[:1]
        case Op.IMPLIES if values[1] and values[1].value:
            yield formula, Rule.TRUTH_TABLE, true[-1:]
        case Op.IMPLIES if complete:
            yield ~formula, Rule.TRUTH_TABLE, true + false
        case Op.IFF if complete:
            yield stated(formula, len(true) != 1), Rule.TRUTH_TABLE, true + false
        case Op.XOR if complete:
            yield stated(formula, len(true) % 2 == 1), Rule.EXCLUSIVE_OR, true + false
        case Op.EXACTLY_ONE | Op.AT_MOST_ONE if len(true) > 1:
            yield ~formula, Rule.TRUTH_TABLE, true[:2]
        case Op.AT_MOST_ONE if len(false) >= len(values) - 1:
            yield formula, Rule.TRUTH_TABLE, false
        case Op.EXACTLY_ONE if complete:
            yield stated(formula, len(true) == 1), Rule.TRUTH_TABLE, true + false
