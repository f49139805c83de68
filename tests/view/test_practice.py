from dataclasses import replace

import pygame
import pytest

from wumpus import Cave
from wumpus.exercises.puzzles.puzzle import Verdict
from wumpus.session.practice import Practice
from wumpus.view.board.marks import LOOKS
from wumpus.world.grid import label


@pytest.fixture
def student(window):
    student = window(cave="book")
    student.state.practice = Practice(seed=1)
    student.click("Rules")
    student.click("Practise")
    return student


def mark_on_the_board(student, cell, verdict):
    for _ in range(list(Verdict).index(verdict) + 1):
        student.click(cell)


def test_a_level_3_puzzle_is_solved_by_mouse_alone(student):
    student.click("Level 3")
    attempt = student.state.practice.attempt
    assert attempt.puzzle.level == 3
    student.click("Check")
    assert "first mark every cell" in student.state.notice and not attempt.checked
    for row, question in enumerate(attempt.puzzle.questions):
        word = LOOKS[question.verdict][0]
        point = [spot for spot in student.window.frame.pen.spots if spot.name == word][row].area
        student.drag(point.center, point.center)
        student.settle()
    student.click("Check")
    assert attempt.checked and not attempt.mistakes
    assert student.state.practice.solved == {3: 1}
    student.click("Next level")
    assert student.state.practice.attempt.puzzle.level == 4


def test_a_wrong_mark_gets_its_proof_or_two_caves(student):
    attempt = student.state.practice.attempt
    safe, unknown = (
        next(one.cell for one in attempt.puzzle.questions if one.verdict is verdict)
        for verdict in (Verdict.SAFE, Verdict.UNKNOWN)
    )
    wrong = {safe: Verdict.PIT, unknown: Verdict.SAFE}
    for question in attempt.puzzle.questions:
        mark_on_the_board(student, question.cell, wrong.get(question.cell, question.verdict))
    student.click("Check")
    assert set(attempt.mistakes) == set(wrong) and attempt.selected == attempt.mistakes[0]
    assert not student.state.practice.solved

    student.click(safe)
    assert attempt.reason.explanation.query.name == f"OK[{safe[0]},{safe[1]}]"
    assert student.area_of("line 1")
    student.click(unknown)
    assert [bool(cave.letters(unknown)) for cave in attempt.reason.caves] == [False, True]
    assert attempt.marks[unknown] is Verdict.SAFE  # a click no longer changes it
    student.click("Next puzzle")
    assert student.state.practice.attempt.puzzle != attempt.puzzle


@pytest.mark.parametrize("right", [True, False])
def test_the_least_bad_gamble_is_picked(student, right):
    student.click("Level 4")
    attempt = student.state.practice.attempt
    cell = next(cell for cell in attempt.cells if (cell == attempt.puzzle.safest) == right)
    student.click(cell if right else label(cell))
    student.click("Check")
    assert attempt.mistakes == ([] if right else [cell])
    assert student.state.practice.solved[4] == int(right)


@pytest.mark.parametrize("level", ["1", "4"])
def test_an_unchecked_puzzle_looks_the_same_whatever_its_answers(student, level):
    student.press(level)
    attempt, before = student.state.practice.attempt, student.pixels()
    puzzle = attempt.puzzle
    questions = tuple(one._replace(verdict=Verdict.BOTH, clues=()) for one in puzzle.questions)
    risks = dict(zip(puzzle.risks, reversed(puzzle.risks.values()), strict=True))
    attempt.puzzle = replace(puzzle, cave=Cave(4, 4), questions=questions, risks=risks)
    student.settle()
    assert student.pixels() == before


def test_the_game_and_the_puzzle_wait_for_each_other(student):
    attempt = student.state.practice.attempt
    student.click(attempt.cells[0])
    student.press("f", "space")
    student.click((1, 1), button=3)
    student.click("Back to the game")
    assert student.actions == "" and not student.state.question
    student.click((2, 1))
    assert student.actions == "f"
    student.click("Game ▾")
    student.click("Practise on puzzles")
    assert student.state.practice.attempt.marks == {attempt.cells[0]: Verdict.SAFE}


def test_pencil_notes_in_a_blind_game(window):
    player = window(cave="book")
    player.press("b")
    blank = player.pixels()
    player.click((3, 1), button=3)
    assert player.state.notes == {(3, 1): Verdict.SAFE} and player.pixels() != blank
    player.click("Pencil")
    player.click((3, 1))
    player.click((1, 1))
    for _ in range(len(Verdict) + 1):
        player.click((2, 1))
    assert player.state.notes == {(3, 1): Verdict.PIT} and player.actions == ""
    player.click("Put the pencil down")
    player.click((2, 1))
    assert player.actions == "f"


def test_check_can_be_clicked_in_a_half_screen_window(student):
    student.resize(683, 768)
    while len(student.state.practice.attempt.cells) < 6:
        student.click("Another puzzle")
    for cell in student.state.practice.attempt.cells:
        student.click(cell)
    assert student.area_of("Check").h > 20 and student.area_of("Level 2").h > 20
    student.click("Check")
    assert student.state.practice.attempt.checked


def test_pointing_at_a_row_of_answers_lights_its_cell(student):
    cell = student.state.practice.attempt.cells[1]
    student.point_at(student.area_of(f"marks of {label(cell)}").center)
    assert student.window.frame.page.lit == {cell}


def test_the_verdict_on_a_mark_stays_in_view_above_its_proof(student):
    student.click("Level 3")
    attempt = student.state.practice.attempt
    for cell in attempt.cells:
        attempt.mark(cell, Verdict.UNKNOWN)
    student.click("Check")
    student.click(next(q.cell for q in attempt.puzzle.questions if q.verdict is Verdict.SAFE))
    verdict = student.area_of("Next puzzle").move(0, 36 * student.window.frame.pen.scale)
    pictures = []
    for scroll in 0, 100:
        student.state.panel.scroll = scroll
        student.wait()
        surface = student.window.frame.pen.surface
        pictures.append(pygame.image.tobytes(surface.subsurface(verdict), "RGB"))
    assert student.window.frame.page.scroll > 40 and pictures[0] == pictures[1]
