"""The working of a resolution refutation."""

from typing import Any

from kb.display.graphs import Node
from kb.engines.resolution import Derived, is_ordered, resolution
from kb.working.clauses import ClauseForm, literals_in
from kb.working.working import Working, WorkingStep

MAX_PAIRS = 500_000  # of clauses compared

_FEW_CLAUSES = 30  # of more than these, a refutation lists only the ones that it uses


class Resolution(Working):
    """The clauses of KB ∧ ¬α, and then the resolvents that lead to the empty clause.

    If there is no empty clause, all the resolvents that were kept are shown.
    """

    engine = "resolution"

    def run(self) -> str:
        form = ClauseForm.supposing(self.sentences, self.negated_goal)
        self.method = self.supposing() + "Resolve the clauses until one is empty (false)."
        derived: list[Derived] = []
        try:
            for step in resolution(form.clauses, MAX_PAIRS):
                derived.append(step)
        finally:  # also at the limit, to show how far it came
            refuted = bool(derived) and not derived[-1].clause
            self._write(form, _leading_to_last(derived) if refuted else derived, refuted)
        if refuted:
            return f"The empty clause is a contradiction, so {self.meaning(False)}."
        if is_ordered(form.clauses):
            self.method += (
                " With so many symbols, two clauses are resolved only if one is a unit, or on the"
                " symbol that comes last in both. That loses no refutation."
            )
        return f"Nothing new follows, and no clause is empty. So {self.meaning(True)}."

    def _write(self, form: ClauseForm, derived: list[Derived], refuted: bool) -> None:
        index: dict[frozenset[int], int] = {}
        used = {step.clause for step in derived}
        given = list(zip(form.clauses, form.sources, strict=True))
        if refuted and len(given) > _FEW_CLAUSES:
            given = [(clause, source) for clause, source in given if frozenset(clause) in used]
            self.method += f" Of the {len(form.clauses):,} clauses, only those used are listed."
        for clause, source in given:
            line = WorkingStep("clause", form.disjunction(clause), source.origin or "told")
            index.setdefault(frozenset(clause), self.add(line))
            if not clause:  # a refutation ends with the empty clause, even with one that is given
                return
        for step in derived:
            if step.parents:
                parents = tuple(sorted(index[parent] for parent in step.parents))
                formula = form.disjunction(sorted(step.clause, key=abs))
                reason = f"resolution: {parents[0] + 1}, {parents[1] + 1}"
                line = WorkingStep("resolvent", formula, reason, parents=parents)
                index[step.clause] = self.add(line)

    def graph(self) -> list[Node]:
        return [
            Node([f"({number}) {step.formula}"], step.parents, round=step.kind == "clause")
            for number, step in enumerate(self.steps, 1)
        ]

    def details(self) -> dict[str, Any]:
        return {
            "clauses": [
                {"literals": literals_in(s.formula), "parents": list(s.parents), "reason": s.reason}
                for s in self.steps
            ]
        }


def _leading_to_last(derived: list[Derived]) -> list[Derived]:
    """The last clause, and those that it comes from."""
    needed = {derived[-1].clause}
    for step in reversed(derived):
        if step.clause in needed:
            needed.update(step.parents)
    return [step for step in derived if step.clause in needed]
