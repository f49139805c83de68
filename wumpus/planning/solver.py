"""Small caves: expectimax over beliefs, to the end of the game and with exact chances.

Given the percepts, the pits, the wumpus and the gold are independent, so a belief is a few sets
of cells, and histories that end in the same belief are valued once. Two things keep it quick:

- A gamble or a shot is dropped if it would not pay even with free walking and no wumpus.
- The order of exploring changes little but the walking. It is searched for the next `depth`
  moves; after those, only one safe cell, or else the most promising gamble, is tried at a time.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from wumpus.planning.board import Board
from wumpus.planning.evidence import Evidence
from wumpus.planning.pits import Groups, likelihood, simplify
from wumpus.planning.walks import Move, reluctance
from wumpus.world.grid import EAST, NORTH, Size
from wumpus.world.rules import DEATH_COST, GOLD_REWARD, Rules

MAX_CELLS = 16  # the work doubles with each unvisited cell, and with each move of depth
DETOUR = 3  # to turn round and step back: a move this far behind by rule of thumb is not searched

Step = tuple[int, int]  # a move on the board: its cost, and the pose after it


class State(NamedTuple):
    """A belief, while the gold has not been seen."""

    pose: int
    visited: int
    pitless: int
    groups: Groups
    lairs: int  # where a living wumpus may be
    arrow: bool

    @property
    def safe(self) -> int:
        return self.pitless & ~self.lairs


class Solver:
    """Every value depends on its arguments alone, so what is remembered changes only the time."""

    def __init__(self, size: Size, pit_probability: float, arrow_cost: int) -> None:
        self.board = board = Board(size)
        self.pit_probability, self.arrow_cost = pit_probability, arrow_cost
        self._places = list(dict.fromkeys(zip(board.here, board.around, strict=True)))
        self._began_north = board.mask([(1, 1), (1, 2)]) if size[0] == size[1] else None
        self.value = lru_cache(maxsize=1 << 18)(self._value)
        self.ceiling = lru_cache(maxsize=1 << 15)(self._ceiling)
        self.breezes = lru_cache(maxsize=1 << 15)(self._breezes)

    def state(self, evidence: Evidence) -> State:
        mask = self.board.mask
        pitless = mask(evidence.pitless())
        lairs = mask(evidence.lairs(self.board.bit)) if evidence.wumpus_alive else 0
        groups = simplify(map(mask, evidence.draughts()), pitless)
        pose, arrow = self.board.index[evidence.pose], bool(lairs) and not evidence.shot
        return State(pose, mask(evidence.visited), pitless, groups, lairs, arrow)

    def weigh(self, evidence: Evidence) -> dict[Move, float]:
        """The expected score of each move that is worth a thought."""
        state, board = self.state(evidence), self.board
        best, values = self.leave(state), {}
        for promise, (cost, pose) in self._contenders(state, self.depth(state)):
            future = self.future(self.depth(state) - 1 if promise > best else 0)
            move = Move(cost, board.poses[pose], bool(board.here[pose] & state.visited))
            values[move] = self.worth(state, (cost, pose), future)
            best = max(best, values[move])
        return values

    def leave(self, state: State) -> float:
        return -self.board.ways_out(state.safe)[state.pose]

    def depth(self, state: State) -> int:
        return MAX_CELLS - self._unvisited(state.visited)

    def future(self, depth: int) -> Callable[[State], float]:
        """The value of a state at a depth. Any depth beyond the moves left is the same."""
        if not depth:
            return lambda state: self.value(state, 0)
        return lambda state: self.value(
            state, min(depth, self._unvisited(state.visited) + state.arrow)
        )

    def worth(self, state: State, step: Step, future: Callable[[State], float]) -> float:
        """The expected score of a move, given the value of each state that it can lead to."""
        cost, pose = step
        if self.board.here[pose] & state.visited:
            return sum([chance * future(after) for chance, after in self.shoot(state, pose)]) - cost
        gold, total = 1 / self._unvisited(state.visited), float(-cost - DEATH_COST)
        for chance, after in self.enter(state, pose):
            won = GOLD_REWARD - 1 - self.board.ways_out(after.safe)[pose]
            total += chance * (DEATH_COST + gold * won + (1 - gold) * future(after))
        return total

    def enter(self, state: State, pose: int) -> list[tuple[float, State]]:
        """The states after a step into a new cell, with their chances. The rest is death."""
        _, visited, pitless, groups, lairs, arrow = state
        cell, around = self.board.here[pose], self.board.around[pose]
        smells = _shares(lairs, lairs & around, lairs & ~around & ~cell) if lairs else [(1.0, 0)]
        return [
            (chance * share, State(pose, visited | cell, now_pitless, now_groups, now_lairs, arrow))
            for chance, now_pitless, now_groups in self.breezes(pitless, groups, cell, around)
            for share, now_lairs in smells
        ]

    def shoot(self, state: State, pose: int) -> list[tuple[float, State]]:
        """The states after a shot, with their chances."""
        _, visited, pitless, groups, lairs, _ = state
        line = self.board.line[pose]
        return [
            (share, State(pose, visited, pitless, groups, part & ~line, False))
            for share, part in _shares(lairs, lairs & line, lairs & ~line)
        ]

    def _value(self, state: State, depth: int) -> float:
        if state.visited == self._began_north and state.pose == self.board.index[(1, 2), NORTH]:
            return self.value(self._mirror(state), depth)
        best, future = self.leave(state), self.future(max(depth - 1, 0))
        for promise, step in self._contenders(state, depth):
            if promise > best:
                best = max(best, self.worth(state, step, future))
        return best

    def _contenders(self, state: State, depth: int) -> list[tuple[float, Step]]:
        """The moves to try, each with the most that it promises, best first."""
        board, safe = self.board, state.safe
        entries = board.entries(state.visited, state.pose)
        sure = [step for step in entries if board.here[step[1]] & safe]
        if sure and not depth:
            return [(GOLD_REWARD, min(sure, key=lambda step: self._reluctance(state, step)))]
        moves: list[tuple[float, Step]] = [(GOLD_REWARD, step) for step in sure]
        if not sure:
            gambles = [(self.worth(state, step, self._at_best), step) for step in entries]
            moves = gambles if depth else sorted(gambles)[-1:]
        moves += [(self.worth(state, s, self._at_best), s) for s in self._shots(state, entries)]
        if depth > 1:
            for index, (promise, step) in enumerate(moves):
                if promise > self.leave(state):
                    by_thumb = self.worth(state, step, self.future(0))
                    moves[index] = min(promise, by_thumb + DETOUR), step
        return sorted(moves, reverse=True)

    def _reluctance(self, state: State, step: Step) -> float:
        return reluctance(step[0], (self.board.around[step[1]] & ~state.visited).bit_count())

    def _shots(self, state: State, entries: list[Step]) -> list[Step]:
        """The arrow is kept until the wumpus may be in the way."""
        if not (state.arrow and any(self.board.here[pose] & state.lairs for _, pose in entries)):
            return []
        aims = self.board.aims(state.visited, state.pose, state.lairs)
        return [(actions + 1 + self.arrow_cost, pose) for actions, pose in aims]

    def _at_best(self, state: State) -> float:
        return self.ceiling(state.visited, state.pitless, state.groups)

    def _ceiling(self, visited: int, pitless: int, groups: Groups) -> float:
        """The value if walking were free and there were no wumpus. Then order is of no account."""
        frontier = [place for place in self._places if place[1] & visited and place[0] & ~visited]
        best = 0.0
        for cell, around in [place for place in frontier if place[0] & pitless][:1] or frontier:
            outcomes = self.breezes(pitless, groups, cell, around)
            survival = sum([chance for chance, _, _ in outcomes])
            if survival * GOLD_REWARD > (1 - survival) * DEATH_COST:
                gold = 1 / self._unvisited(visited)
                later = sum([c * self.ceiling(visited | cell, p, g) for c, p, g in outcomes])
                now = survival * gold * GOLD_REWARD - (1 - survival) * DEATH_COST
                best = max(best, now + (1 - gold) * later)
        return best

    def _breezes(
        self, pitless: int, groups: Groups, cell: int, around: int
    ) -> list[tuple[float, int, Groups]]:
        """The chance to stand in the cell with no breeze and with one, and what each shows."""
        p, outcomes = self.pit_probability, []
        for now, told in (pitless | cell | around, groups), (pitless | cell, (*groups, around)):
            left = simplify(told, now)
            if chance := (1 - p) ** (now & ~pitless).bit_count() * likelihood(left, p):
                outcomes.append((chance / likelihood(groups, p), now, left))
        return outcomes

    def _mirror(self, state: State) -> State:
        """The same game, had it begun eastwards."""
        flip = self.board.mirror
        _, visited, pitless, groups, lairs, arrow = state
        pose, groups = self.board.index[(2, 1), EAST], simplify(map(flip, groups))
        return State(pose, flip(visited), flip(pitless), groups, flip(lairs), arrow)

    def _unvisited(self, visited: int) -> int:
        return len(self._places) - visited.bit_count()


def _shares(whole: int, *parts: int) -> list[tuple[float, int]]:
    return [(part.bit_count() / whole.bit_count(), part) for part in parts if part]


def solver_for(rules: Rules) -> Solver | None:
    """The solver that all games under these rules share, if the cave is known to be small."""
    if rules.size and rules.size[0] * rules.size[1] <= MAX_CELLS:
        return _shared(rules.size, rules.pit_probability, rules.arrow_cost)
    return None


_shared = lru_cache(maxsize=1)(Solver)  # a full one takes over 100 MB
