"""The rules that end a supposition: conditional proof, reductio, cases and ↔-introduction.

Each line carries the set of suppositions that it rests on, as in Lemmon's system. These rules take
one out of the set. So a proof is judged the same whether or not bars are drawn beside it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from kb.checking.one_step import are_contradictory
from kb.proof.facts import opposite, stated
from kb.proof.normal_form import NormalForms, operands
from kb.proof.rule_names import Rule
from kb.proof.rules import disjuncts
from kb.syntax.formula import FALSE, Formula, Op

DISCHARGING = (Rule.CONDITIONAL_PROOF, Rule.REDUCTIO, Rule.CASES, Rule.BICONDITIONAL_INTRODUCTION)


@dataclass(eq=False)
class Claim:
    """A line of a proof, as later lines see it."""

    label: str
    position: int
    formula: Formula
    depth: int = 0
    is_supposed: bool = False
    rests_on: frozenset["Claim"] = frozenset()  # a supposition rests on itself


Suppositions = frozenset[Claim]


def suppositions_under(lines: Iterable[Claim]) -> Suppositions:
    """All that any of the lines rests on."""
    return Suppositions().union(*(line.rests_on for line in lines))


def in_order(lines: Iterable[Claim]) -> list[Claim]:
    """The lines from the top of the proof down."""
    return sorted(lines, key=lambda line: line.position)


class Discharge(NamedTuple):
    """The result of ending suppositions."""

    ended: frozenset[Claim] = frozenset()
    rests_on: frozenset[Claim] = frozenset()  # the suppositions that are still needed


def discharge(
    rule: Rule, claim: Formula, cited: Sequence[Claim], normal: NormalForms
) -> Discharge | None:
    """Apply the rule, if it gives the claim from the cited lines."""
    claim = stated(claim, True)
    match rule:
        case Rule.CONDITIONAL_PROOF if claim.op is Op.IMPLIES:
            ways = list(_subproofs(claim.args[0], claim.args[1], cited, normal))
        case Rule.REDUCTIO:
            ways = list(_subproofs(opposite(claim), FALSE, cited, normal))
        case Rule.BICONDITIONAL_INTRODUCTION if claim.op is Op.IFF:
            left, right = claim.args
            ways = list(_all_shown([(left, right), (right, left)], cited, normal))
        case Rule.CASES:
            ways = list(_by_cases(claim, cited, normal))
        case _:
            ways = []
    return _best([way for way in ways if way.ended or rule is Rule.CASES])


def _by_cases(claim: Formula, cited: Sequence[Claim], normal: NormalForms) -> Iterator[Discharge]:
    for line in cited:
        if normal(line.formula).op is Op.OR:
            others = [other for other in cited if other is not line]
            for options in disjuncts(line.formula), operands(normal(line.formula), Op.OR):
                for way in _all_shown([(option, claim) for option in options], others, normal):
                    yield Discharge(way.ended, way.rests_on | line.rests_on)


def _all_shown(
    conditionals: list[tuple[Formula, Formula]], cited: Sequence[Claim], normal: NormalForms
) -> Iterator[Discharge]:
    """One discharge, if each conditional is a cited line or is shown by a cited subproof."""
    total = Discharge()
    for antecedent, consequent in conditionals:
        implication = antecedent.implies(consequent)
        ways = [
            Discharge(rests_on=c.rests_on) for c in cited if normal.same(c.formula, implication)
        ]
        ways += [way for way in _subproofs(antecedent, consequent, cited, normal) if way.ended]
        if not (best := _best(ways)):
            return
        total = Discharge(total.ended | best.ended, total.rests_on | best.rests_on)
    yield total


def _subproofs(
    antecedent: Formula, consequent: Formula, cited: Sequence[Claim], normal: NormalForms
) -> Iterator[Discharge]:
    """Each way in which the cited lines get from supposing the one to the other, or to false."""
    ends = [[line] for line in cited if normal.same(line.formula, consequent)]
    ends += [[line] for line in cited if are_contradictory([line.formula], normal)]
    if consequent == FALSE:
        pairs = combinations(cited[-4:], 2)
        ends += [[a, b] for a, b in pairs if normal.same(~a.formula, b.formula)]
    for end in ends:
        needed = suppositions_under(end)
        # The supposition need not be cited. If several say the same, the latest is meant.
        named = [c for c in cited if c.is_supposed and normal.same(c.formula, antecedent)]
        alike = named or [c for c in needed if normal.same(c.formula, antecedent)]
        ended = frozenset(sorted(alike, key=lambda line: (line in needed, line.position))[-1:])
        yield Discharge(ended, needed - ended)


def _best(ways: list[Discharge]) -> Discharge | None:
    """The way that leaves only the earliest suppositions, which are likeliest to be in force."""
    return min(
        ways,
        key=lambda way: sorted((line.position for line in way.rests_on), reverse=True),
        default=None,
    )
