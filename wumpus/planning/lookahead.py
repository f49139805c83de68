"""Large caves: play on in many imagined caves at once, for as long as a budget lasts.

A percept splits the caves into those that would give it and those that would not, and the search
goes on in each part with its share of the budget. Where that runs out, a flood fill tells whether
the gold can be reached without another gamble. Scores here are totals over a set of caves.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from wumpus.planning.caves import ALL, COUNT, Caves
from wumpus.planning.evidence import Evidence
from wumpus.planning.walks import Move
from wumpus.world.grid import ENTRANCE, Cell, Pose, distance, neighbours
from wumpus.world.moves import in_line
from wumpus.world.rules import DEATH_COST, GOLD_REWARD

BUDGETS = 1, 8, 64  # lines of play to follow from each move, in one look after another
WORK = 20_000  # steps of flooding, after which no other look is begun
DEPTH = 64  # cells in a line of play: where percepts seldom differ, its budget would never run out
BREADTH = 3  # gambles to compare at an imagined dead end
FEW = COUNT // 128  # fewer caves than this say too little to choose by
HOPE = GOLD_REWARD // 10  # a gamble that seems this far behind gets no second look
RETREAT = 3  # actions to turn round and step back from a breeze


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
            lambda cell: [near for near in neighbours(cell, evidence.size) if near in dealt.floor]
        )
        # A flood crosses the cave from each corner in turn, so most caves reach a cell together.
        rising, falling = sorted(dealt.floor), sorted(dealt.floor, key=lambda c: (c[0], -c[1]))
        self.sweeps = [*rising, *falling, *rising[::-1], *falling[::-1]] * 2
        beside = sorted(dealt.floor.keys() & evidence.near(evidence.visited))
        frontier = tuple(cell for cell in beside if dealt.pit[cell] != ALL or dealt.wumpus[cell])
        alive, arrow = evidence.wumpus_alive, not evidence.shot
        self.now = Scene(ALL, 0, evidence.pose[0], frontier, frozenset(), alive, arrow)
        self.work = 0

    def weigh(
        self, moves: list[Move], way_home: Callable[[Pose], int], leave: float
    ) -> dict[Move, float]:
        """Expected scores, by ever deeper looks at the moves in contention with each other."""
        values: dict[Move, float] = {}
        moves = sorted(moves, key=self._risk)
        for budget in BUDGETS:
            for move in moves:
                if values and self.work > WORK:
                    return values
                cost = move.cost + way_home(move.pose) - way_out(move.pose[0])
                values[move] = self._total(move, self.now._replace(budget=budget)) / COUNT - cost
            bar = max([leave, *values.values()]) - HOPE
            moves = sorted([move for move in moves if values[move] > bar], key=lambda m: -values[m])
            if len(moves) + (leave > bar) < 2 or self.work > WORK / 4:
                break
        return values

    def _risk(self, move: Move) -> int:
        return self._deadly(self.now, move.pose[0]).bit_count()

    def _total(self, move: Move, now: Scene) -> float:
        cell = move.pose[0]
        if move.shoots:
            hit = sum(caves for at, caves in self.dealt.wumpus.items() if in_line(move.pose, at))
            return self._shoot(now._replace(cell=cell), hit)
        if now.budget > 1:
            return self._enter(now, cell)
        safe = [other for other in now.frontier if other != cell and not self._deadly(now, other)]
        return self._guess(now, cell, *safe)

    def _value(self, scene: Scene) -> float:
        """The score under the best choice that the budget can find."""
        count = scene.caves.bit_count()
        frontier = [cell for cell in scene.frontier if self.dealt.floor[cell] & scene.caves]
        deaths = {cell: self._deadly(scene, cell).bit_count() for cell in frontier}
        leave = -count * way_out(scene.cell)
        if safe := [cell for cell in frontier if not deaths[cell]]:
            safe.sort(key=partial(distance, scene.cell))
            if scene.budget < 1 or count < FEW:
                return max(leave, self._flood(scene, scene.caves, safe) - _walk(scene, safe[0]))
            return max(leave, self._enter(scene, safe[0]) - _walk(scene, safe[0]))
        if scene.budget < 1 / BREADTH or count < FEW:
            return leave
        gambles = [
            cell for cell in sorted(frontier, key=deaths.__getitem__) if deaths[cell] < count / 2
        ]
        return self._when_stuck(scene, gambles[:BREADTH], leave)

    def _when_stuck(self, scene: Scene, gambles: list[Cell], leave: float) -> float:
        """The best of leaving, the gambles, and a shot at each cell that a stench points to."""
        count, wumpus = scene.caves.bit_count(), self.dealt.wumpus
        guesses = {cell: self._guess(scene, cell) - _walk(scene, cell) for cell in gambles}
        best = max([leave, *guesses.values()])
        gambles = [cell for cell in gambles if guesses[cell] > best - count * HOPE]
        targets = scene.frontier if scene.alive and scene.arrow else ()
        targets = tuple(c for c in targets if (wumpus[c] & scene.caves).bit_count() > count / 5)
        scene = scene._replace(budget=scene.budget / max(len(gambles) + len(targets), 1))
        for cell in gambles if scene.budget >= 1 else ():
            best = max(best, self._enter(scene, cell) - _walk(scene, cell))
        for cell in targets:
            cost = _walk(scene, cell) + count * self.arrow_cost
            best = max(best, self._shoot(scene, wumpus[cell]) - cost)
        return best

    def _among(self, scene: Scene, caves: int) -> float:
        """The value of the scene in some of its caves, which get their share of the budget."""
        if not caves:
            return 0
        budget = scene.budget * caves.bit_count() / scene.caves.bit_count()
        return self._value(Scene(caves, budget if len(scene.tried) < DEPTH else 0, *scene[2:]))

    def _shoot(self, scene: Scene, hit: int) -> float:
        killed, missed = _split(scene.caves, hit)
        scene = scene._replace(arrow=False)
        return self._among(scene._replace(alive=False), killed) + self._among(scene, missed)

    def _enter(self, scene: Scene, cell: Cell) -> float:
        dead, living = _split(scene.caves, self._deadly(scene, cell))
        inside, bumped = _split(living, self.dealt.floor[cell])
        won, searching = _split(inside, self.dealt.gold[cell])
        rest = tuple([other for other in scene.frontier if other != cell])
        scene = scene._replace(cell=cell, frontier=rest, tried=scene.tried | {cell})
        total = _prize(won, cell) - dead.bit_count() * DEATH_COST + self._among(scene, bumped)
        new = [near for near in self.around(cell) if near not in rest and near not in scene.tried]
        scene = scene._replace(frontier=(*rest, *new))
        for part in _split(searching, self.breeze(cell)):
            for caves in _split(part, self.stench(cell) if scene.alive else 0):
                total += self._among(scene, caves)
        return total

    def _guess(self, scene: Scene, cell: Cell, *safe: Cell) -> float:
        """A quick value for a step, as if no gamble came after it."""
        dead = self._deadly(scene, cell)
        return self._flood(scene, scene.caves ^ dead, [cell, *safe]) - dead.bit_count() * DEATH_COST

    def _flood(self, scene: Scene, caves: int, starts: list[Cell]) -> float:
        """Spread on from every cell with no breeze until the gold turns up, then go home.

        A wumpus in the way is taken to be shot or, without the arrow, walked round.
        """
        dealt, blocks = self.dealt, scene.alive and not scene.arrow
        arrivals, unseen, total = dict.fromkeys(starts, caves), dict[Cell, int](), 0
        for cell in filter(arrivals.__contains__, self.sweeps):
            self.work += 1
            if cell not in unseen:
                unseen[cell] = dealt.floor[cell] ^ (dealt.wumpus[cell] if blocks else 0)
            if entered := arrivals.pop(cell) & unseen[cell] & caves:
                unseen[cell] ^= entered
                won, searching = _split(entered, dealt.gold[cell])
                breezy, calm = _split(searching, self.breeze(cell))
                caves ^= won
                total += _prize(won, cell) - searching.bit_count() - breezy.bit_count() * RETREAT
                for near in self.around(cell) if calm else ():
                    if near not in scene.tried:
                        arrivals[near] = arrivals.get(near, 0) | calm
            if not arrivals or len(unseen) >= self.horizon:
                break
        return total - caves.bit_count() * way_out(starts[0])

    def _deadly(self, scene: Scene, cell: Cell) -> int:
        pit = self.dealt.pit[cell]
        return scene.caves & (pit | self.dealt.wumpus[cell] if scene.alive else pit)


def _split(caves: int, sign: int) -> tuple[int, int]:
    """The caves with the sign, and those without."""
    having = caves & sign
    return having, caves ^ having


def _prize(won: int, cell: Cell) -> int:
    return won.bit_count() * (GOLD_REWARD - 1 - way_out(cell))


def _walk(scene: Scene, cell: Cell) -> int:
    """About what it costs to reach the cell: the steps, and a turn."""
    return scene.caves.bit_count() * (distance(scene.cell, cell) + 1)
