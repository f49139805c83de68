"""Random formulas, and their meaning worked out from the definitions alone."""

from itertools import product

from kb.syntax.formula import FALSE, TRUE, Formula, Op, at_most, exactly, symbol

NAMES = ("A", "B", "C", "D", "E", "S")

MEANING = {
    Op.NOT: lambda v: not v[0],
    Op.AND: all,
    Op.OR: any,
    Op.XOR: lambda v: sum(v) % 2 == 1,
    Op.IMPLIES: lambda v: not v[0] or v[1],
    Op.IFF: lambda v: v[0] == v[1],
    Op.EXACTLY_ONE: lambda v: sum(v) == 1,
    Op.AT_MOST_ONE: lambda v: sum(v) <= 1,
}


def random_formula(random, depth=3, names=NAMES):
    if depth == 0 or random.random() < 0.2:
        leaf = (
            random.choice([TRUE, FALSE]) if random.random() < 0.03 else symbol(random.choice(names))
        )
        return ~leaf if random.random() < 0.3 else leaf
    op = random.choice([*MEANING, Op.OR, Op.IMPLIES])
    arity = {Op.NOT: 1, Op.IMPLIES: 2, Op.IFF: 2}.get(op) or random.randint(2, 4)
    return Formula(op, *(random_formula(random, depth - 1, names) for _ in range(arity)))


def random_count(random, depth=2, names=NAMES):
    """A formula with `exactly` and `at_most` in it: negated, nested, and with any bound."""
    if depth == 0 or random.random() < 0.15:
        return random_formula(random, random.choice([0, 0, 0, 1]), names)
    if random.random() < 0.3:
        one, other = (random_count(random, depth - 1, names) for _ in range(2))
        return random.choice([~one, one | other, one.implies(other), one.iff(other)])
    depths = random.choices([0, depth - 1], [5, 1], k=random.randint(0, 6))
    members = [random_count(random, below, names) for below in depths]
    return random.choice([exactly, at_most])(random.choice([0, 1, 2, 2, 2, 3, 3, 4]), *members)


def holds(formula, model):
    if formula.op is Op.SYMBOL:
        return model[formula.name]
    return meaning(formula, [holds(arg, model) for arg in formula.args])


def meaning(formula, values):
    """The formula's value, given those of its arguments."""
    if formula.op is Op.EXACTLY:
        return sum(values) == int(formula.name)
    if formula.op is Op.AT_MOST:
        return sum(values) <= int(formula.name)
    return MEANING[formula.op](values)


def models(formulas=(), names=NAMES):
    rows = (dict(zip(names, row, strict=True)) for row in product([False, True], repeat=len(names)))
    return [model for model in rows if all(holds(formula, model) for formula in formulas)]


def verdict(truths):
    """The answer to a question that has these truth values in the models."""
    return {(True,): "entailed", (False,): "refuted", (False, True): "unknown"}[
        tuple(sorted(set(truths)))
    ]
