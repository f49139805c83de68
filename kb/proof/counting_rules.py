"""The rules of inference for the connectives that count their true members."""

from collections.abc import Iterator, Sequence

from kb.proof.facts import Fact, Facts, Inference, opposite, stated
from kb.proof.normal_form import operands
from kb.proof.rule_names import Rule
from kb.syntax.formula import Formula, Op, any_of


def bounds(formula: Formula) -> tuple[int, int]:
    """The least and the most members that the formula allows to be true."""
    return (1 if formula.op is Op.EXACTLY_ONE else 0), 1


def eliminations(fact: Fact, facts: Facts) -> Iterator[Inference]:
    """What a true count says about its members, given the values of some of them."""
    formula = stated(fact.formula, True)
    least, most = bounds(formula)
    members = formula.args
    true = {at: found for at, member in enumerate(members) if (found := facts.stating(member))}
    if least == 1:
        yield Inference(any_of(*members), Rule.AT_LEAST_ONE, [fact])
    if len(true) >= most:
        chosen = dict(list(true.items())[:most])
        for at, member in enumerate(members):
            if at not in chosen:
                yield Inference(opposite(member), Rule.AT_MOST_ONE, [fact, *chosen.values()])


def the_rest_are_false(fact: Fact, groups: Sequence[Fact], facts: Facts) -> Iterator[Inference]:
    """At most k members are true, and k separate groups each have one, so no other member is.

    Each of the groups is a member, or a disjunction of members.
    """
    formula = stated(fact.formula, True)
    _, most = bounds(formula)
    members = {facts.normal(member) for member in formula.args}
    taken: set[Formula] = set()
    for group in groups:
        whole = facts.normal(group.formula)
        options = {whole} if whole in members else set(operands(whole, Op.OR))
        if not options <= members or options & taken:
            return
        taken |= options
    if len(groups) >= most:
        for member in formula.args:
            if facts.normal(member) not in taken:
                yield Inference(opposite(member), Rule.AT_MOST_ONE, [fact, *groups])


def introductions(formula: Formula, true: list[Fact], false: list[Fact]) -> Iterator[Inference]:
    """The count or its negation, if the members known to be true and false decide which."""
    least, most = bounds(formula)
    possible = len(formula.args) - len(false)  # the most that can still be true
    if len(true) > most:
        yield Inference(~formula, Rule.TRUTH_TABLE, true[: most + 1])
    elif possible < least:
        yield Inference(~formula, Rule.TRUTH_TABLE, false)
    elif len(true) >= least and possible <= most:
        yield Inference(formula, Rule.TRUTH_TABLE, true[:least] + false)
