"""The board of a puzzle: the percepts of its walk, the student's answers, and which are right."""

from pygame import FRect, Vector2

from kb import Answer
from wumpus.exercises.puzzles.puzzle import Verdict
from wumpus.session.game.steps import UNSEEN, Known
from wumpus.session.practice import Attempt
from wumpus.view.board.cave_map import draw_axes, draw_tiles, draw_walls, inside_axes, ring
from wumpus.view.board.grid import Grid
from wumpus.view.board.marks import draw_mark
from wumpus.view.board.tiles import Look, percentages
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour, mix
from wumpus.world.grid import Cell


def draw(pen: Pen, attempt: Attempt, area: FRect, lit: set[Cell]) -> Grid:
    """Draw the board, with a ring around each of the `lit` cells."""
    puzzle, size = attempt.puzzle, attempt.puzzle.cave.size
    inner = inside_axes(area)
    unit = pen.whole_pixels(min(inner.w / size[0], inner.h / size[1]))
    grid = Grid(inner, (Vector2(size) + Vector2(1)) / 2, unit)
    draw_walls(pen, grid, size, east_wall=True, north_wall=True)
    draw_tiles(pen, grid, size, lambda cell: _look(attempt, cell))
    pen.sprite("explorer-south", grid.point(puzzle.pose[0]), grid.unit * 0.55)
    for cell, mark in attempt.marks.items():
        draw_mark(pen, grid, cell, mark)
    pointed_at = grid.cell_at(pen.pointer, size)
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
        return Look(Known(ok=Answer.UNKNOWN), odds=percentages(puzzle.risks[cell]))
    has_pit = question.verdict in (Verdict.PIT, Verdict.BOTH)
    has_wumpus = question.verdict in (Verdict.WUMPUS, Verdict.BOTH)
    return Look(Known(ok=Answer.REFUTED, pit=has_pit, wumpus=has_wumpus))


def _badge(pen: Pen, grid: Grid, cell: Cell, sign: str, colour: Colour) -> None:
    centre = grid.point(Vector2(cell) + Vector2(0.33))
    pen.dot(centre, grid.unit * 0.125, colour)
    pen.text(sign, grid.unit * 0.16, theme.BACKGROUND, True, center=centre)
