"""A printed quiz: a different sheet of puzzles for each student, and the teacher's key."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from wumpus.exercises.puzzles.dealing import RULES, deal_puzzles
from wumpus.exercises.puzzles.marking import gamble_in_words, reason_for
from wumpus.exercises.puzzles.puzzle import LEVELS, Puzzle, Verdict
from wumpus.templates import load_template
from wumpus.wording import deadly
from wumpus.world.formats import picture_format
from wumpus.world.grid import Cell, label
from wumpus.world.svg import cave_svg

MOST_STUDENTS = 500
ON_A_SHEET = 2  # puzzles, which fill one page

Sheet = Sequence[Puzzle]


class Quiz(NamedTuple):
    """What decides a quiz. With more students, it only has more sheets."""

    level: int
    seed: int

    def sheets(self, students: int) -> Iterator[Sheet]:
        """A sheet for each student. No two sheets show the same percepts."""
        puzzles = deal_puzzles(self.level, self.seed)
        dealt: set[object] = set()
        while len(dealt) < students:
            sheet = list(islice(puzzles, ON_A_SHEET))
            seen = frozenset(frozenset(puzzle.visited.items()) for puzzle in sheet)
            if seen not in dealt:
                dealt.add(seen)
                yield sheet


class _Printed(NamedTuple):
    """All that a sheet says of a puzzle. Its template is given this, and never the answers."""

    picture: str
    cells: list[Cell]


def sheets_page(quiz: Quiz, sheets: Sequence[Sheet]) -> str:
    """The students' sheets, as one HTML page that prints each on paper of its own."""
    printed = [
        [_Printed(_percepts(puzzle), [one.cell for one in puzzle.questions]) for puzzle in sheet]
        for sheet in sheets
    ]
    return load_template("quiz/sheets.html", label=label).render(
        sheets=printed,
        gamble=quiz.level == 4,
        verdicts=list(Verdict),
        pit_probability=RULES.pit_probability,
    )


def key_page(quiz: Quiz, sheets: Sequence[Sheet]) -> str:
    """The key: a table of all the answers, and then each sheet's proofs."""
    return load_template("quiz/key.html", label=label).render(
        quiz=quiz,
        needs=LEVELS[quiz.level],
        sheets=sheets,
        percepts=_percepts,
        reason_for=reason_for,
        gamble_in_words=gamble_in_words,
        cave_svg=cave_svg,
        deadly=deadly,
    )


def key_document(quiz: Quiz, sheets: Sequence[Sheet]) -> dict[str, Any]:
    """The key as data, for JSON."""
    students = [
        {"sheet": number, "puzzles": [_as_document(puzzle) for puzzle in sheet]}
        for number, sheet in enumerate(sheets, 1)
    ]
    return quiz._asdict() | {"students": students}


def _as_document(puzzle: Puzzle) -> dict[str, Any]:
    questions = []
    for one in puzzle.questions:
        question = {"cell": one.cell, "verdict": one.verdict, "level": one.level}
        question |= {"query": str(one.query), "answer": one.answer}
        if puzzle.safest:
            question["risk"] = puzzle.risks[one.cell].either
        questions.append(question)
    document = {
        "cave": picture_format.write(puzzle.cave).splitlines(),
        "actions": "".join(puzzle.actions),
        "level": puzzle.level,
        "questions": questions,
    }
    if puzzle.safest:
        document["safest"] = puzzle.safest
    return document


def _percepts(puzzle: Puzzle) -> str:
    """The picture of what was perceived, with a ? in each cell that is asked about."""
    asked = {question.cell: "?" for question in puzzle.questions}
    return cave_svg(puzzle.cave, puzzle.visited, puzzle.pose, asked)
