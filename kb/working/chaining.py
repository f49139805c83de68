"""The workings of forward and backward chaining, over Horn clauses."""

from abc import abstractmethod
from itertools import islice
from typing import Any

from kb.display.graphs import Node
from kb.engines.backward import backward_chaining
from kb.engines.forward import Rule, forward_chaining
from kb.errors import LogicError
from kb.syntax.formula import Formula, Op
from kb.working.clauses import ClauseForm
from kb.working.working import Working, WorkingStep

_MOST_ON_AGENDA = 12  # that are shown


class _Chaining(Working):
    """Rules that lead from the `facts` to the symbols `derived`, as an AND-OR graph shows them."""

    def run(self) -> str:
        self.facts: list[str] = []
        self.derived: list[str] = []  # in order
        self._rules: list[Rule] = []
        query = self.query
        if query is None or any(part.op not in (Op.SYMBOL, Op.AND) for part in query.walk()):
            raise LogicError(
                f"{self.engine} chaining answers a symbol, or several joined by ∧, and not {query}"
            )
        self._form = ClauseForm(self.sentences, query.symbols())
        self._rules = self._definite_clauses()
        facts = (self._name(rule.conclusion) for rule in self._rules if not rule.premises)
        self.facts = list(dict.fromkeys(facts))
        self.chain([self._form.numbers[name] for name in query.symbols()])
        if set(query.symbols()) <= {*self.facts, *self.derived}:
            return f"So {query} must be true."
        return f"The rules do not lead to {query}, so it does not follow."

    @abstractmethod
    def chain(self, goals: list[int]) -> None:
        """Take the steps."""

    def _definite_clauses(self) -> list[Rule]:
        """A Horn clause with no positive literal concludes nothing, so it is left out."""
        rules = []
        for clause, sentence in zip(self._form.clauses, self._form.sources, strict=True):
            positive = [literal for literal in clause if literal > 0]
            if len(positive) > 1:
                raise LogicError(
                    f"{self.engine} chaining needs Horn clauses, which have at most one positive"
                    f" literal. This sentence is not Horn:\n  {sentence.cited()}\nIt has the clause"
                    f" {self._form.disjunction(clause)!s:.200}. Try resolution or DPLL."
                )
            if positive:
                rules.append(Rule(tuple(-literal for literal in clause if literal < 0), *positive))
        return rules

    def _name(self, variable: int) -> str:
        return self._form.names[variable - 1]

    def _implication(self, index: int) -> Formula:
        premises, conclusion = self._rules[index]
        return self._form.conjunction(premises).implies(self._form.literal(conclusion))

    def graph(self) -> list[Node]:
        """The AND-OR graph: a node for each symbol, and one for each rule of several premises."""
        place: dict[int, int] = {}
        for rule in self._rules:
            for variable in (*rule.premises, rule.conclusion):
                place.setdefault(variable, len(place))
        ways: dict[int, list[int]] = {variable: [] for variable in place}
        ands: list[Node] = []
        for rule in self._rules:
            premises = [place[premise] for premise in rule.premises]
            if len(premises) > 1:
                ands.append(Node(["∧"], premises, round=True))
                premises = [len(place) + len(ands) - 1]
            ways[rule.conclusion] += premises
        true = {*self.facts, *self.derived}
        names = {variable: self._name(variable) for variable in place}
        return [Node([name], ways[v], marked=name in true) for v, name in names.items()] + ands

    def details(self) -> dict[str, Any]:
        steps = [
            {
                "kind": step.kind,
                "symbol": step.formula.name,
                "rule": None if step.uses is None else str(step.uses),
                "depth": step.depth,
            }
            for step in self.steps
        ]
        return {"facts": self.facts, "derived": self.derived, "steps": steps}


class ForwardChaining(_Chaining):
    """Each symbol taken from the agenda, the counts that it lowers, and what is derived."""

    engine = "forward"

    def chain(self, goals: list[int]) -> None:
        self.method = (
            "The facts start on the agenda. Take each symbol from it in turn, and count down the"
            " premises that each rule still needs. At 0, its conclusion joins the agenda."
        )
        for turn in forward_chaining(self._rules, goals):
            taken = self._form.literal(turn.symbol)
            waiting = (v for v in turn.agenda if v not in turn.derived)
            rest = [self._name(v) for v in islice(waiting, _MOST_ON_AGENDA + 1)]
            if len(rest) > _MOST_ON_AGENDA:
                rest[-1] = "…"
            reason = f"taken; the agenda is {', '.join(rest) or 'empty'}"
            parent = (self.add(WorkingStep("take", taken, reason)),)
            for index, count in turn.counts.items():
                conclusion, rule = self._rules[index].conclusion, self._implication(index)
                if turn.derived.get(conclusion) == index:
                    kind, reason = "derive", "count 0: joins the agenda, by"
                    self.derived.append(self._name(conclusion))
                elif count:
                    kind, reason = "count", f"count {count}:"
                else:
                    kind, reason = "count", "count 0: known, also by"
                self.add(WorkingStep(kind, self._form.literal(conclusion), reason, rule, parent, 1))


class BackwardChaining(_Chaining):
    """The goal tree: each rule that is tried for a goal, with its premises below it."""

    engine = "backward"

    def chain(self, goals: list[int]) -> None:
        self.method = "To prove a goal, try each rule that concludes it, and prove its premises."
        trying: list[int] = []  # at each depth, the index of the latest step there
        for kind, goal, depth, index in backward_chaining(self._rules, goals):
            rule = None if index is None or kind == "fact" else self._implication(index)
            parent = tuple(trying[depth - 1 : depth]) if depth else ()
            step = WorkingStep(kind, self._form.literal(goal), _VISITS[kind], rule, parent, depth)
            trying[depth:] = [self.add(step)]
            if kind == "proved":
                self.derived.append(self._name(goal))


_VISITS = {
    "fact": "a fact",
    "known": "proved above",
    "loop": "already a goal: fail, so as not to loop",
    "try": "try",
    "proved": "proved, by",
    "failed": "fails: no rule proves it",
}
