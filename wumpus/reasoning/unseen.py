"""The base has the rules of the cells in view. A question about others brings its own."""

from collections.abc import Iterable

from kb.sentence import Sentence
from kb.syntax.formula import exactly_one, symbol
from wumpus.reasoning import axioms
from wumpus.reasoning.axioms import ELSEWHERE, cell_of, symbols
from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.grid import Cell, neighbours

FARTHER = "W[farther]"  # the wumpus is neither in view nor in a cell that the question bears on


class Unseen:
    """What the base lacks for a question with these symbols. It is given, and never told."""

    def __init__(self, beliefs: Beliefs, names: Iterable[str]) -> None:
        self._theory = theory = beliefs.theory
        names = dict.fromkeys(names)
        self.rules = [rule for name in names for rule in _definition(name, beliefs)]
        names |= dict.fromkeys(name for rule in self.rules for name in rule.symbols)
        self.cells = [cell for cell in cells_named(names) if cell not in theory.in_view]
        self.pits = [cell for cell in self.cells if symbols(cell).pit in names]
        self.lairs = []  # that may hold the wumpus
        for cell in self.cells:
            if (wumpus := symbols(cell).wumpus) in names:
                if alibi := theory.alibi(cell):
                    self.rules.append(alibi((wumpus,), cell))
                else:
                    self.lairs.append(cell)
        self.rest = FARTHER if self.lairs else ELSEWHERE  # the wumpus is in none of all those
        self.hiding_places = theory.hiding_places - len(self.lairs)  # that `rest` stands for

    def given(self) -> list[Sentence]:
        """The rules, and that `ELSEWHERE` is one of the lairs or else `FARTHER`."""
        if not self.lairs:
            return self.rules
        names = [symbols(cell).wumpus for cell in self.lairs] + [FARTHER]
        split = exactly_one(~symbol(ELSEWHERE), *map(symbol, names))
        split = split if self.hiding_places else split & ~symbol(FARTHER)
        return [*self.rules, Sentence.of(split, "the cells out of view")]

    def cited(self) -> list[Sentence]:
        """The same for a proof, which reads better with the lairs in "exactly one wumpus"."""
        if not self.lairs:
            return self.rules
        one_wumpus = self._theory.one_wumpus.as_it_stands()
        one_wumpus.members += [symbols(cell).wumpus for cell in self.lairs]
        return [one_wumpus, *self.rules, *[axioms.ALL_IN_VIEW] * (not self.hiding_places)]


def _definition(name: str, beliefs: Beliefs) -> list[Sentence]:
    """The rule that says what the symbol means, if it has one and that was not told."""
    if not (cell := cell_of(name)):
        return []
    here = symbols(cell)
    if name == here.ok and cell not in beliefs.theory.in_view:
        return [axioms.safety_rule(cell)]
    if name in (here.breeze, here.stench) and cell not in beliefs.visited:
        rules = axioms.sign_rules(cell, neighbours(cell, beliefs.size))
        return [rule for rule in rules if name in rule.symbols]
    return []


def cells_named(names: Iterable[str]) -> list[Cell]:
    return list(dict.fromkeys(filter(None, map(cell_of, names))))
