"""Small caves: expectimax over beliefs, to the end of the game and with exact chances.

Given the percepts, the pits, the wumpus and the gold are independent, so a belief is a few sets
of cells, and histories that end in the same belief are valued once. Two things keep it quick:

- A gamble or a shot is dropped if it would not pay even with free walking and no wumpus.
- The order of exploring changes little but the walking. It is searched for the next `depth`
  moves; after those, only one safe cell, or else the most promising gamble, is tried at a time.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from wumpus.planning.board import Board
from wumpus.planning.pits import Groups, likelihood, simplify
from wumpus.planning.position import Position, Stakes
from wumpus.planning.walks import Move, greedy_cost
from wumpus.world.grid import EAST, NORTH, Size
from wumpus.world.rules import Rules

MAX_CELLS = 16  # the work doubles with each unvisited cell, and with each move of depth
DETOUR = 3  # actions to turn round and step back: the most that a better order is taken to save

BoardMove = tuple[float, int]  # a `Move` as the board has it: its cost, and the pose after it


class State(NamedTuple):
    """A belief, while the gold has not been seen."""

    pose: int
    visited: int
    pitless: int
    groups: Groups
    wumpus: int  # where a living wumpus may be
    arrow: bool

    @property
    def safe(self) -> int:
        """The cells that hold neither a pit nor a living wumpus, for certain."""
        return self.pitless & ~self.wumpus


class Solver:
    """Memoised expectimax for one size of cave.

    Every value depends on its arguments alone, so what is remembered changes only the time.
    """

    def __init__(self, size: Size, pit_probability: float, stakes: Stakes) -> None:
        self.board = board = Board(size)
        self.pit_probability, self.stakes = pit_probability, stakes
        self._places = list(dict.fromkeys(zip(board.here, board.around, strict=True)))
        self._first_north = board.mask([(1, 1), (1, 2)]) if size[0] == size[1] else None
        self.value = lru_cache(maxsize=1 << 18)(self._value)
        self.upper_bound = lru_cache(maxsize=1 << 15)(self._upper_bound)
        self.breezes = lru_cache(maxsize=1 << 15)(self._breezes)

    def state(self, position: Position) -> State:
        """The position, in bit masks."""
        mask = self.board.mask
        pitless = mask(position.pitless())
        wumpus = mask(position.wumpus_cells(self.board.bit)) if position.wumpus_alive else 0
        groups = simplify(map(mask, position.breeze_sources()), pitless)
        pose, arrow = self.board.index[position.pose], bool(wumpus) and position.has_arrow
        return State(pose, mask(position.visited), pitless, groups, wumpus, arrow)

    def weigh(self, position: Position) -> dict[Move, float]:
        """The expected score of each move that may be the best."""
        state, board = self.state(position), self.board
        best, values = self.leave(state), {}
        for bound, (cost, pose) in self._candidates(state, self.depth(state)):
            future = self.future(self.depth(state) - 1 if bound > best else 0)
            move = Move(cost, board.poses[pose], bool(board.here[pose] & state.visited))
            values[move] = self.worth(state, (cost, pose), future)
            best = max(best, values[move])
        return values

    def leave(self, state: State) -> float:
        """The value of going home empty-handed."""
        return -self.board.ways_out(state.safe)[state.pose]

    def depth(self, state: State) -> int:
        """For how many moves the order of exploring is searched: more, as less is left."""
        return MAX_CELLS - self._unvisited(state.visited)

    def future(self, depth: int) -> Callable[[State], float]:
        """The value of a state at a depth. Any depth beyond the moves left is the same."""
        if not depth:
            return lambda state: self.value(state, 0)

        def value(state: State) -> float:
            moves_left = self._unvisited(state.visited) + (1 if state.arrow else 0)
            return self.value(state, min(depth, moves_left))

        return value

    def worth(self, state: State, step: BoardMove, future: Callable[[State], float]) -> float:
        """The expected score of a move, given the value of each state that it can lead to."""
        cost, pose = step
        if self.board.here[pose] & state.visited:
            return sum([chance * future(after) for chance, after in self.shoot(state, pose)]) - cost
        reward, death, _ = self.stakes
        # Begin as if the step were fatal, and give that loss back for each way to survive it.
        gold, total = 1 / self._unvisited(state.visited), -cost - death
        for chance, after in self.enter(state, pose):
            won = reward - 1 - self.board.ways_out(after.safe)[pose]
            total += chance * (death + gold * won + (1 - gold) * future(after))
        return total

    def enter(self, state: State, pose: int) -> list[tuple[float, State]]:
        """The states after a step into a new cell, with their chances. The rest is death."""
        _, visited, pitless, groups, wumpus, arrow = state
        cell, around = self.board.here[pose], self.board.around[pose]
        smells = (
            _shares(wumpus, wumpus & around, wumpus & ~around & ~cell) if wumpus else [(1.0, 0)]
        )
        return [
            (
                chance * share,
                State(pose, visited | cell, now_pitless, now_groups, now_wumpus, arrow),
            )
            for chance, now_pitless, now_groups in self.breezes(pitless, groups, cell, around)
            for share, now_wumpus in smells
        ]

    def shoot(self, state: State, pose: int) -> list[tuple[float, State]]:
        """The states after a shot, with their chances."""
        _, visited, pitless, groups, wumpus, _ = state
        line = self.board.line[pose]
        return [
            (share, State(pose, visited, pitless, groups, part & ~line, False))
            for share, part in _shares(wumpus, wumpus & line, wumpus & ~line)
        ]

    def _value(self, state: State, depth: int) -> float:
        if state.visited == self._first_north and state.pose == self.board.index[(1, 2), NORTH]:
            return self.value(self._mirror(state), depth)
        best, future = self.leave(state), self.future(max(depth - 1, 0))
        for bound, step in self._candidates(state, depth):
            if bound > best:
                best = max(best, self.worth(state, step, future))
        return best

    def _candidates(self, state: State, depth: int) -> list[tuple[float, BoardMove]]:
        """The moves to try, each with an upper bound on its value, best first."""
        board, safe = self.board, state.safe
        entries: Sequence[BoardMove] = board.entries(state.visited, state.pose)
        sure = [step for step in entries if board.here[step[1]] & safe]
        if sure and not depth:
            return [(self.stakes.gold, min(sure, key=lambda step: self._greedy_cost(state, step)))]
        moves: list[tuple[float, BoardMove]] = [(self.stakes.gold, step) for step in sure]
        if not sure:
            gambles = [(self.worth(state, step, self._bound_of), step) for step in entries]
            moves = gambles if depth else sorted(gambles)[-1:]
        moves += [(self.worth(state, s, self._bound_of), s) for s in self._shots(state, entries)]
        if depth > 1:
            for index, (bound, step) in enumerate(moves):
                if bound > self.leave(state):
                    greedy = self.worth(state, step, self.future(0))
                    moves[index] = min(bound, greedy + DETOUR), step
        return sorted(moves, reverse=True)

    def _greedy_cost(self, state: State, step: BoardMove) -> float:
        return greedy_cost(step[0], (self.board.around[step[1]] & ~state.visited).bit_count())

    def _shots(self, state: State, entries: Sequence[BoardMove]) -> list[BoardMove]:
        """The arrow is kept until the wumpus may be in the way."""
        if not (state.arrow and any(self.board.here[pose] & state.wumpus for _, pose in entries)):
            return []
        aims = self.board.aims(state.visited, state.pose, state.wumpus)
        return [(actions + 1 + self.stakes.arrow, pose) for actions, pose in aims]

    def _bound_of(self, state: State) -> float:
        return self.upper_bound(state.visited, state.pitless, state.groups)

    def _upper_bound(self, visited: int, pitless: int, groups: Groups) -> float:
        """The value if walking were free and there were no wumpus. The order is then free."""
        frontier = [place for place in self._places if place[1] & visited and place[0] & ~visited]
        best, (reward, death, _) = 0.0, self.stakes
        for cell, around in [place for place in frontier if place[0] & pitless][:1] or frontier:
            outcomes = self.breezes(pitless, groups, cell, around)
            survival = sum([chance for chance, _, _ in outcomes])
            if survival * reward > (1 - survival) * death:
                gold = 1 / self._unvisited(visited)
                later = sum([c * self.upper_bound(visited | cell, p, g) for c, p, g in outcomes])
                now = survival * gold * reward - (1 - survival) * death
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
        _, visited, pitless, groups, wumpus, arrow = state
        pose, groups = self.board.index[(2, 1), EAST], simplify(map(flip, groups))
        return State(pose, flip(visited), flip(pitless), groups, flip(wumpus), arrow)

    def _unvisited(self, visited: int) -> int:
        return len(self._places) - visited.bit_count()


def _shares(whole: int, *parts: int) -> list[tuple[float, int]]:
    """Each part of a set of cells that is not empty, with its share of the whole."""
    return [(part.bit_count() / whole.bit_count(), part) for part in parts if part]


def solver_for(rules: Rules) -> Solver | None:
    """The solver that all games under these rules share, if the cave is known to be small."""
    if rules.size and rules.size[0] * rules.size[1] <= MAX_CELLS:
        return _shared(rules.size, rules.pit_probability, Stakes.of(rules))
    return None


_shared = lru_cache(maxsize=1)(Solver)  # a full one takes over 100 MB
