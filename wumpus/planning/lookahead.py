"""Large caves: play on in many imagined caves at once, for as long as a budget lasts.

A percept splits the caves into those that would give it and those that would not, and the search
goes on in each part with its share of the budget. Where that runs out, a flood fill tells whether
the gold can be reached without another gamble. Scores here are totals over a set of caves.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from wumpus.planning.caves import ALL, COUNT, Caves
from wumpus.planning.position import Position
from wumpus.planning.walks import Move
from wumpus.world.grid import ENTRANCE, Cell, Pose, distance, neighbours
from wumpus.world.moves import in_line

BUDGETS = 1, 8, 64  # lines of play to follow from each move, in one pass after another
WORK = 20_000  # steps of flooding, after which no further pass is begun
DEPTH = 64  # cells in a line of play: where percepts seldom differ, its budget would never run out
BREADTH = 3  # gambles to compare at an imagined dead end
FEW = COUNT // 128  # fewer caves than this say too little to choose by
MARGIN = 0.1  # a gamble that seems this share of the gold behind the best gets no second pass
RETREAT = 3  # actions to turn round and step back from a breeze


class Node(NamedTuple):
    """A node of the search: a point in an imagined game."""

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
    """Expectimax on a budget, over caves that are sampled to fit the position."""

    def __init__(self, position: Position, horizon: int) -> None:
        """`horizon` is how many more cells there is time to enter."""
        self.dealt = dealt = Caves(position)
        self.horizon, self.stakes = horizon, position.stakes
        self.margin = MARGIN * self.stakes.gold
        self.breeze = cache(partial(dealt.beside, dealt.pit))
        self.stench = cache(partial(dealt.beside, dealt.wumpus))
        self.around = cache(
            lambda cell: [near for near in neighbours(cell, position.size) if near in dealt.floor]
        )
        # A flood crosses the cave from each corner in turn, so most caves reach a cell together.
        rising, falling = sorted(dealt.floor), sorted(dealt.floor, key=lambda c: (c[0], -c[1]))
        self.sweeps = [*rising, *falling, *rising[::-1], *falling[::-1]] * 2
        beside = sorted(dealt.floor.keys() & position.near(position.visited))
        frontier = tuple(cell for cell in beside if dealt.pit[cell] != ALL or dealt.wumpus[cell])
        alive, arrow = position.wumpus_alive, position.has_arrow
        self.now = Node(ALL, 0, position.pose[0], frontier, frozenset(), alive, arrow)
        self.work = 0

    def weigh(
        self, moves: list[Move], way_home: Callable[[Pose], int], leave: float
    ) -> dict[Move, float]:
        """Expected scores, by iterative deepening on the moves that may still be the best."""
        values: dict[Move, float] = {}
        moves = sorted(moves, key=self._risk)
        for budget in BUDGETS:
            for move in moves:
                if values and self.work > WORK:
                    return values
                cost = move.cost + way_home(move.pose) - way_out(move.pose[0])
                values[move] = self._total(move, self.now._replace(budget=budget)) / COUNT - cost
            bar = max([leave, *values.values()]) - self.margin
            moves = sorted([move for move in moves if values[move] > bar], key=lambda m: -values[m])
            contenders = len(moves) + 1 if leave > bar else len(moves)
            if contenders < 2 or self.work > WORK / 4:
                break
        return values

    def _risk(self, move: Move) -> int:
        return self._deadly(self.now, move.pose[0]).bit_count()

    def _total(self, move: Move, now: Node) -> float:
        """The score of a move, added up over all the caves."""
        cell = move.pose[0]
        if move.shoots:
            hit = sum(caves for at, caves in self.dealt.wumpus.items() if in_line(move.pose, at))
            return self._shoot(now._replace(cell=cell), hit)
        if now.budget > 1:
            return self._enter(now, cell)
        safe = [other for other in now.frontier if other != cell and not self._deadly(now, other)]
        return self._guess(now, cell, *safe)

    def _value(self, node: Node) -> float:
        """The score under the best choice that the budget can find."""
        count = node.caves.bit_count()
        frontier = [cell for cell in node.frontier if self.dealt.floor[cell] & node.caves]
        deaths = {cell: self._deadly(node, cell).bit_count() for cell in frontier}
        leave: float = -count * way_out(node.cell)
        if safe := [cell for cell in frontier if not deaths[cell]]:
            safe.sort(key=partial(distance, node.cell))
            if node.budget < 1 or count < FEW:
                return max(leave, self._flood(node, node.caves, safe) - _walk(node, safe[0]))
            return max(leave, self._enter(node, safe[0]) - _walk(node, safe[0]))
        if node.budget < 1 / BREADTH or count < FEW:
            return leave
        gambles = [
            cell for cell in sorted(frontier, key=deaths.__getitem__) if deaths[cell] < count / 2
        ]
        return self._when_stuck(node, gambles[:BREADTH], leave)

    def _when_stuck(self, node: Node, gambles: list[Cell], leave: float) -> float:
        """The best of leaving, the gambles, and a shot at each cell that a stench points to."""
        count, wumpus = node.caves.bit_count(), self.dealt.wumpus
        guesses = {cell: self._guess(node, cell) - _walk(node, cell) for cell in gambles}
        best = max([leave, *guesses.values()])
        gambles = [cell for cell in gambles if guesses[cell] > best - count * self.margin]
        targets = node.frontier if node.alive and node.arrow else ()
        targets = tuple(c for c in targets if (wumpus[c] & node.caves).bit_count() > count / 5)
        node = node._replace(budget=node.budget / max(len(gambles) + len(targets), 1))
        if node.budget >= 1:
            for cell in gambles:
                best = max(best, self._enter(node, cell) - _walk(node, cell))
        for cell in targets:
            cost = _walk(node, cell) + count * self.stakes.arrow
            best = max(best, self._shoot(node, wumpus[cell]) - cost)
        return best

    def _among(self, node: Node, caves: int) -> float:
        """The value of the node in some of its caves, which get their share of the budget."""
        if not caves:
            return 0
        budget = node.budget * caves.bit_count() / node.caves.bit_count()
        return self._value(Node(caves, budget if len(node.tried) < DEPTH else 0, *node[2:]))

    def _shoot(self, node: Node, hit: int) -> float:
        killed, missed = _split(node.caves, hit)
        node = node._replace(arrow=False)
        return self._among(node._replace(alive=False), killed) + self._among(node, missed)

    def _enter(self, node: Node, cell: Cell) -> float:
        """The score of a step into the cell: death, a wall, the gold, or each percept."""
        dead, living = _split(node.caves, self._deadly(node, cell))
        inside, bumped = _split(living, self.dealt.floor[cell])
        won, searching = _split(inside, self.dealt.gold[cell])
        rest = tuple([other for other in node.frontier if other != cell])
        node = node._replace(cell=cell, frontier=rest, tried=node.tried | {cell})
        total = (
            self._gold_total(won, cell)
            - dead.bit_count() * self.stakes.death
            + self._among(node, bumped)
        )
        new = [near for near in self.around(cell) if near not in rest and near not in node.tried]
        node = node._replace(frontier=(*rest, *new))
        for part in _split(searching, self.breeze(cell)):
            for caves in _split(part, self.stench(cell) if node.alive else 0):
                total += self._among(node, caves)
        return total

    def _guess(self, node: Node, cell: Cell, *safe: Cell) -> float:
        """A quick value for a step, as if no gamble came after it."""
        dead = self._deadly(node, cell)
        return (
            self._flood(node, node.caves ^ dead, [cell, *safe])
            - dead.bit_count() * self.stakes.death
        )

    def _flood(self, node: Node, caves: int, starts: list[Cell]) -> float:
        """Flood fill: spread on from each cell with no breeze until the gold is found.

        A wumpus in the way is taken to be shot or, without the arrow, walked round.
        """
        dealt, blocks = self.dealt, node.alive and not node.arrow
        arrivals, unseen, total = dict.fromkeys(starts, caves), dict[Cell, int](), 0.0
        for cell in filter(arrivals.__contains__, self.sweeps):  # `arrivals` grows as it goes
            self.work += 1
            if cell not in unseen:
                unseen[cell] = dealt.floor[cell] ^ (dealt.wumpus[cell] if blocks else 0)
            if entered := arrivals.pop(cell) & unseen[cell] & caves:
                unseen[cell] ^= entered
                won, searching = _split(entered, dealt.gold[cell])
                breezy, calm = _split(searching, self.breeze(cell))
                caves ^= won
                total += (
                    self._gold_total(won, cell)
                    - searching.bit_count()
                    - breezy.bit_count() * RETREAT
                )
                for near in self.around(cell) if calm else ():
                    if near not in node.tried:
                        arrivals[near] = arrivals.get(near, 0) | calm
            if not arrivals or len(unseen) >= self.horizon:
                break
        return total - caves.bit_count() * way_out(starts[0])

    def _gold_total(self, won: int, cell: Cell) -> float:
        """The total for grabbing the gold in the cell and carrying it out, in these caves."""
        return won.bit_count() * (self.stakes.gold - 1 - way_out(cell))

    def _deadly(self, node: Node, cell: Cell) -> int:
        """The caves in which a step into the cell is fatal."""
        pit = self.dealt.pit[cell]
        return node.caves & (pit | self.dealt.wumpus[cell] if node.alive else pit)


def _split(caves: int, some: int) -> tuple[int, int]:
    """The caves that are among `some`, and the others."""
    having = caves & some
    return having, caves ^ having


def _walk(node: Node, cell: Cell) -> int:
    """About what it costs to reach the cell: the steps, and a turn."""
    return node.caves.bit_count() * (distance(node.cell, cell) + 1)
