"""SATPlan: a plan is a model of the axioms in which the goal is true at some time to come."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from kb import (
    Formula,
    KnowledgeBase,
    Sentence,
    Statement,
    all_of,
    any_of,
    exactly_one,
    fact,
    symbol,
)
from wumpus.reasoning.temporal import evidence, fluents
from wumpus.reasoning.temporal.beliefs import TemporalBeliefs
from wumpus.reasoning.temporal.horizon import Horizon
from wumpus.reasoning.temporal.way import ADVICE, TheoryFailed
from wumpus.world.actions import FORWARD, Action, in_words
from wumpus.world.grid import HEADINGS, Cell, Pose, Size, ahead, cells, inside, neighbours
from wumpus.world.moves import MOVES

Target = TypeVar("Target", bound=tuple[Any, ...])  # a cell or a pose


class Route(NamedTuple, Generic[Target]):
    """The moves that SATPlan found, where they lead, and every horizon that it tried."""

    moves: list[Action]
    end: Target
    horizons: list[Horizon]


def in_cell(cell: Cell, time: int) -> Formula:
    """The goal of being in a cell."""
    return symbol(fluents.at(cell, time))


def in_pose(pose: Pose, time: int) -> Formula:
    """The goal of being in a cell and facing a certain way."""
    return in_cell(pose[0], time) & symbol(fluents.facing(pose[1], time))


def longest_route(beliefs: TemporalBeliefs) -> int:
    """No shortest route is longer than a turn and a step for each safe cell, and one more turn."""
    return 2 * len(beliefs.safe) + 1


def satplan(
    beliefs: TemporalBeliefs,
    goal: Callable[[Target, int], Formula],
    targets: Collection[Target],
    after: Sequence[Action] = (),
) -> Route[Target]:
    """The shortest route to any target over safe cells: try longer horizons until a model exists.

    The route starts now or, if actions are given, once they have been taken.
    """
    start = beliefs.time + len(after)
    border = {n for cell in beliefs.safe for n in neighbours(cell, beliefs.size)} - beliefs.safe
    supposed: list[Sentence] = []  # about the time to come, so never told
    for time, action in enumerate(after, beliefs.time):
        supposed += [*evidence.of_action(action, time), _false(fluents.bump(time + 1))]
    unsafe: list[str] = []  # the symbols that would put the explorer on the border
    horizons = []
    for end in range(start, start + longest_route(beliefs) + 1):
        beliefs.way.tell_axioms_until(end)
        if end > start:
            supposed.append(_one_move(end - 1, beliefs.size))
            unsafe += [fluents.at(cell, end) for cell in sorted(border)]
        ends = {target: goal(target, end) for target in sorted(targets)}
        reached = any_of(*ends.values())
        wanted = [*supposed, *map(_false, unsafe), Sentence.of(reached)]
        if not beliefs.kb.satisfiable(wanted):
            horizons.append(Horizon(end - start, reached, None))
            continue
        moves = _first_moves(beliefs.kb, wanted, range(start, end))
        model = tuple(fluents.taken(move, time) for time, move in enumerate(moves, start))
        # Axioms with a gap have models in which the explorer just appears at the goal.
        success = all_of(reached, *(~symbol(name) for name in unsafe))
        if beliefs.kb.satisfiable([*supposed, *model, ~success]):
            raise TheoryFailed(
                f"{beliefs.theory.name} has a model in which "
                f"{reached} is true after {in_words(moves) or 'no move'}, "
                f"but does not prove that the moves lead there over safe cells. {ADVICE}"
            )
        target = next(t for t in ends if beliefs.kb.satisfiable([*wanted, *model, ends[t]]))
        return Route(moves, target, [*horizons, Horizon(end - start, reached, model)])
    beliefs.kb.check()  # a contradiction leaves no model at any horizon
    raise TheoryFailed(
        f"{beliefs.theory.name} allows no route to a safe cell that is within reach: it has no "
        f"model of {horizons[-1].goal}, nor at any shorter horizon. {ADVICE}"
    )


def _first_moves(kb: KnowledgeBase, wanted: list[Sentence], times: range) -> list[Action]:
    """The moves of one model. It is fixed move by move, so every solver gives the same route."""
    moves: list[Action] = []
    chosen: list[Statement] = [*wanted]
    for time in times:
        move = next(m for m in MOVES if kb.satisfiable([*chosen, fluents.taken(m, time)]))
        moves.append(move)
        chosen.append(fluents.taken(move, time))
    return moves


@lru_cache(maxsize=2**8)
def _one_move(time: int, size: Size) -> Sentence:
    """What a route does at each time: one move, which meets no wall, and no other action."""
    moves = [symbol(fluents.taken(move, time)) for move in MOVES]
    others = [~symbol(fluents.taken(action, time)) for action in Action if action not in MOVES]
    # A right theory need not say what causes a bump, so the walls are named here as well.
    facing_a_wall = [
        any_of(*(in_cell(cell, time) for cell in cells(size) if not inside(ahead(cell, way), size)))
        & symbol(fluents.facing(way, time))
        for way in HEADINGS
    ]
    precondition = symbol(fluents.taken(FORWARD, time)).implies(~any_of(*facing_a_wall))
    no_bump = ~symbol(fluents.bump(time + 1))
    return Sentence.of(all_of(exactly_one(*moves), *others, precondition, no_bump))


def _false(name: str) -> Sentence:
    return fact(name, False, "supposed for the plan")
