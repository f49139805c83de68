"""The true expectation of a deterministic agent, by weighing every percept history.

Caves that give the agent the same percepts get the same actions, so one episode stands for them
all. Pits, wumpus and gold are dealt independently and perceived apart, so such a family of caves
is always a product: some pit layouts × some wumpus cells × some gold cells.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from math import prod
from operator import or_
from typing import NamedTuple

from wumpus.episode.runner import Episode
from wumpus.errors import InputError
from wumpus.world.actions import Action
from wumpus.world.cave import Cave
from wumpus.world.game import Outcome
from wumpus.world.grid import ENTRANCE, Cell, Size, cells, neighbours
from wumpus.world.rules import Layout, Rules

MAX_CELLS = 16
MAX_HISTORIES = 200_000
NOT_DETERMINISTIC = "the agent is not deterministic: the same percepts led to other actions"

PITS, WUMPUS, GOLD = range(3)
Family = list[int]  # for each of the three, the set of choices still open, as a bit mask
Question = tuple[int, int]  # one of the three, and the choices for which the answer is yes


class Expectation(NamedTuple):
    """An agent's means over every possible cave."""

    score: float
    gold_rate: float
    death_rate: float
    histories: int


def expectation(play: Callable[[Cave], Episode], rules: Rules) -> Expectation:
    """The exact means of an agent. `play` runs a new one in the cave that it is given."""
    score = gold = death = 0.0
    count = 0
    for chance, episode in histories(play, rules):
        score += chance * episode.score
        gold += chance * (episode.outcome == Outcome.GOLD)
        death += chance * episode.outcome.deadly
        count += 1
    return Expectation(score, gold, death, count)


def check_small(sizes: Iterable[Size]) -> None:
    """Refuse a size that has too many caves to weigh."""
    for width, height in sorted(sizes):
        if width * height > MAX_CELLS:
            raise InputError(
                f"exact expectations stop at {MAX_CELLS} cells, and {width}×{height} has more"
            )


def histories(
    play: Callable[[Cave], Episode], rules: Rules, size: Size | None = None
) -> Iterator[tuple[float, Episode]]:
    """One episode for each percept history that the agent can meet, with its probability.

    `size` overrides the rules' own way to choose one.
    """
    rules.require_classic("--exact")
    layouts = [rules.layout(size)] if size else rules.layouts
    check_small(layout.size for layout in layouts)
    for layout in layouts:
        caves = _AllCaves(rules, layout)
        pending: list[tuple[Family, tuple[Action, ...]]] = [(caves.everything, ())]
        for _ in range(MAX_HISTORIES):
            family, prefix = pending.pop()
            episode = play(caves.sample(family))
            if episode.actions[: len(prefix)] != prefix:
                raise InputError(NOT_DETERMINISTIC)
            for step, (kind, yeses) in caves.observations(episode):
                if step < len(prefix):
                    continue  # the whole family agrees on it
                if (yes := family[kind] & yeses) and (no := family[kind] ^ yes):
                    # The family keeps the part that the played cave is in, which was its lowest.
                    family[kind], others = sorted([yes, no], key=_lowest)
                    rivals = [*family[:kind], others, *family[kind + 1 :]]
                    pending.append((rivals, episode.actions[:step]))
            yield layout.weight * caves.chance(family), episode
            if not pending:
                break
        else:
            raise InputError(f"the agent meets more than {MAX_HISTORIES:,} percept histories")


class _AllCaves:
    """All caves of one layout. Pit layout number n has a pit in place i if bit i of n is set."""

    def __init__(self, rules: Rules, layout: Layout) -> None:
        self.rules, self.size = rules, layout.size
        self.places, self.pit_places = cells(layout.size)[1:], cells(layout.pit_area)[1:]
        self.bit = {cell: 1 << index for index, cell in enumerate(self.places)}
        self.with_pit_at: dict[Cell, int] = {}
        by_count = [1]  # at index n, the layouts that have n pits
        for index, place in enumerate(self.pit_places):
            so_far = 1 << index  # each place doubles the layouts: those without a pit, those with
            self.with_pit_at = {cell: m | m << so_far for cell, m in self.with_pit_at.items()}
            self.with_pit_at[place] = ((1 << so_far) - 1) << so_far
            by_count = [
                a | b << so_far for a, b in zip([*by_count, 0], [0, *by_count], strict=True)
            ]
        p, most = rules.pit_probability, len(self.pit_places)
        self.weighed = [(p**n * (1 - p) ** (most - n), mask) for n, mask in enumerate(by_count)]
        anywhere = sum(self.bit.values())
        self.everything = [sum(mask for weight, mask in self.weighed if weight), anywhere, anywhere]
        self.senses, self.pit_chance = cache(self._senses), lru_cache(4096)(self._pit_chance)

    def sample(self, family: Family) -> Cave:
        """One cave of the family: the one with the lowest choice of each of the three."""
        layout, wumpus, gold = (_lowest(choices).bit_length() - 1 for choices in family)
        pits = {cell for index, cell in enumerate(self.pit_places) if layout >> index & 1}
        home = self.places[wumpus] if self.rules.has_wumpus else None
        return Cave(*self.size, pits, home, self.places[gold])

    def chance(self, family: Family) -> float:
        shares = (family[kind].bit_count() / len(self.places) for kind in (WUMPUS, GOLD))
        return self.pit_chance(family[PITS]) * prod(shares)

    def observations(self, episode: Episode) -> Iterator[tuple[int, Question]]:
        """Each question that the world answered, and after how many actions."""
        yield from ((0, question) for question in self.senses(ENTRANCE))
        visited, had_arrow = {ENTRANCE}, self.rules.arrows > 0
        for step, (_, game) in enumerate(episode.moves(), 1):
            if had_arrow and not game.has_arrow:
                # Worked out here, not by `world.moves`, so that this stays a check on it.
                had_arrow, (x, y), (dx, dy) = False, game.cell, game.heading
                line = [(x + n * dx, y + n * dy) for n in range(1, max(self.size))]
                yield step, (WUMPUS, self._among(line))
            if game.cell not in visited:
                visited.add(game.cell)
                yield step, (PITS, self.with_pit_at.get(game.cell, 0))
                if game.wumpus_alive and game.outcome != Outcome.PIT:
                    yield step, (WUMPUS, self._among([game.cell]))
                if not game.outcome:
                    yield from ((step, question) for question in self.senses(game.cell))

    def _senses(self, cell: Cell) -> list[Question]:
        """The questions that breeze, stench and glitter answer in the cell."""
        around = neighbours(cell, self.size)
        breezy = reduce(or_, (self.with_pit_at.get(other, 0) for other in around))
        return [
            (PITS, breezy),
            (WUMPUS, self._among([cell, *around])),
            (GOLD, self.bit.get(cell, 0)),
        ]

    def _pit_chance(self, layouts: int) -> float:
        return sum(weight * (layouts & mask).bit_count() for weight, mask in self.weighed)

    def _among(self, places: list[Cell]) -> int:
        """The choices that put the wumpus in one of the places."""
        return sum(self.bit.get(cell, 0) for cell in places) if self.rules.has_wumpus else 0


def _lowest(choices: int) -> int:
    """The mask with only its lowest bit left."""
    return choices & -choices
