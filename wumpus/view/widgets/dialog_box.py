"""How a dialog and a text field look."""

from functools import lru_cache, partial

from pygame import FRect, Surface

from wumpus.session.forms import Choice, Dialog, Field
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.layout import cut_bottom, cut_right
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Click, Pen
from wumpus.wording import capital

PADDING = 24
MENU_WIDTH = 330
COLUMN_WIDTH, ROW_HEIGHT = 262, 24  # of the list of keys


def draw_dialog(pen: Pen, state: State, dialog: Dialog) -> None:
    screen = FRect((0, 0), pen.size_of(pen.surface))
    close = partial(setattr, state, "dialog", None)
    if dialog.is_menu:
        pen.spot(screen, "outside the menu", close)
        _menu(pen, dialog, screen)
        return
    pen.surface.blit(_veil(pen.surface.size, pen.rgb(theme.BACKGROUND)))
    widest, tallest = screen.w - 3 * PADDING, screen.h - 3 * PADDING - 38
    page = _contents(pen, dialog, widest, state.notice if dialog.fields else "")
    foot = Page(pen, page.width)
    foot.buttons(*dialog.choices, Choice("Cancel" if dialog.choices else "Close", "escape", close))
    area = FRect(0, 0, page.width, min(page.height, tallest) + 8 + foot.height)
    area.center = screen.center
    pen.box(area.inflate(2 * PADDING, 2 * PADDING - 8), theme.PANEL, 14, theme.LINE)
    foot.draw(cut_bottom(area, foot.height), 0)
    page.draw(area, dialog.scroll, partial(setattr, dialog, "scroll"))
    dialog.scroll = page.scroll


def _contents(pen: Pen, dialog: Dialog, widest: float, notice: str) -> Page:
    columns = _columns(dialog.table, int(widest // COLUMN_WIDTH))
    page = Page(pen, min(widest, max(520, COLUMN_WIDTH * len(columns))))
    page.text(dialog.title, 20, bold=True, gap=8)
    if dialog.text:
        page.text(dialog.text, 14, theme.DIM, gap=12)
    for index, field in enumerate(dialog.fields):
        if not field.beside:
            page.add(34, partial(_row_of_fields, pen, dialog, index), 8)
    if message := dialog.error or notice:
        page.text(capital(message), 14, theme.PIT if dialog.error else theme.DIM, gap=8)
    page.pin()
    for title, run, detail, icon, aside in dialog.items:
        page.row(icon, title, aside, detail, theme.FAINT, run)
    if columns:
        page.add(ROW_HEIGHT * max(map(len, columns)), partial(_table, pen, columns))
    return page


def _menu(pen: Pen, dialog: Dialog, screen: FRect) -> None:
    page = Page(pen, MENU_WIDTH)
    for title, run, _, icon, aside in dialog.items:
        colour = theme.ACCENT if icon else theme.FAINT
        page.row(icon or " ", title, aside, "", colour, run, theme.PANEL)
    area = FRect(screen.right - MENU_WIDTH - 20, 52, MENU_WIDTH, page.height)
    pen.box(area.inflate(16, 12).move(0, -2), theme.PANEL, 10, theme.LINE)
    page.draw(area, 0)


def draw_field(pen: Pen, field: Field, area: FRect, focused: bool, click: Click) -> None:
    pen.spot(area, field.label, click)
    pen.box(area, theme.BACKGROUND, 7, theme.ACCENT if focused else theme.LINE)
    inner = area.inflate(-20, -4)
    first = max(0, min(field.caret, len(field.text)) - 150)  # more than can be seen
    caret = pen.width_of(field.text[first : field.caret], 14)
    left = inner.x - max(0, caret - inner.w)
    shown = field.text[first : first + 250]
    with pen.within(inner.inflate(4, 0)):
        if focused and field.selected:
            selection = FRect(left - 1, area.centery - 10, pen.width_of(shown, 14) + 1, 20)
            pen.box(selection, theme.mix(theme.BACKGROUND, theme.ACCENT, 0.35), 0)
        ink = theme.TEXT if shown else theme.FAINT
        pen.text(shown or field.prompt, 14, ink, midleft=(left, area.centery))
        if focused:
            pen.box(FRect(left + caret - 0.5, area.centery - 9, 1.5, 18), theme.ACCENT, 0)


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int], colour: theme.RGB) -> Surface:
    veil = Surface(size)
    veil.fill(colour)
    veil.set_alpha(190)
    return veil


def _row_of_fields(pen: Pen, dialog: Dialog, index: int, area: FRect) -> None:
    if index + 1 < len(dialog.fields) and dialog.fields[index + 1].beside:
        _labelled(pen, dialog, index + 1, cut_right(area, area.w * 0.45))
        area.w -= 8
    _labelled(pen, dialog, index, area)


def _labelled(pen: Pen, dialog: Dialog, index: int, area: FRect) -> None:
    field = dialog.fields[index]
    column = [other for other in dialog.fields if other.beside == field.beside]
    indent = max(pen.width_of(other.label, 14) for other in column) + 16
    pen.text(field.label, 14, midleft=area.midleft)
    box = FRect(area.x + indent, area.y, area.w - indent, area.h)
    for text in reversed(field.suggestions):
        choose = partial(setattr, field, "text", text)
        pen.button(cut_right(box, 62), text, choose, on=text == field.text)
    draw_field(pen, field, box, index == dialog.focus, lambda: setattr(dialog, "focus", index))


def _columns(table: dict[str, list[tuple[str, str]]], most: int) -> list[list[tuple[str, str]]]:
    """Share the groups of keys among at most so many columns. A row with no key is a heading."""
    height = max(16, 1.2 * sum(len(rows) + 1 for rows in table.values()) / max(1, most))
    columns: list[list[tuple[str, str]]] = []
    for heading, rows in table.items():
        if not columns or (len(columns[-1]) + len(rows) >= height and len(columns) < most):
            columns.append([])
        columns[-1] += [("", heading), *rows]
    return columns


def _table(pen: Pen, columns: list[list[tuple[str, str]]], area: FRect) -> None:
    for column, rows in enumerate(columns):
        left = area.x + column * COLUMN_WIDTH
        for row, (keys, words) in enumerate(rows):
            x, y = left, area.y + ROW_HEIGHT * (row + 0.5)
            for key in keys.split():
                x = pen.keycap(key, x, y).right + 3
            if keys:
                pen.text(words, 13, midleft=(left + 106, y))
            else:
                pen.text(words.upper(), 12, theme.ACCENT, True, midleft=(left, y + 3))
