"""Two models that differ on a question, and are otherwise as plain as may be."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from kb.constraint import Constraint, Variable, numbered, numbering, unit
from kb.engines.sat import Sat
from kb.formula import Formula
from kb.proof.explanation import Model
from kb.sentence import as_literal

Usual = Callable[[str], bool]  # the value to give a symbol where there is a choice


def two_models(
    query: Formula,
    names: Iterable[str],
    settled: Mapping[Variable, bool],
    constraints: Sequence[Constraint],
    usual: Usual,
) -> tuple[Model, Model]:
    """Values for the names, with the query true and with it false. Both must be possible."""
    numbers = numbering()
    constraints = list(constraints)
    variable, sign = as_literal(query, constraints)
    clauses = numbered(constraints, numbers)
    truth = numbers[variable] if sign else -numbers[variable]
    clauses += numbered([unit(v, settled[v]) for v in numbers if v in settled], numbers)
    free = {name: number for name, number in numbers.items() if isinstance(name, str)}
    solver = Sat(clauses)
    preferred = [number if usual(name) else -number for name, number in free.items()]
    rest = {name: settled[name] if name in settled else usual(name) for name in names}

    def model(literal: int) -> Model:
        solver.prefer(preferred)
        solver.satisfiable([literal])
        return rest | {name: number in solver.model for name, number in free.items()}

    return model(truth), model(-truth)
