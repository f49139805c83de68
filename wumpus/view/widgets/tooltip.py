"""The box beside the mouse that says a symbol or a sentence in words."""

from pygame import FRect

from kb import Op, as_formula
from wumpus.session.plain_words import in_words
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Pen
from wumpus.wording import capital
from wumpus.world.grid import Size

WIDTH = 400  # points


def lines(pen: Pen, size: Size) -> list[str]:
    """The words for the sentence under the mouse, and then for the symbol."""
    formulas = dict.fromkeys(map(as_formula, pen.pointed_at))
    return [
        f"{formula.name} means “{words}”" if formula.op is Op.SYMBOL else capital(words) + "."
        for formula in sorted(formulas, key=lambda formula: formula.op is Op.SYMBOL)
        if (words := in_words(formula, size))
    ]


def draw(pen: Pen, size: Size) -> None:
    if not (texts := lines(pen, size)):
        return
    page = Page(pen, min(WIDTH, max(pen.width_of(text, 14) for text in texts) + 4))
    for index, text in enumerate(texts):
        page.text(text, 14, theme.DIM if index else theme.TEXT)
    screen, mouse = FRect((0, 0), pen.size_of(pen.surface)), pen.pointer
    box = FRect(mouse.x - 30, mouse.y + 22, page.width + 24, page.height + 14)
    if box.bottom > screen.bottom:
        box.bottom = mouse.y - 14
    box.clamp_ip(screen.inflate(-8, -8))
    pen.box(box, theme.CARD, 8, theme.ACCENT)
    page.draw(FRect(box.x + 12, box.y + 8, page.width, page.height), 0)
