"""What the solver is given and what it finds, in words."""

from functools import lru_cache

from kb import Answer, Formula, Sentence
from kb.proof.rules import opposite
from kb.syntax.cnf import to_cnf


@lru_cache(maxsize=256)
def clauses(sentence: Sentence) -> list[str]:
    """The sentence in CNF. Helper variables are never shown, so then the clauses are counted."""
    names = sentence.symbols
    numbered, variables = to_cnf(sentence.formula, names)
    if variables > len(names):
        return [f"{len(numbered)} clauses"]
    return [" ∨ ".join("¬" * (n < 0) + names[abs(n) - 1] for n in clause) for clause in numbered]


def verdict(query: Formula, answer: Answer) -> str:
    """What the solver found."""
    true, false = (f"KB ∧ {f'({f})' if len(f.args) > 1 else f}" for f in (query, opposite(query)))
    if answer is Answer.UNKNOWN:
        return f"{true} and {false} are satisfiable"
    return f"{false if answer else true} is unsatisfiable"
