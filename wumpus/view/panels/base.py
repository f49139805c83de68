"""The panel that lists the knowledge base, and unfolds a sentence into its steps to CNF."""

from functools import partial
from math import ceil

from pygame import FRect

from kb import MORE, Line
from wumpus.reasoning.questions import cells_of
from wumpus.session.game.listing import PAGE_LENGTH, Conversion, Listing
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.layout import cut_left, cut_right
from wumpus.view.widgets.page import FADE, Page
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.slider import Slider
from wumpus.wording import capital, counted
from wumpus.world.grid import label

ROW = 38  # points


def write(page: Page, state: State) -> None:
    listing, fresh = state.browser.listing()
    if not isinstance(listing, Listing):
        page.not_ready(listing)
        return
    page.add(42, partial(_title, page.pen, state, listing, fresh), 4)
    if listing.matching > PAGE_LENGTH:
        page.add(26, partial(_pages, page.pen, state, listing), 6)
    page.pin()
    pinned = page.height
    if not listing.lines:
        page.text("No sentence that has been told so far names this cell.", 14, theme.DIM)
    for line in listing.lines:
        top = page.height
        page.add(ROW, partial(_row, page, state, line, line.number > listing.told), 3)
        if line.number == state.browser.unfolded:
            _conversion(page, state, line)
            # As much of it as fits comes into view, but its first row does not scroll away.
            page.focus = min(page.height, top - pinned - FADE + page.room)


def _title(pen: Pen, state: State, listing: Listing, fresh: bool, area: FRect) -> None:
    title = f"{counted(listing.told, 'sentence')}, the latest first"
    advice = "Click a cell to filter them, or a sentence for its CNF."
    if cell := state.browser.cell:
        title = f"{listing.matching:,} of {counted(listing.told, 'sentence')} name {label(cell)}"
        advice = "Click a sentence for its steps to CNF."
        button = cut_right(area, pen.button_width("Show all")).inflate(0, -12)
        pen.button(button, "Show all", partial(state.show_base, None))
    pen.text(title, 15, bold=True, width=area.w, topleft=area.topleft)
    words = advice if fresh else "Thinking…"
    pen.text(words, 12.5, theme.DIM, width=area.w, bottomleft=(area.x, area.bottom - 3))


def _pages(pen: Pen, state: State, listing: Listing, area: FRect) -> None:
    current, last = listing.first // PAGE_LENGTH, ceil(listing.matching / PAGE_LENGTH) - 1

    def turn_to(page: int) -> None:
        state.browser.turn_to(min(page, last))
        state.panel.scroll = None

    pen.button(cut_left(area, 30), "‹", partial(turn_to, current - 1))
    pen.button(cut_left(area, 30), "›", partial(turn_to, current + 1))
    counter = cut_right(area, pen.width_of(f"page {last + 1:,} of {last + 1:,}", 13))
    pen.text(f"page {current + 1:,} of {last + 1:,}", 13, theme.DIM, midright=counter.midright)
    Slider("pages", area, last).draw(pen, min(state.browser.page, last), turn_to)


def _row(page: Page, state: State, line: Line, supposed: bool, area: FRect) -> None:
    pen, unfolded = page.pen, line.number == state.browser.unfolded

    def toggle() -> None:
        state.browser.toggle(line.number)
        # A row in the lower half moves up, so that what it unfolds is in view.
        low = area.y > page.room / 2 and not unfolded
        state.panel.scroll = None if low else page.scroll

    hovered = pen.spot(area, f"sentence {line.number}", toggle)
    whole = MORE not in line.formula.symbols()  # if not, it is about the cave and no few cells
    if whole and (hovered or (unfolded and not page.lit)):
        page.lit = set(cells_of(line.formula)) - {state.selected}
    fill = theme.mix(theme.CARD, theme.TEXT, 0.08) if hovered else theme.CARD
    pen.box(area, fill, 6, theme.ACCENT if unfolded else None)
    pen.text("▾" if unfolded else "▸", 13, theme.DIM, center=(area.x + 13, area.centery))
    left, room = area.x + 26, area.w - 34
    if not unfolded:  # or the words would cover the steps that the click has just opened
        pen.explain(area, line.formula)
    pen.text(line.text(), 14, width=room, topleft=(left, area.y + 2))
    source = f"{'supposed, not told' if supposed else format(line.number, ',')} · {line.reason}"
    pen.text(source, 11.5, theme.FAINT, width=room, bottomleft=(left, area.bottom - 2))


def _conversion(page: Page, state: State, line: Line) -> None:
    assert line.premise
    conversion = state.adviser.conversion(line.premise)
    if not isinstance(conversion, Conversion):
        words = f"Its CNF is not shown: {conversion.cause}." if conversion else "Thinking…"
        page.text(words, 13, theme.DIM, gap=8)
        return
    page.space(3)
    for number, (reason, formula) in enumerate(conversion.steps, 1):
        page.text(f"{number}. {capital(reason)}", 12, theme.ACCENT, True, gap=0)
        page.text(formula, 13, gap=5)
    page.text(conversion.conclusion, 12, theme.SAFE, True)
    page.chips(conversion.clauses, 12.5)
    page.more(conversion.more_clauses)
    page.space(8)
