"""Evidence about several wumpuses, where a scream does not say which one died.

Each arrow that killed gets two symbols for each cell in its line: `Hit[x,y,n]`, that arrow n killed
a wumpus there, and `Past[x,y,n]`, that it flew on.
"""

from collections.abc import Iterable

from kb import Formula, Schema, Sentence, all_of, any_of, symbol
from wumpus.reasoning.evidence import MISSED, SURVIVED, Alive, Evidence
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.grid import Cell, Size, label
from wumpus.world.moves import in_line, line_of_fire

NOT_DEAD = Schema(~symbol("Dead"), "no arrow has killed at ({},{})")
SOME_ALIVE = Sentence.of(Alive, "fewer screams than wumpuses so far")
NONE_ALIVE = Sentence.of(~Alive, "as many screams as wumpuses")


class SeveralWumpuses(Evidence):
    """Puts percepts into sentences, for a theory with `Dead[x,y]`."""

    def of_surviving(self, cell: Cell) -> Sentence:
        """The cell has no pit, and no wumpus unless an arrow has killed it."""
        here = symbols(cell)
        if not self.hits(cell):
            return SURVIVED((here.pit, here.wumpus), cell)
        safe = ~symbol(here.pit) & ~self._living(cell, len(self.shots))
        return Sentence.of(safe, f"stood safely at {label(cell)}")

    def of_last_shot(self, size: Size) -> list[Sentence]:
        """A scream says that the arrow killed the first living wumpus in its line."""
        shot, number = self.shots[-1], len(self.shots)
        line = line_of_fire(shot.pose, size)
        if not shot.scream:
            return [self._missed(cell) for cell in line] if self.living else []
        sentences, arrived = [], list[Formula]()
        for x, y in line:
            hit, past = (symbol(f"{kind}[{x},{y},{number}]") for kind in ("Hit", "Past"))
            kills = hit.iff(all_of(*arrived, self._living((x, y), number - 1)))
            sentences += [
                Sentence.of(kills, f"arrow {number} kills a living wumpus at ({x},{y})"),
                Sentence.of(past.iff(all_of(*arrived, ~hit)), f"or else it flies past ({x},{y})"),
            ]
            arrived = [past]
        sentences.append(Sentence.of(~arrived[0], f"the scream after arrow {number}"))
        return sentences if self.living else [*sentences, NONE_ALIVE]

    def supposed(self, cells: Iterable[Cell]) -> list[Sentence]:
        """Whether any wumpus is alive, and what `Dead` now means in each of the cells."""
        sentences = [SOME_ALIVE] if self.living else []
        for cell in cells:
            dead = symbols(cell).dead
            if hits := self.hits(cell):
                killed = symbol(dead).iff(any_of(*map(symbol, hits)))
                sentences.append(Sentence.of(killed, f"the arrows that reached {label(cell)}"))
            else:
                sentences.append(NOT_DEAD((dead,), cell))
        return sentences

    def hits(self, cell: Cell, arrows: int | None = None) -> list[str]:
        """The `Hit` symbols of the cell, for all the arrows or for the first few."""
        return [
            f"Hit[{cell[0]},{cell[1]},{number}]"
            for number, shot in enumerate(self.shots[:arrows], 1)
            if shot.scream and in_line(shot.pose, cell)
        ]

    def _living(self, cell: Cell, arrows: int) -> Formula:
        """That the cell held a living wumpus after so many arrows."""
        spared = [~symbol(hit) for hit in self.hits(cell, arrows)]
        return all_of(symbol(symbols(cell).wumpus), *spared)

    def _missed(self, cell: Cell) -> Sentence:
        if not self.hits(cell):
            return MISSED((symbols(cell).wumpus,), cell)
        origin = MISSED.origin.format(*cell)
        return Sentence.of(~self._living(cell, len(self.shots)), origin)
