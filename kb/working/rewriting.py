"""The textbook's conversion to conjunctive normal form, one rule at a time."""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import combinations, islice, product
from math import comb, prod

from kb.errors import LimitError
from kb.syntax.formula import COUNTING, Formula, Op, all_of, any_of, bounds, signed

MAX_SIZE = 5_000  # symbols and connectives in one formula

Clauses = list[tuple[Formula, ...]]  # each is a tuple of literals


def rewritings(formula: Formula) -> Iterator[tuple[str, Formula]]:
    """Yield each rule that changes the formula, with its result. The last result is in CNF.

    The formula can grow exponentially, so past a size this raises `LimitError`.
    """
    formula = formula.fold(_flattened)
    for rule, rewrite in _RULES.items():
        result = rewrite(formula)
        _check(sum(1 for _ in islice(result.walk(), MAX_SIZE + 1)))
        if result != formula:
            yield rule, result
        formula = result


def clauses_in(cnf: Formula) -> Clauses:
    """The clauses of a formula that is in CNF."""
    return [_parts(Op.OR, clause) for clause in _parts(Op.AND, cnf.fold(_flattened))]


def _spell_out(part: Formula, args: list[Formula]) -> Formula:
    if part.op is Op.XOR:
        return reduce(lambda a, b: _joined(Op.OR, [a, b]) & (~a | ~b), args)
    if part.op in COUNTING:
        # At least k are true if any n - k + 1 have a true one; at most k, if no k + 1 are.
        least, most = bounds(part)
        clauses = _every_choice(args, max(len(args) - least + 1, 0))
        return _joined(Op.AND, clauses + _every_choice([~arg for arg in args], most + 1))
    return _flattened(part, args)


def _every_choice(formulas: list[Formula], size: int) -> list[Formula]:
    """The disjunction of each choice of so many of the formulas."""
    _check(comb(len(formulas), size) * size)
    if size > len(formulas):
        return []
    return [_joined(Op.OR, list(choice)) for choice in combinations(formulas, size)]


def _eliminate_iff(part: Formula, args: list[Formula]) -> Formula:
    """A ↔ B becomes (A → B) ∧ (B → A)."""
    if part.op is Op.IFF:
        return args[0].implies(args[1]) & args[1].implies(args[0])
    return _flattened(part, args)


def _eliminate_implies(part: Formula, args: list[Formula]) -> Formula:
    """A → B becomes ¬A ∨ B."""
    if part.op is Op.IMPLIES:
        return _joined(Op.OR, [~args[0], args[1]])
    return _flattened(part, args)


def _move_not_inwards(formula: Formula) -> Formula:
    """De Morgan's laws, and ¬¬A becomes A."""

    def both(part: Formula, args: list[tuple[Formula, Formula]]) -> tuple[Formula, Formula]:
        """The part and its negation, each with ¬ only on symbols."""
        if part.op is Op.SYMBOL:
            return part, ~part
        if part.op is Op.NOT:
            return args[0][1], args[0][0]
        dual = Op.OR if part.op is Op.AND else Op.AND
        return _joined(part.op, [a for a, _ in args]), _joined(dual, [b for _, b in args])

    return formula.fold(both)[0]


def _distribute(part: Formula, args: list[Formula]) -> Formula:
    """A ∨ (B ∧ C) becomes (A ∨ B) ∧ (A ∨ C). Each conjunction is simplified first."""
    if part.op is not Op.OR:
        return _flattened(part, args)
    conjuncts = [_parts(Op.AND, _simplify(arg) if arg.op is Op.AND else arg) for arg in args]
    _check(prod(map(len, conjuncts)))
    clauses = []
    size = 0
    for choice in product(*conjuncts):
        clauses.append(_joined(Op.OR, list(choice)))
        size += len(clauses[-1].args)
        _check(size)
    return all_of(*clauses)


def _simplify(cnf: Formula) -> Formula:
    """Drop repeated literals, repeated clauses, and clauses such as A ∨ ¬A that are always true."""
    kept: dict[frozenset[Formula], Formula] = {}
    for clause in clauses_in(cnf):
        literals = dict.fromkeys(clause)
        if len({signed(literal)[0] for literal in literals}) == len(literals):
            kept.setdefault(frozenset(literals), any_of(*literals))
    return all_of(*kept.values())


_RULES: dict[str, Callable[[Formula], Formula]] = {
    "spell out ⊕ and counting": lambda formula: formula.fold(_spell_out),
    "eliminate ↔": lambda formula: formula.fold(_eliminate_iff),
    "eliminate →": lambda formula: formula.fold(_eliminate_implies),
    "move ¬ inwards": _move_not_inwards,
    "distribute ∨ over ∧": lambda formula: formula.fold(_distribute),
    "drop repeats and tautologies": _simplify,
}


def _flattened(part: Formula, args: list[Formula]) -> Formula:
    """The part with new arguments, and without the brackets of (A ∧ B) ∧ C or A ∨ (B ∨ C)."""
    if part.op in (Op.AND, Op.OR):
        return _joined(part.op, args)
    return part.with_args(args)


def _joined(op: Op, args: list[Formula]) -> Formula:
    parts = [part for arg in args for part in _parts(op, arg)]
    _check(len(parts))
    return all_of(*parts) if op is Op.AND else any_of(*parts)


def _parts(op: Op, formula: Formula) -> tuple[Formula, ...]:
    return formula.args if formula.op is op else (formula,)


def _check(size: int) -> None:
    if size > MAX_SIZE:
        raise LimitError(
            f"the formula would pass the limit of {MAX_SIZE:,} symbols and connectives"
        )
