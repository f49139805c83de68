"""The working of a conversion to conjunctive normal form."""

from typing import Any

from kb.display.tables import Block, Row, Table
from kb.errors import LimitError
from kb.sentence import Sentence, Statement
from kb.working.clauses import ClauseForm, literals_in
from kb.working.rewriting import rewritings
from kb.working.working import Working, WorkingStep


class CnfWorking(Working):
    """A statement rewritten by the textbook's rules, a step for each, and the `clauses` it gives.

    Where the rules would make it explode, the clauses have `helpers`, as in Tseitin's encoding.
    """

    engine = "cnf"

    def __init__(self, statement: Statement) -> None:
        sentence = Sentence.of(statement)
        form = ClauseForm([sentence])
        self.clauses = [form.disjunction(clause) for clause in form.clauses]
        self.helpers = form.names[len(form.symbols) :]
        super().__init__([sentence])

    def run(self) -> str:
        count = "1 clause" if len(self.clauses) == 1 else f"{len(self.clauses):,} clauses"
        try:
            for rule, formula in rewritings(self.sentences[0].formula):
                before = (len(self.steps) - 1,) if self.steps else ()
                self.add(WorkingStep("rewrite", formula, rule, parents=before))
        except LimitError as error:
            if not self.helpers:
                return f"The steps stop here, since {error}. Its CNF has {count}."
            return (
                f"The steps stop here, since {error}. Instead, helper variables stand for parts"
                f" of it (Tseitin's encoding). That gives {count}, with just as many models."
            )
        if not self.clauses:
            return "No clause is left: the formula is always true."
        return f"That is CNF, with {count}." if self.steps else f"It is CNF already, with {count}."

    def table(self) -> Table:
        steps = [Row([f"{n}.", s.reason, s.formula]) for n, s in enumerate(self.steps, 1)]
        return Table([Row(["", "the formula", self.sentences[0].formula]), *steps])

    def blocks(self) -> list[Block]:
        blocks: list[Block] = [self.table(), self.conclusion]
        if self.clauses:
            blocks.append(Table([Row([clause]) for clause in self.clauses]))
        return blocks

    def details(self) -> dict[str, Any]:
        return {
            "steps": [{"rule": step.reason, "formula": str(step.formula)} for step in self.steps],
            "clauses": [literals_in(clause) for clause in self.clauses],
            "helpers": self.helpers,
        }
