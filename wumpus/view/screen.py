"""One frame: where everything goes."""

from functools import partial

from pygame import FRect, Surface

from wumpus.view import (
    bars,
    blind_page,
    board,
    editor_page,
    reasoning_page,
    review_page,
    theme,
    why_page,
)
from wumpus.view.dialog_box import draw_dialog
from wumpus.view.page import Page
from wumpus.view.pen import Pen, Point
from wumpus.view.state import State, Tab

WIDTH, HEIGHT = 1120, 700  # in points: every window is at least this, whatever its pixels
GAP = 12
LARGE = 1.3

PAGES = {
    Tab.REASONING: reasoning_page.write,
    Tab.WHY: why_page.write,
    Tab.REVIEW: review_page.write,
}


def draw(surface: Surface, state: State, mouse: Point = (-1, -1)) -> Pen:
    scale = min(surface.width / WIDTH, surface.height / HEIGHT)
    pen = Pen(surface, scale, (-1, -1) if state.dialog else mouse)
    surface.fill(theme.NIGHT)
    rest = FRect(0, 0, surface.width / scale, surface.height / scale).inflate(-2 * GAP, -16)
    times = LARGE if state.large_text else 1

    bars.header(pen, state, _top(rest, 34))
    bars.keys(pen, state, _bottom(rest, 28))
    if not state.editor:
        bars.timeline(pen, state, _bottom(rest, 34))
    panel = _right(rest, min(rest.w * (0.46 if state.large_text else 0.44), 520 * times))
    _panel(pen, state, panel, times)
    bars.caption(pen, state, _bottom(rest, 44 * times), times)
    if not state.editor:
        bars.status(pen, state, _left(rest, 104))
    board.draw(pen, state, rest)
    if state.dialog:
        pen = Pen(surface, scale * times, mouse)
        draw_dialog(pen, state, state.dialog)
    return pen


def _panel(pen: Pen, state: State, area: FRect, times: float) -> None:
    pen.box(area, theme.PANEL, 12)
    inner = area.inflate(-28, -20)
    write = editor_page.write if state.editor else PAGES[state.tab]
    if state.blind and not state.editor and not (state.over and state.tab is Tab.REVIEW):
        write = blind_page.write
    if not state.editor:
        tabs = _top(inner, 30)
        for index, (tab, key) in enumerate(zip(Tab, ("Esc", "W", "V"), strict=True)):
            place = FRect(tabs.x + index * (tabs.w + 6) / 3, tabs.y, (tabs.w - 12) / 3, tabs.h)
            pen.button(place, tab, partial(state.open_tab, tab), key, tab is state.tab)
    pen, inner = pen.enlarged(times), FRect([edge / times for edge in inner])
    if write is reasoning_page.write:
        reasoning_page.phases(pen, state, _top(inner, 22))
    elif write is why_page.write:
        why_page.question_box(pen, state, _top(inner, 32))
    state.lit = set()
    page = Page(pen, inner.w)
    write(page, state)
    state.scrolled = page.draw(inner, state.scroll)
    state.overflow = max(0, page.height - inner.h) * times


def _top(area: FRect, height: float) -> FRect:
    """Each of these cuts a strip off the area, and returns it."""
    strip = FRect(area.x, area.y, area.w, height)
    area.update(area.x, strip.bottom + 8, area.w, area.h - height - 8)
    return strip


def _bottom(area: FRect, height: float) -> FRect:
    area.h -= height + 8
    return FRect(area.x, area.bottom + 8, area.w, height)


def _left(area: FRect, width: float) -> FRect:
    strip = FRect(area.x, area.y, width, area.h)
    area.update(strip.right + 8, area.y, area.w - width - 8, area.h)
    return strip


def _right(area: FRect, width: float) -> FRect:
    area.w -= width + GAP
    return FRect(area.right + GAP, area.y, width, area.h)
