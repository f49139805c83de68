"""The board of a puzzle: the percepts of its walk, the student's answers, and which are right."""

from pygame import FRect, Vector2

from kb import Answer
from wumpus.exercises.puzzles.puzzle import Verdict
from wumpus.session.game.steps import UNSEEN, Known
from wumpus.session.practice import Attempt
from wumpus.view.board.annotations import ring
from wumpus.view.board.board import MARGIN, draw_axes, draw_tiles, draw_walls
from wumpus.view.board.grid import Grid
from wumpus.view.board.marks import draw_mark
from wumpus.view.board.tiles import Look
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour, mix
from wumpus.wording import percent
from wumpus.world.grid import Cell, Size


def draw(pen: Pen, attempt: Attempt, area: FRect, lit: set[Cell]) -> Grid:
    """Draw the board, with a ring around each of the `lit` cells."""
    puzzle, size = attempt.puzzle, attempt.puzzle.cave.size
    inner = FRect(area.x + MARGIN, area.y + 6, area.w - MARGIN - 6, area.h - MARGIN - 2)
    grid = fitted(pen, inner, size)
    draw_walls(pen, grid, size, (True, True))
    draw_tiles(pen, grid, size, lambda cell: _look(attempt, cell))
    pen.sprite("explorer-south", grid.point(puzzle.pose[0]), grid.unit * 0.55)
    for cell, mark in attempt.marks.items():
        draw_mark(pen, grid, cell, mark)
    pointed_at = grid.cell_at(Vector2(pen.mouse) / pen.scale, size)
    if pointed_at and pointed_at in attempt.cells:
        ring(pen, grid, pointed_at, mix(theme.BACKGROUND, theme.TEXT, 0.6))
    for cell in lit:
        ring(pen, grid, cell, theme.GOLD)
    if chosen := attempt.selected or attempt.gamble:
        ring(pen, grid, chosen, theme.TEXT)
    if attempt.checked:
        for cell in [puzzle.safest] if puzzle.safest else attempt.cells:
            _badge(pen, grid, cell, "✓", theme.SAFE)
        for cell in attempt.mistakes:
            _badge(pen, grid, cell, "✗", theme.PIT)
    draw_axes(pen, grid, size)
    return grid


def fitted(pen: Pen, area: FRect, size: Size) -> Grid:
    """The grid that shows a whole cave in the area, with whole pixels to a cell."""
    unit = int(min(area.w / size[0], area.h / size[1]) * pen.scale) / pen.scale
    return Grid(area, (Vector2(size) + Vector2(1)) / 2, unit)


def _look(attempt: Attempt, cell: Cell) -> Look:
    """Only a checked gamble shows more than the percepts: what is proved, and the odds."""
    puzzle, question = attempt.puzzle, attempt.puzzle.question(cell)
    if cell in puzzle.visited:
        return Look(Known(puzzle.visited[cell]), entrance=cell == puzzle.cave.entrance)
    if not question:
        return Look(UNSEEN)
    if not (attempt.checked and puzzle.safest):
        return Look(Known(ok=Answer.UNKNOWN))
    if question.verdict is Verdict.UNKNOWN:
        pit, wumpus, either = (percent(chance) if chance else "" for chance in puzzle.risks[cell])
        return Look(Known(ok=Answer.UNKNOWN), odds=(pit, wumpus, either))
    has_pit, has_wumpus = (
        question.verdict is not Verdict.WUMPUS,
        question.verdict is not Verdict.PIT,
    )
    return Look(Known(ok=Answer.REFUTED, pit=has_pit, wumpus=has_wumpus))


def _badge(pen: Pen, grid: Grid, cell: Cell, sign: str, colour: Colour) -> None:
    centre = grid.point(Vector2(cell) + Vector2(0.33))
    pen.dot(centre, grid.unit * 0.125, colour)
    pen.text(sign, grid.unit * 0.16, theme.BACKGROUND, True, center=centre)
