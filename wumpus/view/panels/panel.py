"""The panel's tabs, and the page that each one shows."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wumpus.session.own_agent import shows_own_base
from wumpus.session.panel import Tab
from wumpus.session.state import State
from wumpus.view.panels import base, editor, own_agent, practice, reasoning, review, rules, why
from wumpus.view.widgets import theme
from wumpus.view.widgets.layout import cut_top
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Button, Pen

Writer = Callable[[Page, State], None]

PAGES: dict[Tab, Writer] = {
    Tab.RULES: rules.write,
    Tab.REASONING: reasoning.write,
    Tab.WHY: why.write,
    Tab.BASE: base.write,
    Tab.REVIEW: review.write,
}


def draw(pen: Pen, state: State, area: FRect, times: float) -> Page:
    """Draw the open tab's page, with its text that many times the usual size."""
    pen.box(area, theme.PANEL, 12)
    inner = area.inflate(-28, -20)
    if tabs := _tabs(state):
        chosen = state.panel.tab
        buttons = [Button(tab, partial(state.panel.open, tab), tab is chosen) for tab in tabs]
        pen.button_row(cut_top(inner, 30), buttons)
    page = Page(pen.enlarged(times), inner.w / times, inner.h / times)
    write = _writer(state)
    if write in (why.write, base.write):
        own_agent.note_on_logic(page, state)
    write(page, state)
    scroll_to = partial(setattr, state.panel, "scroll")
    page.draw(FRect([edge / times for edge in inner]), state.panel.scroll, scroll_to)
    return page


def _writer(state: State) -> Writer:
    if state.practising:
        return practice.write
    if state.editor:
        return editor.write
    if state.options.blind and not (state.playback.over and state.panel.tab is Tab.REVIEW):
        return rules.write
    if state.panel.tab is Tab.BASE and shows_own_base(state.playback):
        return own_agent.write_base
    return PAGES[state.panel.tab]


def _tabs(state: State) -> list[Tab]:
    """The tabs that have something to show. A blind game has only its review, at the end."""
    if state.editor or state.practising:
        return []
    if state.options.blind:
        return [Tab.RULES, Tab.REVIEW] if state.playback.over else []
    return list(PAGES)
