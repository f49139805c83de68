"""Large caves: play on in many imagined caves at once, for as long as a budget lasts.

A percept splits the caves into those that would give it and those that would not, and the search
goes on in each part with a share of the budget. Where that runs out, a flood fill tells whether
the gold can be reached without another gamble. Scores here are totals over a set of caves.
"""

from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple

from wumpus.planning.caves import ALL, COUNT, Caves
from wumpus.planning.evidence import Evidence
from wumpus.planning.walks import Move
from wumpus.world.grid import ENTRANCE, Cell, distance, in_line, neighbours
from wumpus.world.rules import DEATH_COST, GOLD_REWARD

BUDGET = 10  # lines of play to follow from each move
FEW = 60  # fewer caves than this say too little to choose a gamble by
MARGIN = 70
TOP = 2
WALK = 1.3
BACK = 2.5


class Scene(NamedTuple):
    """A point in an imagined game."""

    caves: int  # those that would have led here
    budget: float
    cell: Cell
    frontier: tuple[Cell, ...]
    tried: frozenset[Cell]  # entered, or found to be wall
    alive: bool  # the wumpus
    arrow: bool


def way_out(cell: Cell) -> int:
    """About how many actions it takes to turn round, walk home and climb out."""
    return distance(cell, ENTRANCE) + 3


class Lookahead:
    def __init__(self, evidence: Evidence, horizon: int) -> None:
        """`horizon` is how many more cells there is time to enter."""
        self.dealt = dealt = Caves(evidence)
        self.horizon, self.arrow_cost = horizon, evidence.rules.arrow_cost
        self.breeze = cache(partial(dealt.beside, dealt.pit))
        self.stench = cache(partial(dealt.beside, dealt.wumpus))
        self.around = cache(
            lambda cell: [
                other for other in neighbours(cell, evidence.size) if other in dealt.floor
            ]
        )
        frontier = tuple(sorted(dealt.floor.keys() & evidence.near(evidence.visited)))
        alive, arrow = evidence.wumpus_alive, not evidence.shot
        self.now = Scene(ALL, BUDGET, evidence.pose[0], frontier, frozenset(), alive, arrow)

    def worth(self, move: Move) -> float:
        """The expected score of a move from the present."""
        cell = move.pose[0]
        if move.shoots:
            hit = reduce(
                or_, (self.dealt.wumpus[c] for c in self.dealt.floor if in_line(move.pose, c)), 0
            )
            return self.shoot(self.now._replace(cell=cell), hit) / COUNT - move.cost
        if cell not in self.dealt.floor:
            return -move.cost - way_out(cell)
        value = self.guess(self.now, cell) / COUNT
        if value > -2 * MARGIN:
            value = self.enter(self.now, cell) / COUNT
        return value - move.cost

    def risk(self, move: Move) -> float:
        return self.deadly(self.now, move.pose[0]).bit_count() / COUNT

    def value(self, scene: Scene) -> float:
        """The total score under the best choice that the budget can find."""
        caves, budget, here = scene[:3]
        count = caves.bit_count()
        frontier = [cell for cell in scene.frontier if self.dealt.floor[cell] & caves]
        deaths = {cell: self.deadly(scene, cell).bit_count() for cell in frontier}
        walk = {cell: count * (distance(here, cell) + 1) for cell in frontier}
        best = float(-count * way_out(here))
        if safe := [cell for cell in frontier if not deaths[cell]]:
            cell = min(safe, key=walk.__getitem__)
            if budget < 1 or count < FEW:
                return max(best, self.flood(scene, caves, safe) - walk[cell] + count)
            return max(best, self.enter(scene, cell) - walk[cell])
        if budget < 0.3 or count < FEW:
            return best
        guesses = {
            cell: self.guess(scene, cell) - walk[cell]
            for cell in frontier
            if deaths[cell] < 0.42 * count
        }
        hopeful = [
            cell
            for cell in guesses
            if guesses[cell] > max(best, *guesses.values()) - MARGIN * count
        ]
        gambles = sorted(hopeful, key=guesses.__getitem__)[-TOP:]
        targets = [
            cell
            for cell in frontier
            if scene.alive
            and scene.arrow
            and (self.dealt.wumpus[cell] & caves).bit_count() > count / 5
        ]
        scene = scene._replace(budget=budget / max(len(gambles) + len(targets), 1))
        for cell in gambles:
            best = max(
                best, self.enter(scene, cell) - walk[cell] if scene.budget >= 1 else guesses[cell]
            )
        for cell in targets:
            best = max(
                best,
                self.shoot(scene, self.dealt.wumpus[cell]) - walk[cell] - count * self.arrow_cost,
            )
        return best

    def deadly(self, scene: Scene, cell: Cell) -> int:
        hazard = self.dealt.pit[cell]
        return scene.caves & (hazard | self.dealt.wumpus[cell] if scene.alive else hazard)

    def among(self, scene: Scene, caves: int) -> float:
        """The value of the scene in some of its caves, which get their share of the budget."""
        if not caves:
            return 0
        budget = scene.budget * caves.bit_count() / scene.caves.bit_count()
        return self.value(Scene(caves, budget, *scene[2:]))

    def shoot(self, scene: Scene, hit: int) -> float:
        killed, missed = scene._replace(alive=False, arrow=False), scene._replace(arrow=False)
        return self.among(killed, scene.caves & hit) + self.among(missed, scene.caves & ~hit)

    def enter(self, scene: Scene, cell: Cell) -> float:
        dead = self.deadly(scene, cell)
        inside = (scene.caves ^ dead) & self.dealt.floor[cell]
        bumped, won = scene.caves ^ dead ^ inside, inside & self.dealt.gold[cell]
        total = won.bit_count() * (GOLD_REWARD - 1 - way_out(cell)) - dead.bit_count() * DEATH_COST
        rest = tuple([other for other in scene.frontier if other != cell])
        scene = scene._replace(cell=cell, frontier=rest, tried=scene.tried | {cell})
        total += self.among(scene, bumped)
        new = [other for other in self.around(cell) if other not in (*rest, *scene.tried)]
        scene = scene._replace(frontier=(*rest, *new))
        for part in _split(inside ^ won, self.breeze(cell)):
            for caves in _split(part, self.stench(cell) if scene.alive else 0):
                total += self.among(scene, caves)
        return total

    def guess(self, scene: Scene, cell: Cell) -> float:
        """A quick value for a gamble, as if it were the last."""
        dead = self.deadly(scene, cell)
        return self.flood(scene, scene.caves ^ dead, [cell]) - dead.bit_count() * DEATH_COST

    def flood(self, scene: Scene, caves: int, starts: list[Cell]) -> float:
        """Spread through every cell with no breeze until the gold turns up, then go home.

        A wumpus is taken to be shot or, without the arrow, walked round.
        """
        dealt, blocks = self.dealt, scene.alive and not scene.arrow
        arrivals, unseen, total = dict.fromkeys(starts, caves), dict[Cell, int](), 0.0
        while arrivals and len(unseen) < self.horizon:
            cell = next(iter(arrivals))
            if cell not in unseen:
                unseen[cell] = (
                    dealt.floor[cell] & ~dealt.wumpus[cell] if blocks else dealt.floor[cell]
                )
            if not (entered := arrivals.pop(cell) & unseen[cell] & caves):
                continue
            unseen[cell] ^= entered
            won = entered & dealt.gold[cell]
            caves ^= won
            entered ^= won
            dead_end = entered & self.breeze(cell)
            total += won.bit_count() * (GOLD_REWARD - 1 - way_out(cell))
            total -= entered.bit_count() * WALK + dead_end.bit_count() * BACK
            if calm := entered ^ dead_end:
                for other in self.around(cell):
                    if other not in scene.tried:
                        arrivals[other] = arrivals.get(other, 0) | calm
        return total - caves.bit_count() * way_out(starts[0])


def _split(caves: int, sign: int) -> tuple[int, int]:
    return caves & sign, caves & ~sign
