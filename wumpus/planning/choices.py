"""The moves open to the explorer now, and the score that each can be expected to bring."""

from collections.abc import Iterator
from functools import lru_cache

from wumpus.planning.lookahead import RETREAT, Lookahead
from wumpus.planning.position import AMPLE, Position
from wumpus.planning.solver import Solver, solver_for
from wumpus.planning.walks import Move, greedy_cost, walks, ways_home
from wumpus.reasoning.routes import route_to
from wumpus.world.grid import ENTRANCE, Cell, Pose, neighbours
from wumpus.world.moves import in_line
from wumpus.world.sizes import gold_chance

Values = dict[Move | None, float]  # None is to go home

# A search of n cells out of u wins n/u of the gold, and takes over n/2 actions on average. So it
# cannot pay if more than this many cells are unvisited for each action that the gold is worth.
MOST_CELLS_PER_ACTION = 2
EARLY_GAME = 16  # visited cells, up to which a position is likely to recur in another game
ACTIONS_PER_CELL = 2  # that is explored: a turn and a step


def weigh(position: Position) -> Values:
    """The choices with their values, best first, while the gold has not been seen."""
    if len(position.visited) <= EARLY_GAME:
        return _weigh_cached(position)
    return _weigh(position)


def _weigh(position: Position) -> Values:
    home = -min(_way_home(position, position.pose), position.time)
    if solver := exact_solver(position):
        values = solver.weigh(position)
    elif position.area - len(position.visited) > MOST_CELLS_PER_ACTION * position.stakes.gold:
        values = _one_cell_more(position)
    else:
        values = _look_ahead(position, home)
    choices: list[tuple[Move | None, float]] = [(None, home), *values.items()]
    return dict(sorted(choices, key=lambda choice: -choice[1]))


_weigh_cached = lru_cache(maxsize=1 << 13)(_weigh)


def exact_solver(position: Position) -> Solver | None:
    """The solver, if the cave is small and there is ample time."""
    ample = AMPLE * position.area
    # Above a score floor, a shot uses up time as well.
    costly_shot = position.rules.min_score is not None and position.stakes.arrow > ample / 2
    return solver_for(position.rules) if position.time == ample and not costly_shot else None


def routine_step(position: Position) -> Move | None:
    """The move that `weigh` would put first, if it is a safe step that needs no search."""
    if exact_solver(position) or not (steps := _safe_steps(position)):
        return None
    return steps[0][1] if _plain_profit(position, steps[0][1]) > 0 else None


def _plain_profit(position: Position, step: Move) -> float:
    """About what the cells already proved safe offer over going home, if there is time enough."""
    visited = len(position.visited)
    if position.time < step.cost + ACTIONS_PER_CELL * (visited + 3):  # the longest way home
        return 0
    gain = position.stakes.gold * gold_chance(step.pose[0], visited, position.layouts)
    breeze_chance = 1 - (1 - position.rules.pit_probability) ** 3
    # A search finds the gold halfway, on average, which doubles what each step of it earns.
    profit = min(gain, 2 * gain - 1 - RETREAT * breeze_chance)
    return profit * (len(position.safe) - visited) - 2 * (step.cost + 1)


def _look_ahead(position: Position, home: float) -> dict[Move, float]:
    """Value the moves by sampling, and the gambles and shots only if no safe step pays.

    Safe steps all lead on to the same cells, so one is searched and `greedy_cost` ranks the rest.
    """
    lookahead = Lookahead(position, horizon=int(position.time + home) // ACTIONS_PER_CELL)
    way_home, values = ways_home(position.safe, position.size), {}

    def in_time(move: Move) -> bool:
        """If the gold turned up next, could it be grabbed and carried out?"""
        return move.cost + 1 + way_home(move.pose) <= position.time

    if steps := [(rank, move) for rank, move in _safe_steps(position) if in_time(move)]:
        best_rank, first = steps[0]
        value = lookahead.weigh([first], way_home, home)[first]
        if (profit := _plain_profit(position, first)) > 0:
            value = max(value, home + profit)
        values = {move: value + best_rank - rank for rank, move in steps}
    if max(values.values(), default=home) <= home:
        doubtful = filter(in_time, _gambles(position) + _shots(position))
        values |= lookahead.weigh(list(doubtful), way_home, home)
    return values


def _one_cell_more(position: Position) -> dict[Move, float]:
    """What it would be worth to try just one cell of a cave too large to search."""
    gain = position.stakes.gold / (position.area - len(position.visited))
    return {
        move: gain - move.cost - _way_home(position, move.pose)
        for _, move in _safe_steps(position)[:1]
    }


def _walks(position: Position) -> Iterator[tuple[Pose, int]]:
    return walks([position.pose], position.visited, position.size)


def _safe_steps(position: Position) -> list[tuple[float, Move]]:
    """Moves into the nearest cells that are proved safe, each with its `greedy_cost`."""
    wanted, steps = set(position.safe - position.visited), list[tuple[float, Move]]()
    for pose, cost in _walks(position):
        if not wanted or (steps and cost >= min(steps)[0]):
            break
        if (cell := pose[0]) in wanted:
            wanted.remove(cell)
            unvisited = set(neighbours(cell, position.size)) - position.visited
            steps.append((greedy_cost(cost, len(unvisited)), Move(cost, pose)))
    return sorted(steps)


def _gambles(position: Position) -> list[Move]:
    """The cheapest move into each cell of the frontier that is not proved safe."""
    moves: dict[Cell, Move] = {}
    for pose, cost in _walks(position):
        if pose[0] not in position.safe:
            moves.setdefault(pose[0], Move(cost, pose))
    return list(moves.values())


def _shots(position: Position) -> list[Move]:
    """Once the wumpus has been smelt, the cheapest shot at each set of cells that may hold it."""
    if not (position.has_arrow and position.smelly):
        return []
    wumpus_cells = position.wumpus_cells(position.near(position.smelly))
    moves: dict[tuple[Cell, ...], Move] = {}
    for pose, cost in _walks(position):
        hit = tuple(cell for cell in wumpus_cells if in_line(pose, cell))
        if hit and pose[0] in position.visited:
            moves.setdefault(hit, Move(cost + 1 + position.stakes.arrow, pose, shoots=True))
    return list(moves.values())


def _way_home(position: Position, pose: Pose) -> int:
    return len(route_to(ENTRANCE, pose, position.safe)[0]) + 1
