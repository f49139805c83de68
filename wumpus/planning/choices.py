"""The moves open to the explorer now, and the score that each can be expected to bring."""

from collections.abc import Iterator
from functools import lru_cache

from wumpus.planning.evidence import AMPLE, Evidence
from wumpus.planning.lookahead import RETREAT, Lookahead
from wumpus.planning.solver import Solver, solver_for
from wumpus.planning.walks import Move, reluctance, walks, ways_home
from wumpus.reasoning.routes import route_to
from wumpus.world.grid import ENTRANCE, Cell, Pose, neighbours
from wumpus.world.moves import in_line
from wumpus.world.rules import GOLD_REWARD
from wumpus.world.sizes import gold_chance

Values = dict[Move | None, float]  # None is to go home

# A search of n cells out of u wins GOLD_REWARD·n/u and takes over n/2 actions on average.
HOPELESS = 2 * GOLD_REWARD  # unvisited cells
OPENING = 16  # visited cells, up to which a position is likely to recur in another game
STEP = 2  # actions for each cell explored: a turn and a step


def weigh(evidence: Evidence) -> Values:
    """The choices with their values, best first, while the gold has not been seen."""
    return (_remembered if len(evidence.visited) <= OPENING else _weigh)(evidence)


def _weigh(evidence: Evidence) -> Values:
    home = -min(_way_home(evidence, evidence.pose), evidence.time)
    if solver := exact_solver(evidence):
        values = solver.weigh(evidence)
    elif evidence.area - len(evidence.visited) > HOPELESS:
        values = _one_cell_more(evidence)
    else:
        values = _look_ahead(evidence, home)
    choices: list[tuple[Move | None, float]] = [(None, home), *values.items()]
    return dict(sorted(choices, key=lambda choice: -choice[1]))


_remembered = lru_cache(maxsize=1 << 13)(_weigh)


def exact_solver(evidence: Evidence) -> Solver | None:
    """The solver, if the cave is small and time is no object."""
    return solver_for(evidence.rules) if evidence.time == AMPLE * evidence.area else None


def routine_step(evidence: Evidence) -> Move | None:
    """The move that `weigh` would put first, if it is a safe step that needs no search."""
    if exact_solver(evidence) or not (steps := _safe_steps(evidence)):
        return None
    return steps[0][1] if _plain_profit(evidence, steps[0][1]) > 0 else None


def _plain_profit(evidence: Evidence, step: Move) -> float:
    """About what the cells already proved safe offer over going home, if time is no object."""
    visited = len(evidence.visited)
    if evidence.time < step.cost + STEP * (visited + 3):  # the longest way home
        return 0
    gain = GOLD_REWARD * gold_chance(step.pose[0], visited, evidence.layouts)
    breeze_chance = 1 - (1 - evidence.rules.pit_probability) ** 3
    # A search finds the gold halfway, on average, which doubles what each step of it earns.
    profit = min(gain, 2 * gain - 1 - RETREAT * breeze_chance)
    return profit * (len(evidence.safe) - visited) - 2 * (step.cost + 1)


def _look_ahead(evidence: Evidence, home: float) -> dict[Move, float]:
    """Safe cells come first. They all open the same cave, so the rule of thumb ranks them."""
    lookahead = Lookahead(evidence, horizon=int(evidence.time + home) // STEP)
    way_home, values = ways_home(evidence.safe, evidence.size), {}

    def in_time(move: Move) -> bool:
        """If the gold turned up next, could it be grabbed and carried out?"""
        return move.cost + 1 + way_home(move.pose) <= evidence.time

    if steps := [(rank, move) for rank, move in _safe_steps(evidence) if in_time(move)]:
        best_rank, first = steps[0]
        value = lookahead.weigh([first], way_home, home)[first]
        if (profit := _plain_profit(evidence, first)) > 0:
            value = max(value, home + profit)
        values = {move: value + best_rank - rank for rank, move in steps}
    if max(values.values(), default=home) <= home:
        doubtful = filter(in_time, _gambles(evidence) + _shots(evidence))
        values |= lookahead.weigh(list(doubtful), way_home, home)
    return values


def _one_cell_more(evidence: Evidence) -> dict[Move, float]:
    """What it would be worth to try just one cell of a cave too large to search."""
    gain = GOLD_REWARD / (evidence.area - len(evidence.visited))
    return {
        move: gain - move.cost - _way_home(evidence, move.pose)
        for _, move in _safe_steps(evidence)[:1]
    }


def _walks(evidence: Evidence) -> Iterator[tuple[Pose, int]]:
    return walks([evidence.pose], evidence.visited, evidence.size)


def _safe_steps(evidence: Evidence) -> list[tuple[float, Move]]:
    """Moves into the nearest cells that are proved safe, each with its rank by rule of thumb."""
    wanted, steps = set(evidence.safe - evidence.visited), list[tuple[float, Move]]()
    for pose, cost in _walks(evidence):
        if not wanted or (steps and cost >= min(steps)[0]):
            break
        if (cell := pose[0]) in wanted:
            wanted.remove(cell)
            unvisited = set(neighbours(cell, evidence.size)) - evidence.visited
            steps.append((reluctance(cost, len(unvisited)), Move(cost, pose)))
    return sorted(steps)


def _gambles(evidence: Evidence) -> list[Move]:
    moves: dict[Cell, Move] = {}
    for pose, cost in _walks(evidence):
        if pose[0] not in evidence.safe:
            moves.setdefault(pose[0], Move(cost, pose))
    return list(moves.values())


def _shots(evidence: Evidence) -> list[Move]:
    """Once there has been a stench, the cheapest shot at each set of lairs."""
    if evidence.shot or not evidence.smelly:
        return []
    lairs = evidence.lairs(evidence.near(evidence.smelly))
    moves: dict[tuple[Cell, ...], Move] = {}
    for pose, cost in _walks(evidence):
        if pose[0] in evidence.visited and (hit := tuple(c for c in lairs if in_line(pose, c))):
            moves.setdefault(hit, Move(cost + 1 + evidence.rules.arrow_cost, pose, shoots=True))
    return list(moves.values())


def _way_home(evidence: Evidence, pose: Pose) -> int:
    return len(route_to(ENTRANCE, pose, evidence.safe)[0]) + 1
