"""The working of DPLL: its search tree."""

from collections.abc import Sequence
from typing import Any

from kb.engines.dpll import dpll
from kb.syntax.formula import FALSE, TRUE, Formula
from kb.working.clauses import ClauseForm, literals_in, spelt
from kb.working.working import Working, WorkingStep

MAX_CLAUSES = 3_000_000  # looked at, in all the steps together

_REASONS = {
    "pure": "pure symbol",
    "unit": "unit clause:",
    "guess": "guess",
    "conflict": "conflict with:",
    "model": "every clause is true",
}


class Dpll(Working):
    """The search for a model of KB ∧ ¬α: pure symbols, unit clauses, guesses and conflicts.

    The parent of a step is the one before it on its branch.
    """

    engine = "dpll"
    clauses: Sequence[Formula] = ()

    def run(self) -> str:
        form = ClauseForm.supposing(self.sentences, self.negated_goal)
        self.method = self.supposing() + "Search for a model of the clauses, by DPLL."
        self.clauses = [form.disjunction(clause) for clause in form.clauses]
        branch: dict[int, int] = {}  # each literal that is true, and the index of its step
        for kind, depth, literal, clause in dpll(form.clauses, MAX_CLAUSES):
            reason = _REASONS[kind]
            if literal is None:
                formula = TRUE if kind == "model" else FALSE
            else:
                formula = form.literal(literal)
                while -literal in branch:  # undo the first side of the guess
                    branch.popitem()
                    reason = "backtrack, and guess the opposite"
            uses = None if clause is None else self.clauses[clause]
            parents = (next(reversed(branch.values())),) if branch else ()
            index = self.add(WorkingStep(kind, formula, reason, uses, parents, depth))
            if literal is not None:
                branch[literal] = index
        if self.steps[-1].kind == "conflict":
            return f"Every branch ends in a conflict, so {self.meaning(False)}."
        self.model = form.model(branch)
        return f"The last branch is a model, so {self.meaning(True)}."

    def details(self) -> dict[str, Any]:
        steps = [
            {
                "kind": step.kind,
                "literal": spelt(step.formula) if step.formula not in (TRUE, FALSE) else None,
                "depth": step.depth,
                "clause": None if step.uses is None else literals_in(step.uses),
            }
            for step in self.steps
        ]
        clauses = [literals_in(clause) for clause in self.clauses]
        return {"clauses": clauses, "steps": steps, "model": self.model}
