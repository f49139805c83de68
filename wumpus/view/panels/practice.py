"""The panel of a puzzle: its levels, the answers to give and, once checked, the reasons."""

from functools import partial

from pygame import FRect

from wumpus.exercises.puzzles.marking import Reason, gamble_in_words
from wumpus.exercises.puzzles.puzzle import LEVELS, Puzzle
from wumpus.session import commands
from wumpus.session.game.adviser import in_reading_order
from wumpus.session.game.steps import Known
from wumpus.session.practice import Attempt
from wumpus.session.state import State
from wumpus.view.board.marks import LOOKS
from wumpus.view.panels import proof_graph, two_caves
from wumpus.view.widgets import theme
from wumpus.view.widgets.layout import cut_left
from wumpus.view.widgets.page import FADE, Page
from wumpus.view.widgets.pen import Button
from wumpus.wording import deadly
from wumpus.world.grid import Cell, label


def write(page: Page, state: State) -> None:
    practice = state.practice
    levels = []
    for level in LEVELS:
        solved = f"  ✓{practice.solved[level]}" if practice.solved[level] else ""
        choose = partial(commands.press, state, str(level))
        levels.append(Button(f"Level {level}{solved}", choose, level == practice.level))
    page.add(30, partial(page.pen.button_row, buttons=levels), 10)
    page.pin()
    if practice.attempt.checked:
        _result(page, state, practice.attempt)
        page.focus = 0  # a proof is read from its top
    else:
        _questions(page, state, practice.attempt)


def _questions(page: Page, state: State, attempt: Attempt) -> None:
    if attempt.puzzle.safest:
        page.text("Which step is least likely to kill?", 18, bold=True)
        page.text("No cell is proved safe, so this needs the exact odds.", 13, theme.DIM, gap=10)
        picks = [
            Button(label(cell), partial(attempt.click, cell), cell == attempt.gamble)
            for cell in attempt.cells
        ]
        page.add(30, partial(page.pen.button_row, buttons=picks), 4)
    else:
        page.text("What can you prove about these cells?", 18, bold=True)
        page.text(f"The hardest needs {LEVELS[attempt.puzzle.level]}.", 13, theme.DIM, gap=10)
        for cell in attempt.cells:
            marks = [
                Button(word, partial(attempt.mark, cell, mark), attempt.marks.get(cell) is mark)
                for mark, (word, _, _) in LOOKS.items()
            ]
            page.add(30, partial(_row_of_marks, page, cell, marks), 4)
    page.space(4)
    page.buttons(commands.button(state, "Check", "enter"))
    page.focus = page.height + FADE  # in a low panel, the button stays in view
    page.heading("Remember", "diagonal cells are not beside each other")
    page.text("The explorer has stood safely on each stone floor.", 13, theme.DIM)
    pits, wumpus = "", "There is exactly one, and it may be in a pit."
    if attempt.puzzle.safest:
        pits = "Each cell but (1,1) was given a pit with a chance of 20%."
    for icon, rule, detail in (
        ("breeze", "A breeze, just where a pit is beside the cell", pits),
        ("stench", "A stench, just where the wumpus is beside the cell", wumpus),
    ):
        page.row(icon, rule, "", detail, theme.DIM, fill=theme.PANEL)


def _result(page: Page, state: State, attempt: Attempt) -> None:
    puzzle, mistakes = attempt.puzzle, attempt.mistakes
    if puzzle.safest:
        title = f"{label(puzzle.safest)} is the least bad gamble"
        title = f"Not quite: {title}" if mistakes else f"Right: {title}"
    else:
        title = f"{len(attempt.cells) - len(mistakes)} of {len(attempt.cells)} right"
    page.text(title, 18, theme.PIT if mistakes else theme.SAFE, True, gap=6)
    onwards = [commands.button(state, "Next puzzle", "enter")]
    if not mistakes and puzzle.level + 1 in LEVELS:
        onwards.append(commands.button(state, "Next level", str(puzzle.level + 1)))
    page.buttons(*onwards)
    page.pin()
    if puzzle.safest:
        _odds(page, puzzle)
    if attempt.selected and attempt.reason:
        _reason(page, attempt, attempt.selected, attempt.reason)
    else:
        page.space(6)
        page.text("Click a cell to see the reason for its answer.", 14, theme.DIM)


def _odds(page: Page, puzzle: Puzzle) -> None:
    page.heading("Odds", "of all the caves that fit, each weighed by its chance")
    for cell in sorted(puzzle.risks, key=lambda cell: puzzle.risks[cell].either):
        words = f"{label(cell)}  {deadly(puzzle.risks[cell].either)}"
        page.cited(words, gamble_in_words(puzzle, cell), colour=theme.DIM, size=13)
    page.space(6)


def _reason(page: Page, attempt: Attempt, cell: Cell, reason: Reason) -> None:
    question = attempt.puzzle.question(cell)
    assert question
    title, mark = f"{label(cell)}: {question.verdict}", attempt.marks.get(cell)
    if attempt.puzzle.safest:
        title = f"{label(cell)}: {deadly(attempt.puzzle.risks[cell].either)}"
        page.row("", title, "your pick" if cell == attempt.gamble else "", reason.words, theme.DIM)
    elif cell in attempt.mistakes:
        page.row("✗", title, f"you said {mark}", reason.words, theme.PIT)
    else:
        page.row("✓", title, "", reason.words, theme.SAFE)
    if not attempt.puzzle.safest:
        page.pin()  # the verdict stays in view above a long proof
    if reason.caves:
        query, (if_true, if_false) = reason.explanation.query, reason.caves
        caves = {f"{query} is true": if_true, f"{query} is false": if_false}
        page.space(6)
        two_caves.write(page, caves, lambda at: Known(attempt.puzzle.visited.get(at)), [cell], cell)
    else:
        lines = in_reading_order(reason.explanation.lines())
        page.heading("Proof", "■ told   ● derived")
        page.lit = set(question.clues)
        proof_graph.write(page, lines, len(lines))


def _row_of_marks(page: Page, cell: Cell, marks: list[Button], area: FRect) -> None:
    """The answers for one cell, which is lit on the board while they are pointed at."""
    if page.pen.spot(area, f"marks of {label(cell)}"):
        page.lit = {cell}
    page.pen.text(label(cell), 14, bold=True, midleft=cut_left(area, 42).midleft)
    page.pen.button_row(area, marks)
