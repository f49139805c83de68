"""Which rules lead from some lines to another in one step.

No rule is written here. The prover's own are run on the cited lines, and their results are
compared with what the line claims.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, permutations

from kb.proof import counting_rules, rules
from kb.proof.equivalences import EQUIVALENCES, Rewrite
from kb.proof.facts import Fact, Facts, Inference
from kb.proof.normal_form import NormalForms, operands
from kb.proof.rule_names import Rule
from kb.syntax.formula import COUNTING, FALSE, Formula, Op, all_of, any_of, signed

_MOST_PAIRED = 10  # cited lines, for the rules that take two
_MOST_PARTS = 300  # of a formula that an equivalence is applied inside
_MOST_ROUNDS = 6  # of applying an equivalence everywhere at once


def rules_giving(
    claim: Formula, cited: Sequence[Formula], normal: NormalForms, among: Collection[Rule]
) -> Iterator[Rule]:
    """Those of the rules that give the claim from the cited formulas. One may come twice."""
    for conclusion, rule, _ in _inferences(claim, cited, normal):
        if rule in among and normal.same(conclusion, claim):
            yield rule
    for rule, rewrite in EQUIVALENCES:
        if rule in among:
            rewordings = _rewordings(claim, rewrite, normal)
            for formula in cited[:_MOST_PAIRED]:
                # Rewriting both sides lets an equivalence be used from right to left as well.
                reworded = rewordings & _rewordings(formula, rewrite, normal)
                if reworded and (len(rewordings) > 1 or not normal.same(formula, claim)):
                    yield rule


def _inferences(
    claim: Formula, cited: Sequence[Formula], normal: NormalForms
) -> Iterator[Inference]:
    """What each rule infers from the cited formulas. Where it has a choice, the claim guides it."""
    facts = Facts(normal)
    lines = [Fact(formula) for formula in cited]
    for line in lines:
        facts.add(line)
    groups = [facts.key(formula) for formula in (claim, *cited)]
    for line in lines:
        others = [other for other in lines if other is not line] if _has_parts(line) else []
        for formula in _bracketings(line.formula, groups, normal):
            yield from _from_one(Fact(formula), others, facts)
        if normal(line.formula).op in COUNTING:
            for some in rules.disjuncts(claim), operands(normal(claim), Op.OR):
                yield from counting_rules.one_is_true(line, some, facts)
        if normal.same(line.formula, claim):
            yield Inference(claim, Rule.REPETITION, [line])
            if _negations(line.formula) != _negations(claim):
                yield Inference(claim, Rule.DOUBLE_NEGATION, [line])
        if line.formula == FALSE:
            yield Inference(claim, Rule.CONTRADICTION, [line])  # from false, anything follows
    for formula in _bracketings(signed(claim)[0], groups, normal):
        yield from rules.introductions(formula, facts)
        yield from rules.biconditional_introduction(formula, facts)
    if are_contradictory(cited, normal):
        yield Inference(FALSE, Rule.CONTRADICTION, lines)
        # The prover never conjoins such lines, since its facts give a formula only one value.
        yield Inference(all_of(*cited), Rule.AND_INTRODUCTION, lines)
    for first, second in permutations(lines[:_MOST_PAIRED], 2):
        yield from rules.hypothetical_syllogism(first, second, normal)
        yield from _resolutions(first, second, claim, normal)
    if any(facts.key(formula).op is Op.XOR for formula in cited):
        total = rules.Parity(normal)
        for formula in cited:
            total.add(formula)
        if total.says(rules.Parity(normal).add(claim)) or normal.same(total.formula(), claim):
            yield Inference(claim, Rule.EXCLUSIVE_OR, lines)


def _from_one(line: Fact, others: list[Fact], facts: Facts) -> Iterator[Inference]:
    """What follows from one line, with the help of the others."""
    core, sign = signed(line.formula)
    for inference in rules.eliminations(line, facts):
        yield inference
        if inference.rule is Rule.BICONDITIONAL_ELIMINATION:
            # Many books go from A ↔ B and A to B by this one rule.
            for further in rules.eliminations(Fact(inference.conclusion), facts):
                yield further._replace(rule=inference.rule)
    if sign and core.op is Op.OR and any(map(facts.denying, core.args)):
        inference = rules.disjunctive_syllogism(line, others, facts)
        yield inference
        yield inference._replace(rule=Rule.RESOLUTION)  # of which it is a special case
    if sign and core.op in COUNTING:
        yield from counting_rules.the_rest_are_false(line, others, facts)


def _resolutions(
    first: Fact, second: Fact, claim: Formula, normal: NormalForms
) -> Iterator[Inference]:
    """The claim, if it is a resolvent of the two lines, with or without repeated disjuncts."""
    wanted = set(operands(normal(claim), Op.OR))
    for one, other in (
        (first.formula, second.formula),
        (normal(first.formula), normal(second.formula)),
    ):
        for rest in rules.resolvents(rules.disjuncts(one), rules.disjuncts(other), normal):
            if set(operands(normal(any_of(*rest)), Op.OR)) == wanted:
                yield Inference(claim, Rule.RESOLUTION, [first, second])


def are_contradictory(formulas: Sequence[Formula], normal: NormalForms) -> bool:
    """Is one of the formulas, or of their conjuncts, false or the negation of another?"""
    stated = {normal(formula) for formula in formulas}
    stated |= {part for formula in stated for part in operands(formula, Op.AND)}
    # The opposite of ¬(A ∧ B) may be stated as its conjuncts, since normal forms have no brackets.
    opposites = [normal(~formula) for formula in stated]
    is_denied = any(one in stated or _has_conjuncts_in(one, stated) for one in opposites)
    return is_denied or normal(FALSE) in stated


def _has_conjuncts_in(formula: Formula, stated: set[Formula]) -> bool:
    return formula.op is Op.AND and bool(formula.args) and stated.issuperset(formula.args)


def _bracketings(formula: Formula, groups: list[Formula], normal: NormalForms) -> Iterator[Formula]:
    """The formula as written, and with brackets round the operands that make up a group.

    The rules see only a formula's own arguments. So to get A ∧ C from A ∧ B ∧ C by and-elimination,
    that has to be read as (A ∧ C) ∧ B. The groups are normal forms.
    """
    yield formula
    core, sign = signed(normal(formula))
    if core.op not in (Op.AND, Op.OR):
        return
    alike = [group for group in groups if group.op is core.op and group.args and group is not core]
    for chosen in [], alike, alike[1:]:
        rest, bracketed = Counter(core.args), []
        for group in chosen:
            if Counter(group.args) <= rest:
                rest -= Counter(group.args)
                bracketed.append(group)
        regrouped = Formula(core.op, *bracketed, *rest.elements())
        yield regrouped if sign else ~regrouped


def _rewordings(formula: Formula, rewrite: Rewrite, normal: NormalForms) -> set[Formula]:
    """The normal forms of the formula: as it is, rewritten in one place, and rewritten in all."""

    def rewritten(part: Formula) -> Formula:
        result = rewrite(part)
        return part if result is None else result

    def in_one_place(part: Formula, inside: list[list[Formula]]) -> list[Formula]:
        results = [] if (result := rewrite(part)) is None else [result]
        for at, versions in enumerate(inside):
            before, after = part.args[:at], part.args[at + 1 :]
            results += [part.with_args([*before, v, *after]) for v in versions]
        return results

    found = {normal(formula), normal(rewritten(formula))}
    if _is_small(formula):
        found.update(map(normal, formula.fold(in_one_place)))
    for _ in range(_MOST_ROUNDS):
        if len(found) == 1 or not _is_small(formula):
            break
        formula = formula.fold(lambda f, args: rewritten(f.with_args(args)))
        found.add(normal(formula))
    return found


def _is_small(formula: Formula) -> bool:
    return next(islice(formula.walk(), _MOST_PARTS, None), None) is None


def _has_parts(line: Fact) -> bool:
    return bool(signed(line.formula)[0].args)


def _negations(formula: Formula) -> int:
    return sum(part.op is Op.NOT for part in formula.walk())
