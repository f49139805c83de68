"""A column of blocks that is laid out first, and then drawn at some scroll."""

from collections.abc import Callable, Sequence

from pygame import FRect

from wumpus.view.widgets import art
from wumpus.view.widgets.pen import Click, Pen
from wumpus.view.widgets.theme import CARD, DIM, FAINT, LINE, NIGHT, PANEL, TEXT, Colour, mix
from wumpus.world.grid import Cell

FADE = 26  # points, at an edge that the page runs past

Paint = Callable[[FRect], object]


class Page:
    """A column of blocks. All are added first, and then those in view are drawn."""

    def __init__(self, pen: Pen, width: float) -> None:
        self.pen, self.width = pen, width
        self.height = 0.0
        self.focus = 0.0  # the height down to which the page should be in view
        self.lit: set[Cell] = set()  # cells that it speaks of, for the board to ring
        self.scroll = self.overflow = 0.0  # once drawn: how far it is scrolled, and could be
        self._pinned = 0.0  # the height of the blocks that do not scroll
        self._blocks: list[tuple[FRect, Paint]] = []

    def add(self, height: float, paint: Paint, gap: float = 0) -> None:
        self._blocks.append((FRect(0, self.height, self.width, height), paint))
        self.height += height + gap

    def pin(self) -> None:
        """Keep the blocks so far in view, above those that scroll."""
        self._pinned = self.height

    def space(self, height: float) -> None:
        self.height += height

    def heading(self, title: str, remark: str = "", colour: Colour = DIM) -> None:
        def paint(area: FRect) -> None:
            name = self.pen.text(title.upper(), 12, colour, True, midleft=area.midleft)
            room = area.right - name.right - 24
            note = self.pen.text(remark, 12, FAINT, False, room, midright=area.midright)
            rule = FRect(
                name.right + 8, area.centery, note.x - name.right - 8 - 8 * bool(remark), 1
            )
            self.pen.box(rule, mix(PANEL, LINE, 0.7), 0)

        self.space(8 * bool(self.height))
        self.add(20, paint, 4)

    def text(
        self,
        text: str,
        size: float = 14,
        colour: Colour = TEXT,
        bold: bool = False,
        opacity: float = 1,
        gap: float = 3,
    ) -> None:
        image = self.pen.typeset(text, size, colour, bold, self.width)
        height = self.pen.size_of(image).y
        self.add(height, lambda area: self.pen.put(image, opacity, topleft=area.topleft), gap)

    def cited(
        self, text: str, remark: str, opacity: float = 1, colour: Colour = FAINT, size: float = 12
    ) -> None:
        """A line with a remark at its right or, if they do not both fit, above it."""
        pen = self.pen
        line = pen.typeset(text, 14, TEXT, False, self.width)
        note = pen.typeset(remark, size, colour, False, self.width, 2)
        (width, height), (note_width, note_height) = pen.size_of(line), pen.size_of(note)
        stacked = width + note_width + 12 > self.width

        def paint(area: FRect) -> None:
            pen.put(line, opacity, bottomleft=area.bottomleft)
            if stacked:
                pen.put(note, opacity, topleft=area.topleft)
            else:
                pen.put(note, opacity, midright=area.midright)

        self.space(5 * stacked)  # so that the remark is not read with the line above
        self.add(height + note_height * stacked, paint, 3)

    def chips(
        self, texts: Sequence[str], size: float = 13, fill: Colour = CARD, opacity: float = 1
    ) -> None:
        """Short formulas side by side, on as many rows as they need."""
        pen, placed, place = self.pen, [], FRect(-4, 0, 0, 0)
        for text in texts:
            image = pen.typeset(text, size, TEXT, False, self.width - 14, 3)
            width, height = pen.size_of(image) + (14, 5)  # noqa: RUF005 (a vector sum)
            fits = place.right + 4 + width <= self.width
            corner = (place.right + 4, place.y) if fits else (0, place.bottom + 4)
            placed.append((image, place := FRect(corner, (width, height))))

        def paint(area: FRect) -> None:
            for image, chip in placed:
                pen.box(chip.move(area.topleft), mix(PANEL, fill, opacity), 6)
                pen.put(image, opacity, center=chip.move(area.topleft).center)

        self.add(place.bottom, paint, 4)

    def row(
        self,
        icon: str,
        title: str,
        aside: str,
        detail: str,
        colour: Colour,
        opacity: float = 1,
        click: Click | None = None,
    ) -> None:
        """A card. The icon is a sprite's name, or else one character."""
        pen = self.pen
        side = pen.typeset(aside, 13, colour, True, self.width * 0.6, 1)
        head = pen.typeset(title, 14, TEXT, False, self.width - 60 - pen.size_of(side).x)
        body = pen.typeset(detail, 12, DIM, False, self.width - 50)
        rise = pen.size_of(head).y + 5

        def paint(area: FRect) -> None:
            hovered = click and pen.spot(area, title, click)
            pen.box(area, mix(mix(PANEL, CARD, opacity), TEXT, 0.08 * bool(hovered)))
            centre = (area.x + 21, area.y + min(area.h / 2, 22))
            if len(icon) > 1:
                pen.sprite(icon, centre, min(26, area.h - 6), opacity)
            else:
                pen.put(pen.typeset(icon, 17, colour, True), opacity, center=centre)
            pen.put(head, opacity, topleft=(area.x + 42, area.y + 5))
            pen.put(side, opacity, topright=(area.right - 10, area.y + 6))
            pen.put(body, opacity, topleft=(area.x + 42, area.y + rise))

        self.add(rise + pen.size_of(body).y * bool(detail) + 5, paint, 4)

    def buttons(self, *buttons: tuple[str, str, Click]) -> None:
        """Each is a label, a key and what it does."""

        def paint(area: FRect) -> None:
            for label, key, click in buttons:
                area.w = self.pen.button_width(label, key)
                self.pen.button(area, label, click, key)
                area.x = area.right + 6

        self.add(30, paint, 6)

    def draw(self, area: FRect, scroll: float | None) -> None:
        """Draw the page at that scroll or, with None, at the one that shows the focus."""
        pen, pinned = self.pen, min(self._pinned, area.h / 2)
        self.overflow = max(0, self.height - area.h)
        wanted = self.focus - area.h if scroll is None else scroll
        self.scroll = max(0, min(wanted, self.overflow))
        body = FRect(area.x, area.y + pinned, area.w, area.h - pinned)
        for block, paint in self._blocks:
            view, rise = (area, 0.0) if block.y < pinned else (body, self.scroll)
            if (placed := block.move(area.x, area.y - rise)).colliderect(view):
                with pen.within(view.inflate(8, 0)):
                    paint(placed)
        if self.overflow > 4:
            self._scroll_marks(body)

    def _scroll_marks(self, area: FRect) -> None:
        """A scroll bar, and a fade at each edge that the page runs past."""
        pen, share = self.pen, area.h / (area.h + self.overflow)
        fade = art.fade(pen.pixels(FRect(0, 0, area.w + 4, FADE)).size, PANEL)
        if self.scroll > 4:
            pen.put(fade[0], midtop=area.midtop)
        if self.scroll < self.overflow - 8:
            pen.put(fade[1], midbottom=area.midbottom)
        pen.box(FRect(area.right + 5, area.y, 4, area.h), NIGHT, 2)
        pen.box(FRect(area.right + 5, area.y + self.scroll * share, 4, area.h * share), FAINT, 2)
