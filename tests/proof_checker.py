"""Checks a proof from the definitions alone. It shares no reasoning with the prover."""

from kb.syntax.formula import FALSE, Op
from tests.formulas import meaning


def value(formula, model):
    """True, False, or None if the symbols that have no value yet may matter."""
    if formula.op is Op.SYMBOL:
        return model.get(formula.name)
    values = [value(arg, model) for arg in formula.args]
    gaps = values.count(None)
    if formula.op in (Op.IMPLIES, Op.IFF) and gaps == 2:
        return None
    # Apart from that case, all that matters is how many of the gaps are true.
    numbers = range(gaps + 1) if formula.name else {0, min(gaps, 1), min(gaps, 2), gaps}
    fillings = (iter([True] * n + [False] * gaps) for n in numbers)
    results = {meaning(formula, [next(f) if v is None else v for v in values]) for f in fillings}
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
    """The formula as nested tuples, without double negations, needless brackets or any order."""
    op, args = formula.op, [plain(arg) for arg in formula.args]
    if op is Op.NOT:
        return negated(args[0])
    if op in (Op.AND, Op.OR):
        args = [part for arg in args for part in parts(arg, op)]
    return op, formula.name, tuple(args if op is Op.IMPLIES else sorted(args))


def negated(form):
    return form[2][0] if form[0] is Op.NOT else (Op.NOT, "", (form,))


def parts(form, op):
    return form[2] if form[0] is op and form[2] else (form,)


def has_its_form(rule, claim, parents):
    """For the rules that the textbook names."""
    claim, parents = plain(claim), list(map(plain, parents))
    major, minor = (parents * 2 or [None, None])[:2]
    match rule:
        case "modus ponens":
            return major == (Op.IMPLIES, "", (minor, claim))
        case "modus tollens":
            return major == (Op.IMPLIES, "", (negated(claim), negated(minor)))
        case "biconditional elimination":
            halves = parts(claim, Op.AND)
            return major[0] is Op.IFF and all(
                op is Op.IMPLIES and {*sides} == {*major[2]} for op, _, sides in halves
            )
        case "and-elimination":
            return major[0] is Op.AND and {*parts(claim, Op.AND)} <= {*major[2]}
        case "disjunctive syllogism":
            denied = [part for denial in parents[1:] for part in parts(negated(denial), Op.OR)]
            return major[0] is Op.OR and {*major[2]} == {*denied, *parts(claim, Op.OR)}
        case "resolution":
            return any(
                {*parts(negated(pivot), Op.OR)} <= {*other[2]}
                for one, other in [(major, minor), (minor, major)]
                for pivot in one[2]
            )
        case "contradiction":
            return claim == plain(FALSE) and major == negated(minor)
        case "reductio ad absurdum":
            return claim == negated(major) and minor == plain(FALSE)
        case "conditional proof":
            return claim[0] is Op.IMPLIES and claim[2][0] == major
    return True


def repeated_lines(why):
    """The lines that are derived although an earlier one, which may be cited, says the same."""
    citable, repeated = [], []  # a depth and a formula for each
    for line in why.lines()[:-1]:
        is_supposed = line.reason == "supposition"
        citable = [(depth, form) for depth, form in citable if depth <= line.depth - is_supposed]
        if not (line.premise or is_supposed) and plain(line.formula) in dict(
            map(reversed, citable)
        ):
            repeated.append(line)
        citable.append((line.depth, plain(line.formula)))
    return repeated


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
    assert not repeated_lines(why)
