"""The working of WalkSAT: its flips."""

from random import Random
from typing import Any

from kb.engines.walksat import walksat
from kb.working.clauses import ClauseForm, literals_in, spelt
from kb.working.rewriting import clauses_in
from kb.working.working import Working, WorkingStep

MAX_FLIPS = 100_000  # in search of a model of the sentences
FLIPS_SHOWN = 300  # also the most in search of a counter-example, since often there is none


class WalkSat(Working):
    """A local search for a model of KB ∧ ¬α. The same question always gets the same flips."""

    engine = "walksat"
    flips = 0

    def run(self) -> str:
        form = ClauseForm.supposing(self.sentences, None if self.query is None else ~self.query)
        wanted = "a model" if self.query is None else f"a model in which {self.query} is false"
        self.method = f"Search for {wanted}: pick a false clause, and flip one of its symbols."
        limit = MAX_FLIPS if self.query is None else FLIPS_SHOWN
        true: set[int] = set()
        for number, flip in enumerate(walksat(form.clauses, limit, Random(0))):
            self.flips = number
            true.difference_update(-literal for literal in flip.literals)
            true.update(flip.literals)
            if number <= FLIPS_SHOWN:
                formula, left = form.conjunction(flip.literals), f"{flip.false_clauses} false"
                if flip.clause is None:
                    self.add(WorkingStep("start", formula, f"random start, {left}"))
                else:
                    uses = form.disjunction(form.clauses[flip.clause])
                    reason = f"{flip.kind} flip, {left}; for:"
                    self.add(WorkingStep(flip.kind, formula, reason, uses, (number - 1,)))
        if self.flips > FLIPS_SHOWN:
            self.method += f" Only the first {FLIPS_SHOWN} flips are listed."
        flips = "1 flip" if self.flips == 1 else f"{self.flips:,} flips"
        if flip.false_clauses:
            self.finished = False
            return f"WalkSAT gives up after {flips}. That does not show that there is none."
        self.model = form.model(true)
        return f"After {flips} no clause is false: this is {wanted}."

    def details(self) -> dict[str, Any]:
        steps = [
            {"kind": step.kind, "literal": spelt(step.formula), "clause": literals_in(step.uses)}
            for step in self.steps
            if step.uses is not None
        ]
        start = [spelt(literal) for s in self.steps[:1] for [literal] in clauses_in(s.formula)]
        return {"start": start, "steps": steps, "flips": self.flips, "model": self.model}
