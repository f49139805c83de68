"""Any question about the cave: its answer, its odds, and why. Asking changes no belief."""

from collections.abc import Iterable, Iterator

from kb import Answer, Formula, KnowledgeBase, Sentence, as_formula
from kb.formula import TRUE, all_of, symbol
from kb.inquiry import Inquiry
from kb.proof import Explanation
from kb.proof.explain import explain
from kb.proof.explanation import Model
from kb.sentence import OneOf, Statement
from wumpus.errors import InputError
from wumpus.reasoning.axioms import ELSEWHERE, cell_of, symbols
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.odds import probability
from wumpus.reasoning.spelling import spelt_out, with_square_brackets
from wumpus.world.cave import Cave
from wumpus.world.grid import MAX_SIDE, Cell, Size, in_line, inside, line_of_fire


class Questions(Inquiry):
    """Questions to the beliefs as they stand at the time of asking."""

    def __init__(self, beliefs: Beliefs) -> None:
        super().__init__(beliefs.kb)
        self.beliefs = beliefs

    def read(self, statement: Statement) -> Formula:
        if isinstance(statement, str):
            statement = with_square_brackets(statement)
        formula, size = as_formula(statement), self.beliefs.size
        return formula.renamed({name: spelt_out(name, size) for name in formula.symbols()})

    def explain(self, query: Statement) -> Explanation:
        kb, given = self._base(formula := self.read(query))
        return explain(kb, formula, given, usual=lambda name: name.startswith("OK"))

    def explain_cell(self, cell: Cell) -> Explanation:
        """Why it has a pit or the living wumpus, if that is proved; otherwise whether it is OK."""
        here = symbols(cell)
        hazards = [here.pit, here.wumpus] if self.beliefs.wumpus_alive else [here.pit]
        kb, given = self._base(self.read(symbol(here.ok)))
        return self.explain(next((name for name in hazards if kb.ask(name, given)), here.ok))

    def odds(self, query: Statement) -> float:
        """The chance that it is true, given how caves are dealt."""
        formula = self.read(query)
        return probability(self._view(formula), formula, self.told)

    def count(self, query: Statement = TRUE) -> int:
        """The ways to place the pits and the wumpus that fit all that is known, and the query."""
        if not self.beliefs.rules.size and MAX_SIDE in self.beliefs.size:
            raise InputError("caves cannot be counted while their size is hidden")
        view = self._view(formula := self.read(query))
        kb, theory = self._with_told(view.kb), view.theory

        def models(condition: Formula) -> int:
            given = [*view.given, formula & condition]
            return 0 if kb.ask(~(formula & condition), view.given) else kb.count(given)

        elsewhere = symbol(ELSEWHERE)
        in_view = models(~elsewhere) + models(elsewhere) * theory.hiding_places
        return in_view << (view.size[0] * view.size[1] - len(theory.in_view))

    def caves(self, why: Explanation) -> tuple[Cave, Cave]:
        """For an unknown answer: a cave in which the query is true, and one in which it is false.

        Both would have given every percept so far. They have gold only if it was seen.
        """
        assert why.answer is Answer.UNKNOWN and why.example and why.counterexample
        unseen = (cell for cell in self._hiding_places() if symbols(cell).wumpus not in why.example)
        models = why.example, why.counterexample
        hideout = next(unseen) if any(model.get(ELSEWHERE) for model in models) else None
        contents = [_hazards(model, hideout) for model in models]
        named = _cells(all_of(why.query, *(told.formula for told in self.told)).symbols())
        filled = [cell for pits, wumpus in contents for cell in (*pits, wumpus) if cell]
        size = self._size_to_hold([*self.beliefs.visited, *named, *filled])
        gold = next((cell for cell, felt in self.beliefs.visited.items() if felt.glitter), None)
        first, second = (Cave(*size, pits, wumpus, gold) for pits, wumpus in contents)
        return first, second

    def _base(self, question: Formula) -> tuple[KnowledgeBase, list[Sentence]]:
        given = self.beliefs.supposed
        if not self.told and all(map(self._has_its_rule, question.symbols())):
            return self.beliefs.kb, given  # nothing need be told, so nothing need be copied
        return self._with_told(self._view(question).kb), given

    def _has_its_rule(self, name: str) -> bool:
        cell, is_sign = cell_of(name), name[0] in "BS"
        return not cell or cell in (
            self.beliefs.visited if is_sign else self.beliefs.theory.in_view
        )

    def _view(self, question: Formula) -> Beliefs:
        """A copy of the beliefs that knows the rules of every cell spoken of."""
        view = self.beliefs.fork()
        for cell in _cells(all_of(*(told.formula for told in self.told), question).symbols()):
            view.theory.ground(cell)
        return view

    def _hiding_places(self) -> Iterator[Cell]:
        """Where the arrow leaves room for the wumpus, from the entrance outwards."""
        theory = self.beliefs.theory
        if theory.shot and theory.screamed:
            yield from line_of_fire(theory.shot, theory.size)
            return
        for side in range(1, max(theory.size) + 1):
            for other in range(side, 0, -1):
                for cell in ((side, other), (other, side)):
                    if inside(cell, theory.size) and not (
                        theory.shot and in_line(theory.shot, cell)
                    ):
                        yield cell

    def _size_to_hold(self, cells: list[Cell]) -> Size:
        """A side that is still hidden is made just long enough, but no shorter than is usual."""
        usual = self.beliefs.rules.layouts[0].size
        width, height = (
            side if side < MAX_SIDE else max(usual[axis], *(cell[axis] for cell in cells))
            for axis, side in enumerate(self.beliefs.size)
        )
        return width, height


def cells_of(sentence: Sentence | Formula) -> list[Cell]:
    """The cells that a premise or a step is about. A rule's own cell comes first."""
    if isinstance(sentence, OneOf):
        return []  # it is about every cell, and so about none in particular
    return _cells(sentence.symbols() if isinstance(sentence, Formula) else sentence.symbols)


def _cells(names: Iterable[str]) -> list[Cell]:
    return list(dict.fromkeys(filter(None, map(cell_of, names))))


def _hazards(model: Model, hideout: Cell | None) -> tuple[set[Cell], Cell | None]:
    true = [name for name, value in model.items() if value]
    wumpuses = [hideout] if model.get(ELSEWHERE) else _cells(n for n in true if n[0] == "W")
    return set(_cells(name for name in true if name[0] == "P")), next(iter(wumpuses), None)
