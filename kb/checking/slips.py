"""Slips: lines that would be right if they named another rule, or cited other lines."""

from collections.abc import Sequence, Set
from itertools import combinations

from kb.checking.discharging import DISCHARGING, Claim, discharge
from kb.checking.one_step import rules_giving
from kb.proof.normal_form import NormalForms
from kb.proof.rule_names import Rule

_LAST = 6  # lines of each kind are tried, alone and in pairs


def as_one_step(
    claim: Claim,
    cited: Sequence[Claim],
    above: Sequence[Claim],
    ended: Set[Claim],
    normal: NormalForms,
) -> frozenset[Claim] | None:
    """The suppositions that the claim rests on, if one rule gives it from lines above it."""
    for rule in DISCHARGING:
        way = discharge(rule, claim.formula, cited, normal)
        if way and way.rests_on.isdisjoint(ended):
            return way.rests_on
    usable = [line for line in above if line.rests_on.isdisjoint(ended)]
    as_cited = [line for line in cited if line.rests_on.isdisjoint(ended)]
    names = set(claim.formula.symbols())
    related = [line for line in usable if not names.isdisjoint(line.formula.symbols())]
    likely = dict.fromkeys([*as_cited[-_LAST:], *related[-_LAST:], *usable[-_LAST:]])
    for lines in as_cited, *combinations(likely, 1), *combinations(likely, 2):
        if any(rules_giving(claim.formula, [line.formula for line in lines], normal, set(Rule))):
            return frozenset[Claim]().union(*(line.rests_on for line in lines))
    return None
