"""Two models that differ on a question, and are otherwise as plain as may be."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import cast

from kb.components.constraint import numbered, numbering, unit
from kb.engines.sat import Sat
from kb.knowledge_base import KnowledgeBase
from kb.proof.explanation import Explanation, Model
from kb.sentence import Sentence, as_literal, constraints_of


def with_models(
    why: Explanation,
    kb: KnowledgeBase,
    given: Sequence[Sentence],
    names: Iterable[str],
    usual: Callable[[str], bool] = lambda _: False,
) -> Explanation:
    """The models cover the names, and each symbol that is settled or constrained.

    Where there is a choice, a symbol has its `usual` value.
    """
    store, numbers = kb.in_parts(), numbering()
    constraints = [constraint for part in store.parts() for constraint in part.constraints]
    constraints += constraints_of(given)
    variable, sign = as_literal(why.query, constraints)
    clauses = numbered(constraints, numbers)
    truth = numbers[variable] if sign else -numbers[variable]
    clauses += numbered([unit(v, store.values[v]) for v in numbers if v in store.values], numbers)
    solved = {name: number for name, number in numbers.items() if isinstance(name, str)}
    solver = Sat(clauses)
    preferred = [number if usual(name) else -number for name, number in solved.items()]

    common = store.values.copy()  # far quicker than building it up, in a vast base
    for helper in [variable for variable in common if not isinstance(variable, str)]:
        del common[helper]
    common |= {name: usual(name) for name in names if name not in common}

    def model(literal: int) -> Model:
        solver.prefer(preferred)
        solver.satisfiable([literal])
        return cast(Model, common) | {name: solver.holds(n) for name, n in solved.items()}

    return replace(why, example=model(truth), counterexample=model(-truth))
