"""Steps to try when forward chaining has stopped, and before anything is supposed.

They combine formulas none of whose parts has a value yet. Forward chaining leaves them out
because they have so many results, so here they are used only where they are likely to help.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations, islice, permutations
from typing import NamedTuple

from kb.proof.chaining import ForwardChainer
from kb.proof.counting_rules import one_is_true, the_rest_are_false
from kb.proof.equivalences import EQUIVALENCES
from kb.proof.facts import Fact, stated
from kb.proof.normal_form import is_part_of
from kb.proof.rule_names import Rule
from kb.proof.rules import (
    Parity,
    disjunctive_syllogism,
    disjuncts,
    hypothetical_syllogism,
    resolvents,
)
from kb.syntax.formula import COUNTING, Formula, Op, any_of, bounds, signed

# Comparing every pair takes quadratic time, so it is done only in small problems.
_MOST_RESOLVED = 12  # open disjunctions
_MOST_COMPARED = 60  # facts


class OpenDisjunction(NamedTuple):
    """A disjunction that is known to be true, though none of its disjuncts is."""

    fact: Fact
    options: list[Formula]  # the disjuncts that may still be true
    denials: list[Fact]  # the facts that rule out the others

    def narrowed(self, chainer: ForwardChainer) -> Fact:
        """The disjunction of the options alone."""
        if not self.denials:
            return self.fact
        return chainer.fact(*disjunctive_syllogism(self.fact, self.denials, chainer))


def open_disjunctions(chainer: ForwardChainer) -> list[OpenDisjunction]:
    """Each open disjunction. Of two with the same options, the later: it has less to rule out."""
    found = {}
    chainer.effort += len(chainer.known)
    for key, (value, fact) in chainer.known.items():
        if value and key.op is Op.OR:
            values = [(arg, chainer.look_up(arg)) for arg in disjuncts(fact.formula)]
            if not any(known.value for _, known in values if known):
                options = [arg for arg, known in values if not known]
                denials = [known.fact for _, known in values if known]
                if len(options) > 1:
                    same = frozenset(map(chainer.normal, options))
                    found[same] = OpenDisjunction(fact, options, denials)
    return list(found.values())


def new_facts(chainer: ForwardChainer, goal: Formula) -> list[Fact]:
    """What follows, and is not yet known, by combining disjunctions, counts and exclusive ors."""
    disjunctions = open_disjunctions(chainer)
    facts = chain(
        _narrowed(chainer, disjunctions, goal),
        _widened(chainer, disjunctions),
        _by_resolution(chainer, disjunctions, goal),
        _by_counting(chainer, disjunctions, goal),
        _by_adding_parities(chainer, goal),
    )
    return [fact for fact in facts if not chainer.stating(fact.formula)]


def shortcuts(chainer: ForwardChainer, goal: Formula) -> Iterator[Fact]:
    """The goal in one step from what is known, by a rule that forward chaining leaves out."""
    if signed(goal)[0].op is Op.SYMBOL or len(chainer.known) > _MOST_COMPARED:
        return
    normal, goal = chainer.normal, stated(goal, True)
    facts = [known.fact for known in chainer.known.values()]
    for fact in facts:
        formula = stated(fact.formula, True)
        if is_part_of(goal, formula, Op.AND, normal):
            yield chainer.fact(goal, Rule.AND_ELIMINATION, [fact])
        for rule, rewrite in EQUIVALENCES:
            for before, after in (formula, goal), (goal, formula):
                rewritten = rewrite(before)
                if rewritten is not None and normal.same(rewritten, after):
                    yield chainer.fact(goal, rule, [fact])
    if goal.op is Op.IMPLIES:
        for first, second in permutations(facts, 2):
            for inference in hypothetical_syllogism(first, second, normal):
                if normal.same(inference.conclusion, goal):
                    yield chainer.fact(*inference)


def _narrowed(
    chainer: ForwardChainer, disjunctions: list[OpenDisjunction], goal: Formula
) -> Iterator[Fact]:
    """Each disjunction without its false disjuncts. Under a supposition, only if it is the goal."""
    for disjunction in disjunctions:
        if not chainer.suppositions or chainer.normal.same(any_of(*disjunction.options), goal):
            yield disjunction.narrowed(chainer)


def _widened(chainer: ForwardChainer, disjunctions: list[OpenDisjunction]) -> Iterator[Fact]:
    """The parts of the premises and the goal that follow from a disjunction by or-introduction."""
    for disjunction in disjunctions:
        options = any_of(*disjunction.options)
        for wider in chainer.wanted_with(disjunction.options[0]):
            if not chainer.look_up(wider) and is_part_of(options, wider, Op.OR, chainer.normal):
                yield chainer.fact(wider, Rule.OR_INTRODUCTION, [disjunction.narrowed(chainer)])


def _by_resolution(
    chainer: ForwardChainer, disjunctions: list[OpenDisjunction], goal: Formula
) -> Iterator[Fact]:
    """The resolvents that are the goal, or are shorter than one of their parents."""
    if len(disjunctions) > _MOST_RESOLVED:
        return
    for first, second in combinations(disjunctions, 2):
        longest = max(len(first.options), len(second.options))
        for options in islice(resolvents(first.options, second.options, chainer.normal), 1):
            resolvent = any_of(*options)
            if len(options) < longest or chainer.normal.same(resolvent, goal):
                parents = [first.narrowed(chainer), second.narrowed(chainer)]
                yield chainer.fact(resolvent, Rule.RESOLUTION, parents)


def _by_counting(
    chainer: ForwardChainer, disjunctions: list[OpenDisjunction], goal: Formula
) -> Iterator[Fact]:
    """That one of a count's true members is in the goal; or that all of them are elsewhere."""
    for key, (value, count) in chainer.known.items():
        if value and key.op in COUNTING:
            wanted = set(map(chainer.normal, disjuncts(goal)))
            members = stated(count.formula, True).args
            some = [m for m in members if chainer.normal(m) in wanted or chainer.denying(m)]
            for inference in one_is_true(count, some, chainer):
                yield chainer.fact(*inference)
            for groups in _separate_groups(chainer, count, disjunctions):
                for inference in the_rest_are_false(count, groups, chainer):
                    if not chainer.look_up(inference.conclusion):
                        yield chainer.fact(*inference)


def _separate_groups(
    chainer: ForwardChainer, count: Fact, disjunctions: list[OpenDisjunction]
) -> Iterator[list[Fact]]:
    """Ways to account for all that a count allows: by true members, and by disjunctions of members.

    Each disjunction in turn goes first, and then any that overlap with none so far (greedily).
    """
    formula = stated(count.formula, True)
    _, most = bounds(formula)
    members = set(map(chainer.normal, formula.args))
    options = [(one, set(map(chainer.normal, one.options))) for one in disjunctions]
    inside = [(one, own) for one, own in options if own < members]
    true = list(dict.fromkeys(filter(None, map(chainer.stating, formula.args))))
    for first, taken in inside:
        chosen = [first]
        for other, own in inside:
            if len(true) + len(chosen) >= most:
                break
            chainer.effort += 1
            if not own & taken:
                chosen.append(other)
                taken = taken | own
        if len(true) + len(chosen) == most:
            yield [*true, *(one.narrowed(chainer) for one in chosen)]


def _by_adding_parities(chainer: ForwardChainer, goal: Formula) -> Iterator[Fact]:
    """Add up exclusive ors, to cancel the terms that the goal lacks (Gaussian elimination)."""
    unused: dict[Fact, None] = {}
    having = defaultdict(list)  # for each term, the exclusive ors that have it
    for key, (_, fact) in chainer.known.items():
        if key.op is Op.XOR and not any(map(chainer.look_up, key.args)):
            unused[fact] = None
            for term in key.args:
                having[chainer.key(term)].append(fact)
    if not unused or chainer.suppositions:
        return
    wanted = Parity(chainer.normal).add(goal)
    total = next(iter(unused))
    del unused[total]
    parity = Parity(chainer.normal).add(total.formula)
    while not parity.says(wanted) and len(parity.terms) > 1:
        chainer.effort += len(parity.terms)
        spare = [term for term in parity.terms if term not in wanted.terms]
        other = next((fact for term in spare for fact in having[term] if fact in unused), None)
        if not other:
            return
        del unused[other]
        parity.add(other.formula)
        if not parity.terms and not parity.odd:
            return
        formula = goal if parity.says(wanted) else parity.formula()
        total = chainer.fact(formula, Rule.EXCLUSIVE_OR, [total, other])
    if parity.says(wanted) and not chainer.normal.same(total.formula, goal):
        total = chainer.fact(goal, Rule.EXCLUSIVE_OR, [total])
    yield total
