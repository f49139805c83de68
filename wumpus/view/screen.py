"""One frame: where everything goes."""

from typing import NamedTuple

from pygame import FRect, Surface

from wumpus.session.state import State
from wumpus.view.bars import timeline as bars
from wumpus.view.board import board
from wumpus.view.board.grid import Grid
from wumpus.view.panels import panel
from wumpus.view.widgets import theme
from wumpus.view.widgets.dialog_box import draw_dialog
from wumpus.view.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Pen, Point

WIDTH, HEIGHT = 1120, 700  # in points: every window is at least this, whatever its pixels
LARGE = 1.3


class Frame(NamedTuple):
    """What was drawn where, so that the mouse can be told what it is on."""

    pen: Pen  # has the spots that can be clicked
    grid: Grid
    page: Page  # in the panel


def draw(surface: Surface, state: State, mouse: Point = (-1, -1)) -> Frame:
    scale = min(surface.width / WIDTH, surface.height / HEIGHT)
    pen = Pen(surface, scale, (-1, -1) if state.dialog else mouse)
    surface.fill(theme.NIGHT)
    rest = FRect(0, 0, surface.width / scale, surface.height / scale).inflate(-24, -16)
    times = LARGE if state.options.large_text else 1

    bars.header(pen, state, cut_top(rest, 34))
    bars.keys(pen, state, cut_bottom(rest, 28))
    if not state.editor:
        bars.timeline(pen, state, cut_bottom(rest, 34))
    page = panel.draw(pen, state, cut_right(rest, min(rest.w * 0.45, 520 * times)), times)
    bars.caption(pen, state, cut_bottom(rest, 44 * times), times)
    if not state.editor:
        bars.status(pen, state, cut_left(rest, 104))
    grid = board.draw(pen, state, rest, page.lit)
    if state.dialog:
        pen = Pen(surface, scale * times, mouse)
        draw_dialog(pen, state, state.dialog)
    return Frame(pen, grid, page)
