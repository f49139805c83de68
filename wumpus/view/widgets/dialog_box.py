"""How a dialog and a text field look."""

from functools import lru_cache, partial

from pygame import FRect, Surface

from wumpus.session import commands
from wumpus.session.dialogs.forms import Dialog, Field
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Click, Pen
from wumpus.wording import capital

PADDING = 24
COLUMN_WIDTH, COLUMN_ROWS, ROW_HEIGHT = 266, 16, 24  # in large text, the keys just fit


def draw_dialog(pen: Pen, state: State, dialog: Dialog) -> None:
    pen.surface.blit(_veil(pen.surface.size))
    columns = _columns(dialog.table)
    page = Page(pen, max(460, COLUMN_WIDTH * len(columns)))
    page.text(dialog.title, 20, bold=True, gap=8)
    if dialog.text:
        page.text(dialog.text, 14, theme.DIM, gap=12)
    for index in range(len(dialog.fields)):
        page.add(34, partial(_labelled, pen, dialog, index), 8)
    if columns:
        page.add(ROW_HEIGHT * max(map(len, columns)), partial(_table, pen, columns))
    if message := dialog.error or (state.notice if dialog.fields else ""):
        page.text(capital(message), 14, theme.PIT if dialog.error else theme.DIM)
    page.space(10)
    page.buttons(
        *((choice.label, commands.cap(choice.key), choice.run) for choice in dialog.choices),
        ("Cancel" if dialog.choices else "Close", "Esc", lambda: setattr(state, "dialog", None)),
    )
    area = FRect(0, 0, page.width, page.height)
    area.center = pen.size_of(pen.surface) / 2
    pen.box(area.inflate(2 * PADDING, 2 * PADDING - 8), theme.PANEL, 14, theme.LINE)
    page.draw(area, 0)


def draw_field(pen: Pen, field: Field, area: FRect, focused: bool, click: Click) -> None:
    pen.spot(area, field.label, click)
    pen.box(area, theme.NIGHT, 7, theme.ACCENT if focused else theme.LINE)
    inner = area.inflate(-20, -4)
    first = max(0, min(field.caret, len(field.text)) - 150)  # more than can be seen
    caret = pen.width_of(field.text[first : field.caret], 14)
    left = inner.x - max(0, caret - inner.w)
    shown = field.text[first : first + 250]
    with pen.within(inner.inflate(4, 0)):
        if focused and field.selected:
            selection = FRect(left - 1, area.centery - 10, pen.width_of(shown, 14) + 1, 20)
            pen.box(selection, theme.mix(theme.NIGHT, theme.ACCENT, 0.35), 0)
        ink = theme.TEXT if shown else theme.FAINT
        pen.text(shown or field.prompt, 14, ink, midleft=(left, area.centery))
        if focused:
            pen.box(FRect(left + caret - 0.5, area.centery - 9, 1.5, 18), theme.ACCENT, 0)


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int]) -> Surface:
    veil = Surface(size)
    veil.fill(theme.NIGHT)
    veil.set_alpha(190)
    return veil


def _labelled(pen: Pen, dialog: Dialog, index: int, area: FRect) -> None:
    field = dialog.fields[index]
    indent = max(pen.width_of(other.label, 14) for other in dialog.fields) + 16
    pen.text(field.label, 14, midleft=area.midleft)
    box = FRect(area.x + indent, area.y, area.w - indent, area.h)
    draw_field(pen, field, box, index == dialog.focus, lambda: setattr(dialog, "focus", index))


def _columns(table: dict[str, list[tuple[str, str]]]) -> list[list[tuple[str, str]]]:
    """A row with no key is a heading."""
    columns: list[list[tuple[str, str]]] = []
    for heading, rows in table.items():
        if not columns or len(columns[-1]) + len(rows) >= COLUMN_ROWS:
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
