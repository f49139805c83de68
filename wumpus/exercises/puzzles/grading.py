"""From a walk to a puzzle: ask about each cell of the frontier, and find what its proof needs.

That the visited cells hold no hazard is always known, and does not count towards a level.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from kb import KnowledgeBase, Sentence, all_of
from wumpus.errors import InputError
from wumpus.exercises.puzzles.puzzle import Puzzle, Question, Verdict
from wumpus.reasoning import evidence
from wumpus.reasoning.axioms import EVERY
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.odds import risks
from wumpus.reasoning.theory import shipped
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import Action
from wumpus.world.cave import Cave
from wumpus.world.game import Game
from wumpus.world.grid import Cell, Size, distance
from wumpus.world.moves import MOVES
from wumpus.world.rules import Rules

MOST_CELLS = 100


def grade(cave: Cave, actions: Sequence[Action]) -> Puzzle:
    """The puzzle that is set by walking so in the cave."""
    beliefs = beliefs_after(cave, actions)
    frontier = sorted([*beliefs.unexplored, *beliefs.unproved.values()], key=_reading_order)
    base = local_base(beliefs)
    questions = tuple(question_about(cell, beliefs, base) for cell in frontier)
    odds = {} if beliefs.unexplored else risks(beliefs)
    return Puzzle(cave, tuple(actions), beliefs.visited, beliefs.pose, questions, odds)


def beliefs_after(cave: Cave, actions: Iterable[Action]) -> Beliefs:
    """What the explorer knows after a safe walk, under the classic rules."""
    if cave.width * cave.height > MOST_CELLS or len(cave.wumpuses) != 1:
        raise InputError(f"a puzzle's cave has one wumpus, and at most {MOST_CELLS} cells")
    rules = Rules().for_cave(cave)
    game, beliefs = Game.start(cave, rules), Beliefs(rules)
    beliefs.update(None, game.percept)
    for action in actions:
        game = game.after(action)
        if action not in MOVES or game.outcome:
            raise InputError("a puzzle's walk has only steps and turns, and the explorer survives")
        beliefs.update(action, game.percept)
    return beliefs


def question_about(cell: Cell, beliefs: Beliefs, base: KnowledgeBase) -> Question:
    """What is proved about the cell, and its level. `base` is the `local_base` of the beliefs.

    The level is found by refutation, with the percepts of each visited cell and then of each two.
    """
    verdict = verdict_on(cell, beliefs)
    if verdict is Verdict.UNKNOWN:
        return Question(cell, verdict)
    denial = Sentence.of(~all_of(*verdict.claims(cell)))

    def prove_it(clues: Iterable[Cell]) -> bool:
        return not base.satisfiable([*percepts_at(clues, beliefs), *beliefs.supposed(), denial])

    if prove_it(beliefs.visited):
        nearest_first = sorted(beliefs.visited, key=lambda other: distance(other, cell))
        for level in 1, 2:
            for clues in combinations(nearest_first, level):
                if prove_it(clues):
                    return Question(cell, verdict, level, clues)
    return Question(cell, verdict, 3)


def verdict_on(cell: Cell, beliefs: Beliefs) -> Verdict:
    """What the whole knowledge base proves about the cell."""
    if cell in beliefs.safe:
        return Verdict.SAFE
    pit = beliefs.kb.ask_symbol(symbols(cell).pit)
    wumpus = beliefs.kb.ask_symbol(symbols(cell).wumpus)
    if pit and wumpus:
        return Verdict.BOTH
    if pit:
        return Verdict.PIT
    return Verdict.WUMPUS if wumpus else Verdict.UNKNOWN


def local_base(beliefs: Beliefs) -> KnowledgeBase:
    """A base with every axiom but "exactly one wumpus", and with no evidence but survival."""
    base = _rules_of_each_cell(beliefs.size).fork()
    base.tell_all(
        evidence.SURVIVED((symbols(cell).pit, symbols(cell).wumpus), cell)
        for cell in beliefs.visited
    )
    return base


def percepts_at(clues: Iterable[Cell], beliefs: Beliefs) -> list[Sentence]:
    """What was perceived in these visited cells."""
    sentences = []
    for cell in clues:
        percept, here = beliefs.visited[cell], symbols(cell)
        sentences.append(evidence.BREEZE[percept.breeze]((here.breeze,), cell))
        sentences.append(evidence.STENCH[percept.stench]((here.stench,), cell))
    return sentences


@lru_cache(maxsize=4)
def _rules_of_each_cell(size: Size) -> KnowledgeBase:
    base = KnowledgeBase(strict=False)
    base.tell_all(
        one for one in shipped("classic").ground(size) if EVERY not in one.axiom.variables
    )
    return base


def _reading_order(cell: Cell) -> tuple[int, int]:
    """Top row first, and from left to right. The order says nothing about the answers."""
    return -cell[1], cell[0]
