"""When two formulas count as the same in a proof.

They do if they differ only in double negations, in the order of the parts of a connective other
than →, or in the brackets inside a conjunction or a disjunction. So `A ↔ B ∨ C` is the same as
`C ∨ ¬¬B ↔ A`, and no step is needed to get from one to the other.
"""

from collections import Counter

from kb.syntax.formula import Formula, Op


class NormalForms:
    """Gives the same object for all formulas that count as the same (hash consing)."""

    def __init__(self) -> None:
        self._unique: dict[tuple[object, ...], Formula] = {}
        # By id, since comparing two formulas takes as long as reading them. Each formula is kept
        # beside its normal form, so that Python cannot give its id to another.
        self._seen: dict[int, tuple[Formula, Formula]] = {}

    def __call__(self, formula: Formula) -> Formula:
        """The formula's normal form. It is for comparing only: its parts are in no fixed order."""
        stack = [formula]
        while id(formula) not in self._seen:
            part = stack[-1]
            if unseen := [arg for arg in part.args if id(arg) not in self._seen]:
                stack += unseen
            else:
                args = [self._seen[id(arg)][1] for arg in part.args]
                self._seen[id(part)] = stack.pop(), self._built(part, args)
        return self._seen[id(formula)][1]

    def same(self, one: Formula, other: Formula) -> bool:
        """Do the two count as the same formula?"""
        return self(one) is self(other)

    def _built(self, formula: Formula, args: list[Formula]) -> Formula:
        """The normal form of a formula, given those of its arguments."""
        op = formula.op
        if op is Op.NOT and args[0].op is Op.NOT:
            return args[0].args[0]
        if op in (Op.AND, Op.OR):
            args = [part for arg in args for part in operands(arg, op)]
        if op is not Op.IMPLIES:
            args.sort(key=id)
        key = (op, formula.name, *map(id, args))
        if key not in self._unique:
            self._unique[key] = Formula(op, *args, name=formula.name)
        return self._unique[key]


def operands(formula: Formula, op: Op) -> tuple[Formula, ...]:
    """What `op` joins in the formula. One that is not joined by `op` is its own only operand."""
    return formula.args if formula.op is op and formula.args else (formula,)


def is_part_of(part: Formula, whole: Formula, op: Op, normal: NormalForms) -> bool:
    """Has the whole all the part's operands, and more? With ∧, A ∧ C is part of A ∧ B ∧ C."""
    return Counter(operands(normal(part), op)) < Counter(operands(normal(whole), op))
