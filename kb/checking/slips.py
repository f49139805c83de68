"""Slips: lines that would be right if they named another rule, or cited other lines."""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations

from kb.checking.discharging import (
    DISCHARGING,
    Claim,
    Suppositions,
    discharge,
    in_order,
    suppositions_under,
)
from kb.checking.one_step import rules_giving
from kb.proof.normal_form import NormalForms
from kb.proof.rule_names import Rule
from kb.syntax.formula import Formula

_LAST = 6  # lines of each kind are tried, alone and in pairs
_LAST_FOR_SUBPROOFS = 40  # lines


def ways_to_infer(
    claim: Formula,
    cited: Sequence[Claim],
    above: Sequence[Claim],
    ended: Set[Claim],
    normal: NormalForms,
) -> Iterator[Suppositions]:
    """For each way in which one rule gives the claim, what it then rests on; the likeliest first.

    The cited lines are tried before any others. No way rests on a supposition that has `ended`.
    """

    def by_a_subproof(lines: Sequence[Claim]) -> list[Suppositions]:
        ways = filter(None, [discharge(rule, claim, lines, normal) for rule in DISCHARGING])
        return [way.rests_on for way in ways if way.rests_on.isdisjoint(ended)]

    def by_one_step(lines: Sequence[Claim]) -> list[Suppositions]:
        rests_on = suppositions_under(lines)
        rules = rules_giving(claim, [line.formula for line in lines], normal, set(Rule))
        return [rests_on] if rests_on.isdisjoint(ended) and any(rules) else []

    yield from by_a_subproof(cited)
    yield from by_one_step(cited)
    yield from by_a_subproof(in_order({*cited, *above[-_LAST_FOR_SUBPROOFS:]}))

    usable = [line for line in above if line.rests_on.isdisjoint(ended)]
    names = set(claim.symbols())
    related = [line for line in usable if not names.isdisjoint(line.formula.symbols())]
    likely = dict.fromkeys([*cited[-_LAST:], *related[-_LAST:], *usable[-_LAST:]])
    groups = [*combinations(likely, 1), *combinations(likely, 2)]
    yield from sorted((way for lines in groups for way in by_one_step(lines)), key=_latest_first)


def _latest_first(suppositions: Suppositions) -> list[int]:
    """An order: none at all, and then the latest, since an earlier one may be another case's."""
    return sorted(-line.position for line in suppositions)
