"""Checks a proof from the definitions alone. It shares no reasoning with the prover."""

from kb.syntax.formula import FALSE, Op
from tests.formulas import MEANING


def value(formula, model):
    """True, False, or None if the symbols that have no value yet may matter."""
    if formula.op is Op.SYMBOL:
        return model.get(formula.name)
    values = [value(arg, model) for arg in formula.args]
    gaps = values.count(None)
    if formula.op in (Op.IMPLIES, Op.IFF) and gaps == 2:
        return None
    # Apart from that case, all that matters is how many of the gaps are true.
    fillings = (iter([True] * n + [False] * gaps) for n in {0, min(gaps, 1), min(gaps, 2), gaps})
    results = {MEANING[formula.op]([next(f) if v is None else v for v in values]) for f in fillings}
    return results.pop() if len(results) == 1 else None


def satisfiable(formulas, model=None):
    model = model or {}
    values = [value(formula, model) for formula in formulas]
    undecided = [f for f, v in zip(formulas, values, strict=True) if v is None]
    if False in values or not undecided:
        return False not in values
    name = min(([n for n in f.symbols() if n not in model] for f in undecided), key=len)[0]
    return any(satisfiable(undecided, model | {name: truth}) for truth in (True, False))


def entails(premises, conclusion):
    return not satisfiable([*premises, ~conclusion])


def plain(formula):
    while formula.op is Op.NOT and formula.args[0].op is Op.NOT:
        formula = formula.args[0].args[0]
    return formula


def opposed(a, b):
    return plain(~a) == plain(b)


def has_its_form(rule, claim, parents):
    """For the rules that the textbook names. Double negations do not count."""
    claim, parents = plain(claim), list(map(plain, parents))
    major, minor = (parents * 2 or [None, None])[:2]
    match rule:
        case "modus ponens":
            return major.op is Op.IMPLIES and [minor, claim] == [*map(plain, major.args)]
        case "modus tollens":
            denials = map(opposed, [claim, minor], major.args)
            return major.op is Op.IMPLIES and all(denials)
        case "biconditional elimination":
            return (major.op, claim.op) == (Op.IFF, Op.IMPLIES) and {*claim.args} == {*major.args}
        case "and-elimination":
            return major.op is Op.AND and claim in map(plain, major.args)
        case "disjunctive syllogism":
            return major.op is Op.OR and all(
                any(opposed(denial, arg) for arg in major.args) for denial in parents[1:]
            )
        case "resolution":
            return any(opposed(a, b) for a in major.args for b in minor.args)
        case "contradiction":
            return claim == FALSE and opposed(major, minor)
        case "reductio ad absurdum":
            return opposed(claim, major) and minor == FALSE
        case "conditional proof":
            return claim.op is Op.IMPLIES and plain(claim.args[0]) == major
    return True


def goal_of(why):
    return why.query if why.answer == "entailed" else ~why.query


def check_proof(why):
    check_steps(why)
    premises, goal = [premise.formula for premise in why.premises], goal_of(why)
    assert entails(premises, goal)
    for at in range(len(premises)):
        assert not entails(premises[:at] + premises[at + 1 :], goal), "a premise is spare"


def check_steps(why):
    assert not why.limit
    premises = [premise.formula for premise in why.premises]
    formulas, claims, cited = list(premises), list(premises), set()
    for step in why.steps:
        assert all(0 <= parent < len(formulas) for parent in step.parents)
        assert entails([formulas[parent] for parent in step.parents], step.formula), step
        assert has_its_form(step.rule, step.claim, [claims[p] for p in step.parents]), step
        formulas.append(step.formula)
        claims.append(step.claim)
        cited.update(step.parents)
    assert plain(formulas[-1]) == plain(goal_of(why))
    assert cited == set(range(len(formulas) - 1)), "a line is never used"
