"""The rules of inference for the connectives that count their true members."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from kb.proof.facts import Fact, Facts, Inference, opposite, stated
from kb.proof.normal_form import operands
from kb.proof.rule_names import Rule
from kb.syntax.formula import FALSE, Formula, Op, any_of, bounds


def eliminations(fact: Fact, facts: Facts) -> Iterator[Inference]:
    """What a true count says about its members, given the values of some of them."""
    count = stated(fact.formula, True)
    least, most = bounds(count)
    members = count.args
    true = {at: found for at, member in enumerate(members) if (found := facts.stating(member))}
    false = {at: found for at, member in enumerate(members) if (found := facts.denying(member))}

    def others(known: dict[int, Fact], enough: int) -> tuple[list[Formula], list[Fact]]:
        """The members but for the first few known ones; and the facts to cite for those."""
        cited = dict(islice(known.items(), enough))
        rest = [member for at, member in enumerate(members) if at not in cited]
        return rest, [fact, *cited.values()]

    if least > len(members):
        yield Inference(FALSE, _at_least(count), [fact])
        return
    if len(true) >= most:  # all that may be true are found, so the rest are false
        rest, parents = others(true, most)
        yield from (Inference(opposite(member), _at_most(count), parents) for member in rest)
    if least > 1 and len(false) >= len(members) - least:  # only just enough are left
        rest, parents = others(false, len(members) - least)
        yield from (Inference(member, _at_least(count), parents) for member in rest)
    if len(true) == least - 1:  # one more is true
        rest, _ = others(true, least - 1)
        yield from one_is_true(fact, rest, facts)


def one_is_true(fact: Fact, some: Sequence[Formula], facts: Facts) -> Iterator[Inference]:
    """At least k members are true, so if fewer than k are left out, one of the rest is."""
    count = stated(fact.formula, True)
    members, chosen = Counter(map(facts.normal, count.args)), Counter(map(facts.normal, some))
    if chosen <= members and len(count.args) - len(some) < bounds(count)[0]:
        yield Inference(any_of(*some), _at_least(count), [fact])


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
                yield Inference(opposite(member), _at_most(formula), [fact, *groups])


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


def _at_most(count: Formula) -> Rule:
    return Rule.AT_MOST_ONE if bounds(count)[1] == 1 else Rule.AT_MOST_K


def _at_least(count: Formula) -> Rule:
    return Rule.AT_LEAST_ONE if bounds(count)[0] == 1 else Rule.AT_LEAST_K
