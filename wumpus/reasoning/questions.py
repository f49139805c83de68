"""Any question about the cave: its answer, its odds, and why. Asking changes no belief."""

from dataclasses import replace

from kb import (
    TRUE,
    Answer,
    Explanation,
    Formula,
    Inquiry,
    Sentence,
    Statement,
    Working,
    all_of,
    symbol,
)
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.example_caves import example_caves, is_real
from wumpus.reasoning.odds import count_caves, probability
from wumpus.reasoning.possible_worlds import PossibleWorlds
from wumpus.reasoning.vocabulary import cells_named, kind_of, symbols
from wumpus.reasoning.ways import built_in
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell

_MOST_CELLS = 12  # a sentence about more is about the whole cave, and no cell in particular


class Questions(Inquiry):
    """Questions to the beliefs as they stand at the time of asking."""

    def __init__(self, beliefs: Beliefs) -> None:
        super().__init__(beliefs.kb)
        self.beliefs = beliefs

    def read(self, statement: Statement) -> Formula:
        """The statement as a formula about this cave."""
        return self.beliefs.read(statement)

    def ask(self, query: Statement) -> Answer:
        """Is the query entailed, refuted or unknown?"""
        return self.beliefs.ask(query, self.told)

    def explain(self, query: Statement) -> Explanation:
        """The answer, with a proof or with two models."""
        formula = self.read(query)
        given = self.beliefs.lemmas(formula) + self.beliefs.given_for(formula, self.told)
        why = self.kb.explain(formula, given, usually_true=_is_ok)
        if why.example is None:
            return why
        # The two are easier to compare if the wumpus does not move without need.
        wumpuses = [symbol(n) for n, true in why.example.items() if true and kind_of(n) == "W"]
        alike = self.kb.model([*given, ~formula, *wumpuses], usually_true=_is_ok)
        return replace(why, counterexample=alike or why.counterexample)

    def explain_cell(self, cell: Cell) -> Explanation:
        """Why it has a pit or a living wumpus, if that is proved; otherwise whether it is OK."""
        here = symbols(cell)
        hazards = [here.pit]
        # Of several wumpuses, the one in this cell may be dead while others live.
        maybe_dead = self.beliefs.theory.has_dead and self.ask(here.dead) is not Answer.REFUTED
        if self.beliefs.wumpus_alive and not maybe_dead:
            hazards.append(here.wumpus)
        return self.explain(next(filter(self.ask, hazards), here.ok))

    def working(self, query: Statement, engine: str = "resolution") -> Working:
        """The algorithm's steps. With the true axioms, a truth table is the possible worlds."""
        formula = self.read(query)
        if engine == "truth-table" and self.beliefs.theory is built_in(self.beliefs.rules):
            return PossibleWorlds(self.beliefs, formula, self.told)
        given = self.beliefs.given_for(formula, self.told)
        return self.kb.working(formula, engine, given, relevant_only=True)

    def odds(self, query: Statement) -> float:
        """The chance that it is true, given how caves are dealt."""
        return probability(self.beliefs, query, self.told)

    def count(self, query: Statement = TRUE) -> int:
        """The ways to place the pits and wumpuses that fit all that is known, and the query."""
        return count_caves(self.beliefs, self._with_told(self.read(query)))

    def caves(self, why: Explanation) -> tuple[Cave, Cave]:
        """For an unknown answer: a cave in which the query is true, and one where it is false."""
        assert why.example is not None and why.counterexample is not None
        named = cells_named(self._with_told(why.query).symbols())
        first, second = example_caves(self.beliefs, [why.example, why.counterexample], named)
        return first, second

    def real_caves(self, why: Explanation) -> tuple[Cave, ...]:
        """The two `caves`, or none if the real rules do not allow them both."""
        assert why.example is not None and why.counterexample is not None
        caves, named = self.caves(why), cells_named(self._with_told(why.query).symbols())
        pairs = zip(caves, (why.example, why.counterexample), strict=True)
        return caves if all(is_real(*pair, self.beliefs, named) for pair in pairs) else ()

    def _with_told(self, query: Formula) -> Formula:
        return all_of(*(sentence.formula for sentence in self.told), query)


def _is_ok(name: str) -> bool:
    """Is it an OK symbol? A model in which these are true where possible has no needless pits."""
    return name.startswith("OK")


def cells_of(sentence: Sentence | Formula) -> list[Cell]:
    """The cells that a premise or a step is about. A rule's own cell comes first."""
    cells = cells_named(sentence.symbols() if isinstance(sentence, Formula) else sentence.symbols)
    return [] if isinstance(sentence, Sentence) and len(cells) > _MOST_CELLS else cells
