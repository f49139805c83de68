"""The possible worlds of a question, made ready for the window to draw as small maps."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from kb import Formula, TruthTable, Working
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.possible_worlds import MAX_WORLDS, PossibleWorlds, World
from wumpus.reasoning.questions import cells_of
from wumpus.reasoning.vocabulary import cell_of, cells_named, kind_of
from wumpus.session.game.walkthrough import Moment, Walkthrough
from wumpus.wording import counted, percent
from wumpus.world.grid import label, neighbours
from wumpus.world.svg import shown_range

WHOLE_MAP, WIDEST_MAP = 4, 9  # cells


class Picture(NamedTuple):
    """A world, and the words under its map."""

    world: World
    word: str  # what the question comes to there
    amount: str  # its weight, or how many models it stands for


class WorldSteps(Walkthrough):
    """The `pictures` of the worlds, those where the query is true first.

    Under a user's axioms there are no weights, and the worlds are the models of a truth table.
    With `of_danger`, the query is that a cell is not safe, and the words are those of the board.
    """

    def __init__(self, working: Working, beliefs: Beliefs, of_danger: bool) -> None:
        assert working.query is not None
        self.of_danger, self.named = of_danger, cells_of(working.query)
        self.weighted = isinstance(working, PossibleWorlds)
        amounts, cut = _amounts(working)
        words = {True: "deadly", False: "safe"} if of_danger else {True: "true", False: "false"}
        self.pictures = [Picture(world, words[world.query], amount) for world, amount in amounts]
        self.cells = cells_named(name for world, _ in amounts[:1] for name in world.values)

        held = [cell for cell in self.cells if any(world.letters(cell) for world, _ in amounts)]
        wanted = [*self.named, *held] or [beliefs.cell]
        if self.cells and max(map(max, self.cells)) <= WHOLE_MAP:
            wanted += self.cells  # there is room even for those that are empty in every world
        beside = [other for cell in wanted for other in neighbours(cell, beliefs.size)]
        xs, ys = zip(*wanted, *(cell for cell in beside if cell in beliefs.visited), strict=True)
        self.columns, self.rows = _span(xs), _span(ys)
        if any(x not in self.columns or y not in self.rows for x, y in wanted):
            cut += f" The maps show only the cells around {label(wanted[0])}."

        moments = [self._moment(picture, working.query) for picture in self.pictures]
        opening = "List every world that fits what is known."
        super().__init__(working, opening, moments, cut.strip())
        if self.weighted and self.finished:
            screamed = any(shot.scream for shot in beliefs.shots)
            self.conclusion = self._sum_in_words(working.query, screamed)
            self.moments[-1] = Moment(self.conclusion, self.named)

    def total(self, shown: int) -> float:
        """The weight of the worlds where the query is true, among the first so many."""
        return fsum(one.world.weight for one in self.pictures[:shown] if one.world.query)

    def _moment(self, picture: Picture, query: Formula) -> Moment:
        world, subject = picture.world, label(self.named[0]) if self.of_danger else query
        caption = f"In this world ({picture.amount}), {subject} is {picture.word}."
        return Moment(caption, [cell for cell in self.cells if world.letters(cell)], world.values)

    def _sum_in_words(self, query: Formula, screamed: bool) -> str:
        worlds = [picture.world for picture in self.pictures]
        share = f"{sum(world.query for world in worlds)} of {counted(len(worlds), 'world')}"
        chance = percent(self.total(len(worlds)))
        if not self.of_danger:
            return f"{query} is true in {share}. By weight, it is {chance} likely."
        cell = self.named[0]
        pit, wumpus = (fsum(w.weight for w in worlds if h in w.letters(cell)) for h in "PW")
        parts = ""
        if pit and wumpus and not screamed:  # after a scream, a wumpus on a map may be harmless
            parts = f": {percent(pit)} a pit, {percent(wumpus)} a wumpus"
        return f"{label(cell)} is deadly in {share}. By weight, it is {chance} deadly{parts}."


def _amounts(working: Working) -> tuple[list[tuple[World, str]], str]:
    """Each world with the words for its weight, and a note if some are left out."""
    if isinstance(working, PossibleWorlds):
        return [(world, percent(world.weight, 1)) for world in working.worlds], ""
    assert isinstance(working, TruthTable)
    # A map shows only the hazards, so models that differ in nothing else share one.
    hazards = [name for name in working.symbols if kind_of(name) in ("P", "W") and cell_of(name)]
    models = Counter(
        (row.query, tuple(row.values[name] for name in hazards)) for row in working.rows if row.kb
    )
    kept = []
    for truth in True, False:
        for values in [values for query, values in models if query == truth][:MAX_WORLDS]:
            world = World(dict(zip(hazards, values, strict=True)), truth, 0)
            kept.append((world, counted(models[truth, values], "model")))
    cut = f"The window shows {len(kept)} of {len(models):,} maps."
    return kept, cut if len(kept) < len(models) else ""


def _span(numbers: Sequence[int]) -> range:
    """From the least of the columns or rows to the greatest, but never far from the first."""
    before = min(numbers) - 1  # `shown_range` counts from 1
    shown = shown_range(max(numbers) - before, numbers[0] - before, WIDEST_MAP)
    return range(before + shown.start, before + shown.stop)
