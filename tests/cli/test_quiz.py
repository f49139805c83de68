import json
import re
from dataclasses import replace

import pytest

from tests.commands import wumpus
from wumpus import Cave
from wumpus.exercises.puzzles.grading import beliefs_after, grade
from wumpus.exercises.quiz import Quiz, sheets_page
from wumpus.reasoning.questions import Questions


def make(folder, *options):
    return wumpus("quiz", "--out", folder, "--students", 2, "--seed", 987654321, *options)


def key_in(folder):
    return json.loads((folder / "key.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_each_answer_in_the_key_is_what_ask_gives(tmp_path, level):
    assert make(tmp_path, "--level", level).exit_code == 0
    puzzles = [puzzle for student in key_in(tmp_path)["students"] for puzzle in student["puzzles"]]
    assert len(puzzles) == 4
    page = (tmp_path / "key.html").read_text(encoding="utf-8")
    headings = iter(re.findall(r"<h3>\((\d),(\d)\): ([a-z ]+)\.", page))
    for puzzle in puzzles:
        (cave := tmp_path / "cave.txt").write_text("\n".join(puzzle["cave"]))

        def ask(query, cave=cave, actions=puzzle["actions"]):
            return json.loads(
                wumpus("ask", query, "--cave", cave, "--actions", actions, "--json").stdout
            )

        for question in puzzle["questions"]:
            assert ask(question["query"])["answer"] == question["answer"]
            assert next(headings) == (*map(str, question["cell"]), question["verdict"])
        assert ("safest" in puzzle) == (level == 4)
        if level == 4:
            cells = [question["cell"] for question in puzzle["questions"]]
            safest = max(cells, key=lambda cell: ask(f"OK{cell}")["probability"])
            assert safest == puzzle["safest"]


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_sheet_is_the_same_for_any_cave_seed_or_answers_that_fit_its_percepts(level):
    quiz = Quiz(level, 1)
    sheets = list(quiz.sheets(2))

    def disguised(puzzle):
        questions = Questions(beliefs_after(puzzle.cave, puzzle.actions))
        model = questions.beliefs.kb.model(questions.beliefs.supposed())
        cells = [(x, y) for x in range(1, 5) for y in range(1, 5)]
        pits = [(x, y) for x, y in cells if model[f"P[{x},{y}]"]]
        [lair] = [(x, y) for x, y in cells if model[f"W[{x},{y}]"]]
        twin = grade(Cave(4, 4, pits, lair), puzzle.actions)
        assert twin.cave != puzzle.cave
        blank = [one._replace(verdict=None, level=0, clues=()) for one in twin.questions]
        assert blank == sorted(blank, key=lambda one: (-one.cell[1], one.cell[0]))
        return replace(twin, questions=blank, risks={})

    others = [list(map(disguised, sheet)) for sheet in sheets]
    assert sheets_page(quiz, sheets) == sheets_page(Quiz(level, 2), others)


def test_sheets_differ_and_name_no_seed(tmp_path):
    make(tmp_path, "--students", 6, "--level", 1)
    page = (tmp_path / "sheets.html").read_text(encoding="utf-8")
    assert len(set(re.findall(r"<svg.*?</svg>", page))) == 12
    assert "987654321" not in page and "seed" not in page
    assert page.rstrip().endswith("-->")  # so that the file's mark is not printed


def test_more_students_get_more_sheets_and_no_key_is_lost(tmp_path):
    make(tmp_path)
    first = key_in(tmp_path)["students"]
    assert make(tmp_path, "--students", 3).exit_code == 0
    kept = key_in(tmp_path)
    assert kept["students"][:2] == first
    for other in [], ["--students", 3, "--seed", 5], ["--students", 3, "--level", 1]:
        result = make(tmp_path, *other)
        assert result.exit_code == 2 and "holds another quiz" in result.output
    assert key_in(tmp_path) == kept
    assert make(tmp_path, "--seed", 5, "--force").exit_code == 0
    assert key_in(tmp_path)["seed"] == 5


def test_an_edited_sheet_is_kept(tmp_path):
    make(tmp_path)
    (tmp_path / "sheets.html").write_text("My own heading")
    assert make(tmp_path).exit_code == 2
    assert (tmp_path / "sheets.html").read_text() == "My own heading"


@pytest.mark.parametrize("option", ["--students=0", "--students=501", "--level=5"])
def test_limits_are_refused_before_anything_is_written(tmp_path, option):
    assert make(tmp_path / "quiz", option).exit_code == 2
    assert not (tmp_path / "quiz").exists()
