"""Any question about the cave: its answer, its odds, and why. Asking changes no belief."""

from kb import Answer, Formula, Sentence, as_formula
from kb.counting.weights import count_models
from kb.inquiry import Inquiry
from kb.proof import Explanation
from kb.proof.explain import with_proof
from kb.proof.models import with_models
from kb.sentence import OneOf, Statement, constraints_of
from kb.syntax.formula import TRUE, symbol
from wumpus.errors import InputError
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.example_caves import example_caves
from wumpus.reasoning.odds import probability
from wumpus.reasoning.spelling import spelt_out
from wumpus.reasoning.unseen import Unseen, cells_named
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.cave import Cave
from wumpus.world.grid import MAX_SIDE, Cell


class Questions(Inquiry):
    """Questions to the beliefs as they stand at the time of asking.

    Their base may be vast, so it is not copied: all that it lacks is given with each question.
    """

    def __init__(self, beliefs: Beliefs) -> None:
        super().__init__(beliefs.kb)
        self.beliefs = beliefs

    def read(self, statement: Statement) -> Formula:
        formula, size = as_formula(statement), self.beliefs.size
        return formula.renamed({name: spelt_out(name, size) for name in formula.symbols()})

    def ask(self, query: Statement) -> Answer:
        formula = self.read(query)
        return self.kb.ask(formula, self._unseen(formula).given() + self._supposed())

    def explain(self, query: Statement) -> Explanation:
        why = Explanation(self.read(query), self.ask(query))
        unseen, supposed = self._unseen(why.query), self._supposed()
        if why.answer is Answer.UNKNOWN:
            given, names = unseen.given() + supposed, self._names(why.query)
            return with_models(why, self.kb, given, names, usual=lambda name: name[:2] == "OK")
        return with_proof(why, self.kb, unseen.cited() + supposed)

    def explain_cell(self, cell: Cell) -> Explanation:
        """Why it has a pit or the living wumpus, if that is proved; otherwise whether it is OK."""
        here = symbols(cell)
        hazards = [here.pit, here.wumpus] if self.beliefs.wumpus_alive else [here.pit]
        return self.explain(next(filter(self.ask, hazards), here.ok))

    def odds(self, query: Statement) -> float:
        """The chance that it is true, given how caves are dealt."""
        return probability(self.beliefs, self.read(query), self.told)

    def count(self, query: Statement = TRUE) -> int:
        """The ways to place the pits and the wumpus that fit all that is known, and the query."""
        if not self.beliefs.rules.size and MAX_SIDE in self.beliefs.size:
            raise InputError("caves cannot be counted while their size is hidden")
        unseen = self._unseen(formula := self.read(query))
        given, rest = unseen.given() + self._supposed(), symbol(unseen.rest)
        pits = {symbols(cell).pit for cell in unseen.pits}  # no other symbol can be free

        def models(condition: Formula) -> int:
            if self.kb.ask(~condition, given):
                return 0
            return count_models(
                self.kb.in_parts(), pits, constraints_of([*given, Sentence.of(condition)])
            )

        ways = models(formula & ~rest) + models(formula & rest) * unseen.hiding_places
        width, height = self.beliefs.size
        return ways << (width * height - len(self.beliefs.theory.in_view) - len(unseen.pits))

    def caves(self, why: Explanation) -> tuple[Cave, Cave]:
        """For an unknown answer: a cave in which the query is true, and one where it is false."""
        assert why.example is not None and why.counterexample is not None
        named = cells_named(self._names(why.query))
        first, second = example_caves(self.beliefs, [why.example, why.counterexample], named)
        return first, second

    def _supposed(self) -> list[Sentence]:
        return [*self.told, *self.beliefs.supposed]

    def _names(self, query: Formula) -> list[str]:
        return [*(name for told in self.told for name in told.symbols), *query.symbols()]

    def _unseen(self, query: Formula) -> Unseen:
        return Unseen(self.beliefs, self._names(query))


def cells_of(sentence: Sentence | Formula) -> list[Cell]:
    """The cells that a premise or a step is about. A rule's own cell comes first."""
    if isinstance(sentence, OneOf):
        return []  # it is about every cell, and so about none in particular
    return cells_named(sentence.symbols() if isinstance(sentence, Formula) else sentence.symbols)
