"""One frame: where everything goes."""

from typing import NamedTuple

from pygame import FRect, Surface

from wumpus.session import menus
from wumpus.session.state import State
from wumpus.view.bars import caption, header, status, timeline
from wumpus.view.board import board, puzzle
from wumpus.view.board.grid import Grid
from wumpus.view.panels import panel
from wumpus.view.widgets import theme, tooltip
from wumpus.view.widgets.dialog_box import draw_dialog
from wumpus.view.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from wumpus.view.widgets.page import Page, draw_choices
from wumpus.view.widgets.pen import Pen, Point

WIDE, TALL = (1120, 640), (700, 880)  # in points: a window is at least one, whatever its pixels
LARGE = 1.3  # large text, in times the usual size
PANEL_SHARE, READING_SHARE = 0.44, 0.54  # of a tall window: usually, and for a proof or the base


class Frame(NamedTuple):
    """What was drawn where, so that the mouse can be told what it is on."""

    pen: Pen  # has the spots that can be clicked
    grid: Grid
    page: Page  # in the panel


def draw(surface: Surface, state: State, mouse: Point = (-1, -1), export: bool = False) -> Frame:
    """Draw the state. A tall window has the panel under the board, and an export never does."""
    tall = surface.width < 1.1 * surface.height and not export
    width, height = TALL if tall else WIDE
    scale = min(surface.width / width, surface.height / height)
    times, light = LARGE if state.options.large_text else 1, state.options.light
    pen = Pen(surface, scale, (-1, -1) if state.dialog else mouse, light)
    surface.fill(pen.rgb(theme.BACKGROUND))
    rest = FRect((0, 0), pen.size_of(surface)).inflate(-24, -16)

    header.draw(pen, state, cut_top(rest, 34))
    bottom, has_timeline = cut_bottom(rest, 32), not (state.editor or state.practising)
    if not tall:
        beside, actions = cut_right(rest, min(rest.w * 0.45, 540 * times)), cut_left(bottom, 450)
    elif state.question or state.browsing or state.practising:
        beside = cut_bottom(rest, rest.h * READING_SHARE)
        actions = cut_left(bottom, 165) if has_timeline else bottom  # there is only one button
    else:
        beside = cut_bottom(rest, rest.h * PANEL_SHARE)
        actions = cut_bottom(rest, 32) if has_timeline else bottom
    draw_choices(pen, menus.actions(state), actions)
    page = panel.draw(pen, state, beside, times)
    under_board = cut_bottom(rest, 44 * times)
    if has_timeline:
        timeline.draw(pen, state, bottom)
        status.draw(pen, state, cut_left(rest, status.width(rest.h)))
    if state.practising:
        grid = puzzle.draw(pen, state.practice.attempt, rest, page.lit)
    else:
        grid = board.draw(pen, state, rest, page.lit)
    pointed_cell = grid.cell_at(pen.pointer, state.extent)
    caption.draw(pen.enlarged(times), state, FRect([x / times for x in under_board]), pointed_cell)
    walls = state.extent if state.practising else state.playback.settled.walls
    tooltip.draw(pen.enlarged(times), walls)
    if state.dialog:
        pen = Pen(surface, scale * times, mouse, light)
        draw_dialog(pen, state, state.dialog)
    return Frame(pen, grid, page)
