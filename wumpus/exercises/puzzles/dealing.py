"""Dealing puzzles, by rejection sampling: walk at random in classic caves until a walk is good.

A walk never meets a hazard, but it may be lucky: its steps need not have been proved safe.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from wumpus.errors import InputError
from wumpus.exercises.puzzles.grading import grade
from wumpus.exercises.puzzles.puzzle import LEVELS, Puzzle, Verdict
from wumpus.reasoning.routes import route_to
from wumpus.world.actions import Action
from wumpus.world.cave import Cave, Chance
from wumpus.world.grid import START, Cell, neighbours
from wumpus.world.rules import Rules

T = TypeVar("T")

RULES = Rules()
VISITED = range(3, 8)  # cells in a walk
ASKED = range(3, 7)  # cells on its frontier
MOST_ALIKE = 0.6  # the share of the questions that may have the same answer
CLEAR_LEAD = 0.05  # the best gamble is at least this much less deadly than the next
# Beside a known pit, the best gamble is nearly always the cell whose breeze that pit explains away.
# So only a share of such walks is kept, in the first few puzzles: then the other kinds run out.
SHARE_WITH_A_PIT = 0.3
FIRST_FEW = 15  # puzzles
WITHOUT_REPEATS = 120  # puzzles in a row; level 4 has only some hundreds in all


def deal_puzzle(level: int, seed: int) -> Puzzle:
    """The puzzle of that level that the seed deals."""
    return next(deal_puzzles(level, seed))


def deal_puzzles(level: int, seed: int) -> Iterator[Puzzle]:
    """Puzzles of that level, without end. One that looks like a recent one is passed over."""
    if level not in LEVELS:
        raise InputError(f"a puzzle's level is from 1 to {len(LEVELS)}, not {level!r}")
    chance = Random(f"{seed}, level {level}").random
    recent: deque[object] = deque(maxlen=WITHOUT_REPEATS)
    while True:
        cave = Cave.random(RULES, int(chance() * 2**53))
        walk = _random_walk(cave, chance)
        seen = {cell: (cave.breezy(cell), cave.smelly(cell)) for cell in walk}
        if seen in recent or not _is_promising(cave, walk, level):
            continue
        is_common = level == 4 and len(recent) < FIRST_FEW and _shows_a_pit(cave, walk)
        if is_common and chance() > SHARE_WITH_A_PIT:
            continue
        puzzle = grade(cave, _actions(walk))
        if puzzle.level == level and _is_good(puzzle):
            recent.append(seen)
            yield puzzle


def _random_walk(cave: Cave, chance: Chance) -> list[Cell]:
    """Some empty cells from the entrance on, each of them beside an earlier one."""
    walk, length = [cave.entrance], _pick(VISITED, chance)
    seen = {cave.entrance, *cave.pits, *cave.wumpuses, *cave.golds}
    steps: list[Cell] = []  # where it can go next
    while len(walk) < length:
        steps += [cell for cell in neighbours(walk[-1], cave.size) if cell not in seen]
        if not steps:
            break
        seen.update(steps)
        walk.append(_pick(steps, chance))
        steps.remove(walk[-1])
    return walk


def _is_promising(cave: Cave, walk: list[Cell], level: int) -> bool:
    """Is the walk worth grading? This quick look at its percepts only saves time."""
    frontier = _frontier(cave, walk)
    if len(walk) not in VISITED or len(frontier) not in ASKED:
        return False

    def plainly_safe(cell: Cell) -> bool:
        beside = [other for other in neighbours(cell, cave.size) if other in walk]
        return not all(map(cave.breezy, beside)) and not all(map(cave.smelly, beside))

    breezes, stenches = sum(map(cave.breezy, walk)), sum(map(cave.smelly, walk))
    if level == 4:
        return breezes + stenches >= 2 and not any(map(plainly_safe, frontier))
    if level == 3:
        return stenches >= 2 or (stenches == 1 and breezes >= 3)
    safe = sum(map(plainly_safe, frontier))
    return breezes + stenches >= level and 0 < safe <= MOST_ALIKE * len(frontier)


def _shows_a_pit(cave: Cave, walk: list[Cell]) -> bool:
    """Is there a breeze that only one cell can be the cause of?"""
    calm = [cell for cell in walk if not cave.breezy(cell)]
    no_pit = {*walk, *_frontier(cave, calm)}
    return any(len(set(neighbours(cell, cave.size)) - no_pit) == 1 for cell in walk)


def _is_good(puzzle: Puzzle) -> bool:
    """Are its answers mixed, so that no single mark for every cell would nearly do?

    At level 4, is there a real choice between gambles, with a clear winner?
    """
    if puzzle.level == 4:
        best, second, *_ = sorted(risk.either for risk in puzzle.risks.values())
        return best + CLEAR_LEAD <= second < 1
    verdicts = Counter(question.verdict for question in puzzle.questions)
    return Verdict.SAFE in verdicts and max(verdicts.values()) <= MOST_ALIKE * verdicts.total()


def _frontier(cave: Cave, walk: list[Cell]) -> list[Cell]:
    return sorted({other for cell in walk for other in neighbours(cell, cave.size)} - set(walk))


def _actions(walk: list[Cell]) -> list[Action]:
    """The steps and turns that visit the cells in that order."""
    actions, pose = [], START
    for count, cell in enumerate(walk[1:], 2):
        route, pose = route_to(cell, pose, walk[:count])
        actions += route
    return actions


def _pick(choices: Sequence[T], chance: Chance) -> T:
    """As `random.choice`, which Python does not promise to keep the same for a seed."""
    return choices[int(chance() * len(choices))]
