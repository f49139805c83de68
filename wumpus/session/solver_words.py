"""What the solver is given and what it finds, in words."""

from functools import lru_cache

from kb import Answer, Formula, Sentence, any_of, literal, opposite


@lru_cache(maxsize=256)
def clauses(sentence: Sentence) -> list[Formula]:
    """The sentence in CNF, or nothing if that takes helper variables, which are never shown."""
    names = sentence.symbols
    if sentence.schema.helpers:
        return []
    return [
        any_of(*(literal(names[abs(n) - 1], n > 0) for n in clause))
        for clause in sentence.schema.clauses
    ]


def verdict(query: Formula, answer: Answer) -> str:
    """What the solver found."""
    true, false = (f"KB ∧ {f'({f})' if len(f.args) > 1 else f}" for f in (query, opposite(query)))
    if answer is Answer.UNKNOWN:
        return f"{true} and {false} are satisfiable"
    return f"{false if answer else true} is unsatisfiable"
