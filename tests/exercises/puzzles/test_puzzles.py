from collections import Counter
from itertools import islice
from random import Random

import pytest

from kb import COUNTING, Answer
from tests.exercises.puzzles.brute_force import Solution
from wumpus import Action, Cave, InputError, Rules, load_cave
from wumpus.episode.runner import Script, run_episode
from wumpus.exercises.puzzles.dealing import deal_puzzle, deal_puzzles
from wumpus.exercises.puzzles.grading import grade
from wumpus.exercises.puzzles.marking import reason_for, wrong_marks
from wumpus.exercises.puzzles.puzzle import LEVELS, Verdict
from wumpus.world.actions import parse_actions
from wumpus.world.game import Game

DEALT = {level: list(islice(deal_puzzles(level, 7), 15)) for level in LEVELS}


def assert_agrees_with_brute_force(puzzle):
    episode = run_episode(puzzle.cave, Script(puzzle.actions))
    assert episode.outcome == "unfinished"
    visited = {(1, 1), *(game.cell for _, game in episode.moves())}
    solution = Solution(puzzle.cave, visited)
    assert set(puzzle.visited) == visited
    assert {question.cell for question in puzzle.questions} == solution.frontier
    for cell, verdict, level, _ in puzzle.questions:
        assert (verdict, level) == (solution.verdict(cell), solution.level_of(cell))
    for cell, risk in puzzle.risks.items():
        assert risk.either == pytest.approx(solution.risk(cell))
    assert (puzzle.level, puzzle.safest) == (solution.level, solution.safest)


@pytest.mark.parametrize("level", LEVELS)
def test_dealt_puzzles_agree_with_brute_force(level):
    for puzzle in DEALT[level]:
        assert puzzle.level == level
        assert_agrees_with_brute_force(puzzle)


def test_any_safe_walk_is_graded_as_brute_force_grades_it():
    random, levels = Random(1), set()
    for seed in range(120):
        game, actions = Game.start(Cave.random(Rules(), seed), Rules()), []
        for action in random.choices(list(map(Action, "fflr")), k=random.randrange(60)):
            if not (after := game.after(action)).outcome:
                game = after
                actions.append(action)
        assert_agrees_with_brute_force(puzzle := grade(game.cave, actions))
        levels.add(puzzle.level)
    assert levels == set(LEVELS)


def test_a_seed_deals_the_same_puzzle_and_seeds_differ():
    assert deal_puzzle(2, 7) == DEALT[2][0] != deal_puzzle(2, 8)


@pytest.mark.parametrize("level", LEVELS)
def test_puzzles_are_small_and_varied(level):
    puzzles = DEALT[level]
    assert len({frozenset(puzzle.visited.items()) for puzzle in puzzles}) == len(puzzles)
    assert all(3 <= len(puzzle.questions) <= 6 for puzzle in puzzles)
    verdicts = Counter(one.verdict for puzzle in puzzles for one in puzzle.questions)
    assert len(verdicts) >= 3
    assert level == 4 or max(verdicts.values()) < verdicts.total() / 2


@pytest.mark.parametrize("level", LEVELS)
def test_every_wrong_mark_gets_a_proof_or_two_caves_that_show_it_wrong(level):
    for puzzle in DEALT[level][:3]:
        right = {one.cell: one.verdict for one in puzzle.questions}
        assert wrong_marks(puzzle, right) == []
        assert wrong_marks(puzzle, {}) == list(puzzle.questions)
        for question in puzzle.questions:
            for mark in set(Verdict) - {question.verdict}:
                assert wrong_marks(puzzle, right | {question.cell: mark}) == [question]
                assert_shows_wrong(puzzle, question, mark)


def assert_shows_wrong(puzzle, question, mark):
    cell, (_, why, caves) = question.cell, reason_for(puzzle, question, mark)
    about = set(why.query.symbols())
    claimed = {claim.name for claim in mark.claims(cell)}
    if why.answer is Answer.ENTAILED:  # something that the mark leaves out
        assert why.steps[-1].claim == why.query and about - claimed
    elif why.answer is Answer.REFUTED:
        assert why.steps and about <= claimed
    else:
        assert about <= claimed
        for cave, expected in zip(caves, (True, False), strict=True):
            holds = {"P": cell in cave.pits, "W": cell == cave.wumpus}
            holds["O"] = not any(holds.values())
            assert all(holds[name[0]] for name in about) is expected
            for seen, percept in puzzle.visited.items():
                assert (cave.smelly(seen), cave.breezy(seen)) == percept[:2]
                assert not cave.letters(seen)


@pytest.mark.parametrize("level", [1, 2])
def test_a_proof_is_of_its_questions_level(level):
    for puzzle in DEALT[level][:5]:
        for question in puzzle.questions:
            premises = reason_for(puzzle, question).explanation.premises
            percepts = [
                one for one in premises if " at (" in one.origin and one.symbols[0][0] in "BS"
            ]
            assert len({one.symbols[0][1:] for one in percepts}) <= question.level
            assert not any(one.formula.op in COUNTING for one in premises)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: deal_puzzle(5, 1), "from 1 to 4"),
        (lambda: grade(load_cave("book"), parse_actions("ff")), "survives"),
        (lambda: grade(load_cave("book"), parse_actions("s")), "only steps and turns"),
        (lambda: grade(Cave(4, 4), []), "one wumpus"),
        (lambda: grade(Cave(11, 10, wumpus=(2, 2)), []), "at most 100 cells"),
    ],
)
def test_what_is_no_puzzle_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
