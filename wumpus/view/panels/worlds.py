"""The possible worlds as small maps, under a bar in which their weights add up."""

from functools import partial

from pygame import FRect

from wumpus.session.game.worlds import WorldSteps
from wumpus.session.state import State
from wumpus.view.board.cave_map import draw_small
from wumpus.view.board.tiles import Look
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour, mix
from wumpus.wording import deadly, percent
from wumpus.world.grid import Cell

LARGEST_CELL, TALLEST_MAP, MARGIN, WORDS, GAP = 44, 150, 6, 20, 6  # points
NOT_FOR_MAPS = 250  # points of the panel's height, for the verdict, the sum and the conclusion
MOST_TERMS = 5  # of the sum that is written out


def write(page: Page, state: State, steps: WorldSteps, shown: int, moment: int) -> None:
    """The first so many worlds. The one whose number is `moment` stands out."""
    if steps.weighted:
        page.add(36, partial(_sum, page.pen, steps, shown), 6)
        page.pin()
        page.text(" ".join([steps.method, *steps.notes]), 12.5, theme.DIM, gap=6)
    else:
        page.heading("Models", "your axioms give them no weights")

    columns, rows = len(steps.columns), len(steps.rows)
    smallest = 30 if len(steps.pictures) <= 6 else 22  # of a cell
    across = max(1, int((page.width + GAP) // max(104, columns * smallest + 2 * MARGIN + GAP)))
    across = min(across, max(3, len(steps.pictures)))
    width = (page.width + GAP) / across - GAP
    tallest = min(TALLEST_MAP, max(50, page.room - NOT_FOR_MAPS))
    unit = page.pen.whole_pixels(min(LARGEST_CELL, (width - 2 * MARGIN) / columns, tallest / rows))

    def paint(first: int, area: FRect) -> None:
        for index in range(first, min(first + across, shown)):
            card = FRect(area.x + (index - first) * (width + GAP), area.y, width, area.h)
            if page.pen.spot(card, f"world {index + 1}"):
                page.lit = set(steps.moments[index + 1].cells)
            _world(page.pen, state, steps, index, card, unit, index + 1 == moment)

    for first in range(0, shown, across):
        page.add(unit * rows + 2 * MARGIN + WORDS, partial(paint, first), GAP)


def _colour(steps: WorldSteps, query: bool) -> Colour:
    if steps.of_danger:
        return theme.PIT if query else theme.SAFE
    return theme.ACCENT if query else theme.FAINT


def _sum(pen: Pen, steps: WorldSteps, shown: int, area: FRect) -> None:
    bar = FRect(area.x, area.bottom - 12, area.w, 12)
    pen.box(bar, theme.CARD, 0)
    left = bar.x
    for picture in steps.pictures[:shown]:
        width = bar.w * picture.world.weight
        if width > 1:
            pen.box(FRect(left, bar.y, width - 1, bar.h), _colour(steps, picture.world.query), 0)
        left += width

    terms = [picture.amount for picture in steps.pictures[:shown] if picture.world.query]
    total = steps.total(shown)
    words = f"{percent(total, 1)} so far"
    if not any(picture.world.query for picture in steps.pictures[shown:]):
        words = deadly(total) if steps.of_danger else f"{percent(total)} likely"
    result = pen.text(words, 15, _colour(steps, True), True, topright=area.topright)
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 2 : -1] = ["…"]
    if terms:
        place = result.x - 6, result.centery
        pen.text(" + ".join(terms) + "  ≈", 13, width=result.x - area.x - 6, midright=place)


def _world(
    pen: Pen, state: State, steps: WorldSteps, index: int, card: FRect, unit: float, latest: bool
) -> None:
    world, word, amount = steps.pictures[index]
    colour, known = _colour(steps, world.query), state.session.known

    def look(cell: Cell) -> Look:
        return Look(known.at(cell).felt_only, world.letters(cell), cell in steps.cells)

    pen.box(card, mix(theme.PANEL, colour, 0.14), 7, theme.GOLD if latest else None)
    area = FRect(0, card.y + MARGIN, unit * len(steps.columns), unit * len(steps.rows))
    area.centerx = card.centerx
    draw_small(pen, area, steps.columns, steps.rows, look, steps.named)
    middle = card.bottom - WORDS / 2 - 3
    pen.text(word, 12, colour, midleft=(card.x + MARGIN, middle))
    pen.text(amount, 12, bold=steps.weighted, midright=(card.right - MARGIN, middle))
