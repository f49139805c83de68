"""A column of blocks that is laid out first, and then drawn at some scroll."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import inf

from pygame import FRect

from kb import Formula, Sentence
from wumpus.session.background import Refused
from wumpus.session.commands import cap
from wumpus.session.forms import Choice
from wumpus.session.game.walkthrough import text_of
from wumpus.view.widgets import art, theme
from wumpus.view.widgets.layout import cut_left
from wumpus.view.widgets.pen import Click, Pen
from wumpus.view.widgets.theme import CARD, DIM, FAINT, LINE, PANEL, TEXT, Colour, mix
from wumpus.wording import capital
from wumpus.world.grid import Cell

FADE = 26  # points, at an edge that the page runs past

Paint = Callable[[FRect], object]
ScrollTo = Callable[[float], object]


@lru_cache(maxsize=512)
def _as_text(text: str | Formula | Sentence) -> str:
    """Kept, since printing a formula is slow, and a page is laid out for every frame."""
    return text_of(text) if isinstance(text, Formula) else str(text)


def draw_choices(pen: Pen, choices: Sequence[Choice], area: FRect) -> None:
    """Draw a button for each choice, with its key, from the left of the area."""
    for label, key, click in choices:
        pen.button(cut_left(area, pen.button_width(label, cap(key))), label, click, cap(key))


class Page:
    """A column of blocks. All are added first, and then those in view are drawn."""

    def __init__(self, pen: Pen, width: float, room: float = inf) -> None:
        self.pen, self.width = pen, width
        self.room = room  # the height that shows without scrolling
        self.height = 0.0
        self.focus = 0.0  # the height down to which the page should be in view
        self.lit: set[Cell] = set()  # cells that it speaks of, for the board to ring
        self.scroll = self.overflow = 0.0  # once drawn: how far it is scrolled, and could be
        self._pinned = 0  # how many of the blocks do not scroll
        self._blocks: list[tuple[FRect, Paint]] = []

    def add(self, height: float, paint: Paint, gap: float = 0) -> None:
        self._blocks.append((FRect(0, self.height, self.width, height), paint))
        self.height += height + gap

    def pin(self) -> None:
        """Keep the blocks so far in view, above those that scroll."""
        self._pinned = len(self._blocks)

    def space(self, height: float) -> None:
        self.height += height

    def heading(self, title: str, remark: str = "", colour: Colour = DIM) -> None:
        def paint(area: FRect) -> None:
            name = self.pen.text(title.upper(), 12, colour, True, midleft=area.midleft)
            room = area.right - name.right - 24
            note = self.pen.text(remark, 12, FAINT, False, room, midright=area.midright)
            rule = FRect(
                name.right + 8, area.centery, note.x - name.right - (16 if remark else 8), 1
            )
            self.pen.box(rule, mix(PANEL, LINE, 0.7), 0)

        self.space(8 if len(self._blocks) > self._pinned else 0)
        self.add(20, paint, 4)

    def text(
        self,
        text: str | Formula,
        size: float = 14,
        colour: Colour = TEXT,
        bold: bool = False,
        gap: float = 3,
    ) -> None:
        pen = self.pen
        image = pen.typeset(_as_text(text), size, colour, bold, self.width)

        def paint(area: FRect) -> None:
            pen.explain(pen.put(image, topleft=area.topleft), text)

        self.add(pen.size_of(image).y, paint, gap)

    def more(self, count: int) -> None:
        """Say how many things were left out of the list above, if any were."""
        if count > 0:
            self.text(f"and {count:,} more", 12, FAINT)

    def not_ready(self, refused: Refused | None, colour: Colour = DIM) -> None:
        """Say that an answer is still being worked out, or why it was refused."""
        if refused:
            self.text(capital(refused.cause.splitlines()[0]), 14, colour)
        else:
            self.text("Thinking…", 14, DIM)

    def cited(
        self,
        text: str | Formula | Sentence,
        remark: str,
        opacity: float = 1,
        colour: Colour = FAINT,
        size: float = 12,
    ) -> None:
        """A line with a remark at its right or, if they do not both fit, above it."""
        pen = self.pen
        line = pen.typeset(_as_text(text), 14, TEXT, False, self.width)
        note = pen.typeset(remark, size, colour, False, self.width, 2)
        (width, height), (note_width, note_height) = pen.size_of(line), pen.size_of(note)
        stacked = width + note_width + 12 > self.width

        def paint(area: FRect) -> None:
            pen.put(line, opacity, bottomleft=area.bottomleft)
            pen.explain(area, text)
            if stacked:
                pen.put(note, opacity, topleft=area.topleft)
            else:
                pen.put(note, opacity, midright=area.midright)

        if stacked:
            self.space(5)  # so that the remark is not read with the line above
        self.add(height + note_height if stacked else height, paint, 3)

    def chips(
        self,
        texts: Sequence[str | Formula | Sentence],
        size: float = 14,
        opacity: float = 1,
        label: str = "",
    ) -> None:
        """Short formulas side by side, on as many rows as they need, after any label."""
        pen, placed = self.pen, []
        indent = pen.width_of(label, 12) + 8 if label else 0
        place = FRect(indent - 4, 0, 0, 0)
        for text in texts:
            image = pen.typeset(_as_text(text), size, TEXT, False, self.width - indent - 14, 3)
            width, height = pen.size_of(image) + (14, 5)  # noqa: RUF005 (a vector sum)
            fits = place.right + 4 + width <= self.width
            corner = (place.right + 4, place.y) if fits else (indent, place.bottom + 4)
            placed.append((text, image, place := FRect(corner, (width, height))))

        def paint(area: FRect) -> None:
            pen.put(pen.typeset(label, 12, FAINT), opacity, topleft=(area.x, area.y + 3))
            for text, image, chip in placed:
                pen.box(chip.move(area.topleft), mix(PANEL, CARD, opacity), 6)
                pen.explain(chip.move(area.topleft), text)
                pen.put(image, opacity, center=chip.move(area.topleft).center)

        self.add(place.bottom, paint, 4)

    def row(
        self,
        icon: str,
        title: str | Formula,
        aside: str,
        detail: str,
        colour: Colour,
        click: Click | None = None,
        fill: Colour = CARD,
    ) -> None:
        """A card. The icon is a sprite's name, or else one character."""
        pen, left = self.pen, 42 if icon else 12
        side = pen.typeset(aside, 13, colour, True, self.width * 0.6, 1)
        head = pen.typeset(
            str(title), 14, TEXT, False, self.width - left - 18 - pen.size_of(side).x
        )
        body = pen.typeset(detail, 12.5, DIM, False, self.width - left - 8)
        rise = pen.size_of(head).y + 5

        def paint(area: FRect) -> None:
            hovered = click and pen.spot(area, str(title), click)
            pen.box(area, mix(fill, TEXT, 0.08) if hovered else fill)
            centre = (area.x + 21, area.y + min(area.h / 2, 22))
            if len(icon) > 1:
                pen.sprite(icon, centre, min(28, area.h - 6), tint=theme.ICONS.get(icon))
            else:
                pen.text(icon, 17, colour, True, center=centre)
            pen.explain(pen.put(head, topleft=(area.x + left, area.y + 5)), title)
            pen.put(side, topright=(area.right - 10, area.y + 6))
            pen.put(body, topleft=(area.x + left, area.y + rise))

        self.add(rise + (pen.size_of(body).y if detail else 0) + 5, paint, 4)

    def buttons(self, *buttons: Choice) -> None:
        self.add(30, partial(draw_choices, self.pen, buttons), 6)

    def draw(self, area: FRect, scroll: float | None, scroll_to: ScrollTo | None = None) -> None:
        """Draw the page at that scroll or, with None, at the one that shows the focus."""
        self.overflow = max(0, self.height - area.h)
        wanted = self.focus - area.h if scroll is None else scroll
        self.scroll = max(0, min(wanted, self.overflow))
        pinned = [block for block, _ in self._blocks[: self._pinned] if block.y < area.h / 2]
        top = pinned[-1].bottom + 3 if pinned else 0
        body = FRect(area.x, area.y + top, area.w, area.h - top)
        for index, (block, paint) in enumerate(self._blocks):
            view, rise = (area, 0.0) if index < len(pinned) else (body, self.scroll)
            if (placed := block.move(area.x, area.y - rise)).colliderect(view):
                with self.pen.within(view.inflate(8, 0)):
                    paint(placed)
        if self.overflow > 4:
            self._scroll_bar(body, scroll_to)

    def _scroll_bar(self, area: FRect, scroll_to: ScrollTo | None) -> None:
        """A scroll bar, and a fade at each edge that the page runs past."""
        pen, whole = self.pen, area.h + self.overflow
        fade = art.fade(pen.pixels(FRect(0, 0, area.w + 4, FADE)).size, pen.rgb(PANEL))
        if self.scroll > 4:
            pen.put(fade[0], midtop=area.midtop)
        if self.scroll < self.overflow - 8:
            pen.put(fade[1], midbottom=area.midbottom)
        bar, share = FRect(area.right + 5, area.y, 4, area.h), area.h / whole
        pen.box(bar, theme.BACKGROUND, 2)
        pen.box(FRect(bar.x, bar.y + self.scroll * share, bar.w, bar.h * share), FAINT, 2)
        if scroll_to:
            handle = bar.inflate(10, 0)
            pen.draggable(handle, "scroll bar", lambda at: scroll_to(at.y * whole - area.h / 2))
