"""The rules of inference for the connectives. The prover and the proof checker both call them.

Each function yields what follows in one step, and drops double negations as it goes. The rules
for counting are in `counting_rules`, and those that only reword a formula in `equivalences`.
"""

from collections.abc import Iterator, Sequence

from kb.proof import counting_rules
from kb.proof.facts import Fact, Facts, Inference, opposite, stated
from kb.proof.normal_form import NormalForms, operands
from kb.proof.rule_names import Rule
from kb.syntax.formula import COUNTING, FALSE, Formula, Op, all_of, any_of, signed


def eliminations(fact: Fact, facts: Facts) -> Iterator[Inference]:
    """What a fact says about its parts, with the help of the other facts."""
    formula, value = signed(fact.formula)
    args = formula.args
    match formula.op, value:
        case Op.AND, True:
            for arg in args:
                yield Inference(arg, Rule.AND_ELIMINATION, [fact])
        case Op.AND, False:
            yield Inference(any_of(*map(opposite, args)), Rule.DE_MORGAN, [fact])
        case Op.OR, True:
            yield from _from_disjunction(fact, facts)
        case Op.OR, False:
            yield Inference(all_of(*map(opposite, args)), Rule.DE_MORGAN, [fact])
        case Op.IMPLIES, True:
            if antecedent := facts.stating(args[0]):
                yield Inference(args[1], Rule.MODUS_PONENS, [fact, antecedent])
            if denial := facts.denying(args[1]):
                yield Inference(opposite(args[0]), Rule.MODUS_TOLLENS, [fact, denial])
        case Op.IMPLIES, False:
            yield Inference(args[0] & opposite(args[1]), Rule.NEGATED_IMPLICATION, [fact])
        case Op.IFF, True:
            yield Inference(args[0].implies(args[1]), Rule.BICONDITIONAL_ELIMINATION, [fact])
            yield Inference(args[1].implies(args[0]), Rule.BICONDITIONAL_ELIMINATION, [fact])
        case Op.IFF, False:
            yield Inference(args[0].iff(opposite(args[1])), Rule.NEGATED_BICONDITIONAL, [fact])
        case Op.XOR, _:
            yield from _last_term(fact, facts)
        case op, True if op in COUNTING:
            yield from counting_rules.eliminations(fact, facts)
        case op, False if op in COUNTING:
            yield from introductions(formula, facts)  # in case its members make it true


def introductions(formula: Formula, facts: Facts) -> Iterator[Inference]:
    """The formula or its negation, if the known values of its parts decide which."""
    values = [facts.look_up(arg) for arg in formula.args]
    true = [known.fact for known in values if known and known.value]
    false = [known.fact for known in values if known and not known.value]
    all_known = None not in values
    match formula.op:
        case Op.AND if false:
            yield Inference(~formula, Rule.FALSE_CONJUNCT, false[:1])
        case Op.AND if all_known:
            yield Inference(formula, Rule.AND_INTRODUCTION if true else Rule.TRUTH_TABLE, true)
        case Op.OR if true:
            yield Inference(formula, Rule.OR_INTRODUCTION, true[:1])
        case Op.OR if all_known:
            yield Inference(~formula, Rule.DE_MORGAN if false else Rule.TRUTH_TABLE, false)
        case Op.IMPLIES if values[0] and not values[0].value:
            yield Inference(formula, Rule.TRUTH_TABLE, false[:1])
        case Op.IMPLIES if values[1] and values[1].value:
            yield Inference(formula, Rule.TRUTH_TABLE, true[-1:])
        case Op.IMPLIES if all_known:
            yield Inference(~formula, Rule.TRUTH_TABLE, true + false)
        case Op.IFF if all_known:
            yield Inference(stated(formula, len(true) != 1), Rule.TRUTH_TABLE, true + false)
        case Op.XOR if all_known:
            yield Inference(stated(formula, len(true) % 2 == 1), Rule.EXCLUSIVE_OR, true + false)
        case op if op in COUNTING:
            yield from counting_rules.introductions(formula, true, false)
    if formula.op is Op.OR and len(formula.args) == 2:
        left, right = map(signed, formula.args)
        if left[1] != right[1] and facts.normal.same(left[0], right[0]):
            yield Inference(formula, Rule.EXCLUDED_MIDDLE, [])


def biconditional_introduction(formula: Formula, facts: Facts) -> Iterator[Inference]:
    """A ↔ B, from A → B and B → A."""
    if formula.op is Op.IFF:
        left, right = formula.args
        forth, back = facts.stating(left.implies(right)), facts.stating(right.implies(left))
        if forth and back:
            yield Inference(formula, Rule.BICONDITIONAL_INTRODUCTION, [forth, back])


def hypothetical_syllogism(first: Fact, second: Fact, normal: NormalForms) -> Iterator[Inference]:
    """A → C, from A → B and B → C."""
    one, other = stated(first.formula, True), stated(second.formula, True)
    if one.op is other.op is Op.IMPLIES and normal.same(one.args[1], other.args[0]):
        conclusion = one.args[0].implies(other.args[1])
        yield Inference(conclusion, Rule.HYPOTHETICAL_SYLLOGISM, [first, second])


def disjunctive_syllogism(fact: Fact, denials: Sequence[Fact], facts: Facts) -> Inference:
    """The disjunction without the disjuncts that the denials rule out."""
    ruled_out = set(denials)
    rest = [arg for arg in disjuncts(fact.formula) if facts.denying(arg) not in ruled_out]
    return Inference(any_of(*rest), Rule.DISJUNCTIVE_SYLLOGISM, [fact, *denials])


def resolvents(
    first: Sequence[Formula], second: Sequence[Formula], normal: NormalForms
) -> Iterator[list[Formula]]:
    """Resolution: from the disjuncts of A ∨ B and of ¬B ∨ C, those of A ∨ C, each just once."""
    by_negation = {normal(opposite(arg)): arg for arg in second}
    for pivot in first:
        if (negation := by_negation.get(normal(pivot))) is not None:
            rest = [arg for arg in first if not normal.same(arg, pivot)]
            rest += [arg for arg in second if not normal.same(arg, negation)]
            yield without_repeats(rest, normal)


class Parity:
    """An exclusive or, seen as a sum modulo 2: its terms, and whether an odd number are true."""

    def __init__(self, normal: NormalForms) -> None:
        self.normal = normal
        self.terms: dict[Formula, Formula] = {}  # by normal form, without negations
        self.odd = False

    def add(self, formula: Formula) -> "Parity":
        """Add an exclusive or that is true. A term that then comes twice cancels out."""
        core, value = signed(formula)
        self.odd ^= value
        for term, sign in map(signed, operands(core, Op.XOR)):
            self.odd ^= not sign
            if self.terms.pop(self.normal(term), None) is None:
                self.terms[self.normal(term)] = term
        return self

    def says(self, other: "Parity") -> bool:
        """Are the two the same sum?"""
        return self.odd == other.odd and self.terms.keys() == other.terms.keys()

    def formula(self) -> Formula:
        """The sum as a formula."""
        terms = list(self.terms.values())
        if not terms:
            return FALSE if self.odd else ~FALSE
        return stated(Formula(Op.XOR, *terms) if len(terms) > 1 else terms[0], self.odd)


def disjuncts(formula: Formula) -> tuple[Formula, ...]:
    """The parts of a disjunction. Any other formula is its own only disjunct."""
    return operands(stated(formula, True), Op.OR)


def without_repeats(formulas: Sequence[Formula], normal: NormalForms) -> list[Formula]:
    """The formulas in their order, with one of each that count as the same."""
    return list({normal(formula): formula for formula in formulas}.values())


def _from_disjunction(fact: Fact, facts: Facts) -> Iterator[Inference]:
    """Factoring, or else disjunctive syllogism once no more than one disjunct is still open."""
    args = disjuncts(fact.formula)
    if len(distinct := without_repeats(args, facts.normal)) < len(args):
        yield Inference(any_of(*distinct), Rule.FACTORING, [fact])
        return
    values = [facts.look_up(arg) for arg in args]
    if len(args) < 2 or values.count(None) > 1 or any(known.value for known in values if known):
        return
    # If all are false, the one that was ruled out last is inferred, and contradicts its denial.
    denials = sorted((known.fact for known in values if known), key=lambda denial: denial.time)
    denials = denials[: len(args) - 1]
    if len(denials) > 1 and not any(denial.under for denial in denials):
        # As in a lecture: first down to "this one or that one", and only then to one.
        denials.remove(next(k.fact for k in reversed(values) if k and k.fact in denials))
    yield disjunctive_syllogism(fact, denials, facts)


def _last_term(fact: Fact, facts: Facts) -> Iterator[Inference]:
    """The value of one term of an exclusive or, from the values of all the others."""
    formula, value = signed(fact.formula)
    values = [facts.look_up(arg) for arg in formula.args]
    if values.count(None) <= 1:
        last = values.index(None) if None in values else len(values) - 1
        others = [known for at, known in enumerate(values) if known and at != last]
        others_are_odd = sum(known.value for known in others) % 2 == 1
        conclusion = stated(formula.args[last], value != others_are_odd)
        yield Inference(conclusion, Rule.EXCLUSIVE_OR, [fact, *(known.fact for known in others)])
