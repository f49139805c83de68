"""Drawing in points, which are as many pixels as the window's size calls for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2

from kb import Formula, Sentence, symbol
from wumpus.view.widgets import art
from wumpus.view.widgets.theme import ACCENT, BACKGROUND, CARD, DIM, LINE, RGB, TEXT, Colour, mix

Point = tuple[float, float] | Vector2
Click = Callable[[], object]
Drag = Callable[[Vector2], object]  # given how far across and down a spot the mouse is, from 0 to 1

LARGEST_PLATE = 6000  # square points; a larger box is quicker to fill than to remember


class Spot(NamedTuple):
    """A part of the last frame that answers to the mouse."""

    area: Rect  # in pixels
    name: str
    click: Click | None = None
    drag: Drag | None = None


class Button(NamedTuple):
    """One of a row of buttons, of which the user chooses one."""

    label: str
    click: Click
    on: bool = False


class Pen:
    """Draws one frame on a surface, and notes the spots that can be clicked."""

    def __init__(
        self, surface: Surface, scale: float, mouse: Point = (-1, -1), light: bool = False
    ) -> None:
        self.surface, self.scale, self.mouse, self.light = surface, scale, mouse, light
        self.spots: list[Spot] = []
        self.pointed_at: list[Formula | Sentence] = []  # to be said in words

    def enlarged(self, times: float) -> "Pen":
        """A pen for the same frame, that draws everything that many times as large."""
        pen = copy(self)
        pen.scale *= times
        return pen

    @property
    def pointer(self) -> Vector2:
        """Where the mouse is, in points."""
        return Vector2(self.mouse) / self.scale

    def whole_pixels(self, length: float) -> float:
        """The length, rounded down so that tiles of that side join exactly."""
        return int(length * self.scale) / self.scale

    def rgb(self, colour: Colour) -> RGB:
        return colour.light if self.light else colour.dark

    def plate(
        self,
        size: tuple[int, int],
        corner: int,
        fill: Colour | None,
        edge: Colour | None,
        width: int,
    ) -> Surface:
        """A rectangle with round corners. Its measures are in pixels."""
        return art.plate(size, corner, fill and self.rgb(fill), edge and self.rgb(edge), width)

    def pixels(self, area: FRect) -> Rect:
        scale = self.scale
        left, top = round(area.left * scale), round(area.top * scale)
        return Rect(left, top, round(area.right * scale) - left, round(area.bottom * scale) - top)

    @contextmanager
    def within(self, area: FRect) -> Iterator[None]:
        outer = self.surface.get_clip()
        self.surface.set_clip(outer.clip(self.pixels(area)))
        yield
        self.surface.set_clip(outer)

    def in_view(self) -> FRect:
        """The area outside which nothing that is drawn would show."""
        return FRect([edge / self.scale for edge in self.surface.get_clip()])

    def spot(self, area: FRect, name: str, click: Click | None = None) -> bool:
        """Make the area clickable, and say whether the mouse is over it."""
        visible = self.pixels(area).clip(self.surface.get_clip())
        self.spots.append(Spot(visible, name, click))
        return visible.collidepoint(self.mouse)

    def draggable(self, area: FRect, name: str, drag: Drag) -> None:
        """Have the area follow the mouse, from a press on it until the release."""
        self.spots.append(Spot(self.pixels(area), name, drag=drag))

    def explain(self, area: FRect, sentence: str | Formula | Sentence) -> None:
        """Have the sentence said in words while the mouse is over the area, unless it is text."""
        if not isinstance(sentence, str) and self._under_mouse(self.pixels(area)):
            self.pointed_at.append(sentence)

    def _under_mouse(self, rect: Rect) -> bool:
        return rect.collidepoint(self.mouse) and self.surface.get_clip().collidepoint(self.mouse)

    def box(self, area: FRect, fill: Colour, radius: float = 8, edge: Colour | None = None) -> None:
        rect, corner = self.pixels(area), round(radius * self.scale)
        width = max(1, round(1.2 * self.scale)) if edge else 0
        if min(rect.size) <= 2 * width or not corner:
            self._fill(rect, fill)
        elif area.w * area.h < LARGEST_PLATE or min(rect.size) < 2 * corner:
            self.surface.blit(self.plate(rect.size, corner, fill, edge, width), rect)
        elif edge:
            self.box(area, edge, radius)
            self.box(area.inflate(-2.4, -2.4), fill, radius - 1.2)
        else:
            disc = self.plate((2 * corner, 2 * corner), corner, fill, None, 0)
            for name in ("topleft", "topright", "bottomleft", "bottomright"):
                self.surface.blit(disc, disc.get_rect(**{name: getattr(rect, name)}))
            cap = Rect(rect.x + corner, rect.y, rect.w - 2 * corner, corner)
            for part in (rect.inflate(0, -2 * corner), cap, cap.move(0, rect.h - corner)):
                self._fill(part, fill)

    def _fill(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(self.rgb(colour), rect.clip(self.surface.get_clip()))

    def frame(self, area: FRect, colour: Colour, width: float, radius: float) -> None:
        rect, thickness = self.pixels(area), max(1, round(width * self.scale))
        if min(rect.size) > 2 * thickness:
            corner = round(radius * self.scale)
            self.surface.blit(self.plate(rect.size, corner, None, colour, thickness), rect)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        pygame.draw.aacircle(
            self.surface, self.rgb(colour), Vector2(centre) * self.scale, radius * self.scale
        )

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        for start, end in pairwise(map(Vector2, points)):
            if start != end:
                side = (end - start).rotate(90).normalize() * max(0, width - 1 / self.scale) / 2
                self.polygon([start + side, end + side, end - side, start - side], colour)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        points = [Vector2(corner) * self.scale for corner in corners]
        pygame.draw.aalines(self.surface, self.rgb(colour), True, points)
        pygame.draw.polygon(
            self.surface, self.rgb(colour), [(round(x), round(y)) for x, y in points]
        )

    def arrowhead(self, tip: Point, towards: Point, length: float, colour: Colour) -> None:
        back = -Vector2(towards).normalize() * length
        self.polygon([tip, tip + back.rotate(28), tip + back.rotate(-28)], colour)

    def put(self, image: Surface, opacity: float = 1, **anchor: Point) -> FRect:
        """`anchor` is any one point of a rectangle, as in `center=(x, y)`."""
        ((name, (x, y)),) = anchor.items()
        rect = image.get_rect(**{name: (round(x * self.scale), round(y * self.scale))})
        if isinstance(image, art.Text) and opacity > 0.5 and self._under_mouse(rect):
            for place, name in image.symbols:
                if place.move(rect.topleft).collidepoint(self.mouse):
                    self.pointed_at.append(symbol(name))
        if opacity < 1:
            image = image.copy()
            image.set_alpha(round(255 * max(0, opacity)))
        self.surface.blit(image, rect)
        return FRect([edge / self.scale for edge in rect])

    def sprite(
        self,
        name: str,
        centre: Point,
        side: float,
        opacity: float = 1,
        angle: float = 0,
        tint: Colour | None = None,
    ) -> None:
        image = art.sprite(name, max(1, round(side * self.scale)), round(angle) % 360)
        self.put(art.tinted(image, self.rgb(tint)) if tint else image, opacity, center=centre)

    def typeset(
        self,
        text: str,
        size: float = 14,
        colour: Colour = TEXT,
        bold: bool = False,
        width: float = 4000,
        lines: int = art.MOST_LINES,
    ) -> Surface:
        pixels, room = round(size * self.scale), round(width * self.scale)
        return art.typeset(text, pixels, colour, bold, room, lines, self.light)

    def text(
        self,
        text: str,
        size: float = 14,
        colour: Colour = TEXT,
        bold: bool = False,
        width: float = 4000,
        **anchor: Point,
    ) -> FRect:
        """One line, cut short if it is wider than that."""
        return self.put(self.typeset(text, size, colour, bold, width, 1), 1, **anchor)

    def size_of(self, image: Surface) -> Vector2:
        return Vector2(image.size) / self.scale

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        return art.font(round(size * self.scale), bold).size(text)[0] / self.scale

    def keycap(self, key: str, left: float, middle: float) -> FRect:
        cap = FRect(left, middle - 10, self.keycap_width(key), 20)
        self.box(cap, BACKGROUND, 5, LINE)
        self.text(key, 11, DIM, True, center=cap.center)
        return cap

    def keycap_width(self, key: str) -> float:
        return max(20, self.width_of(key, 11, True) + 11) if key else -6

    def button_width(self, label: str, key: str = "") -> float:
        return self.width_of(label, 13) + self.keycap_width(key) + (20 if key else 30)

    def button(
        self,
        area: FRect,
        label: str,
        click: Click,
        key: str = "",
        on: bool = False,
        fill: Colour = CARD,
    ) -> None:
        hovered = self.spot(area, label, click)
        fill = mix(CARD, ACCENT, 0.25) if on else fill
        self.box(area, mix(fill, TEXT, 0.1) if hovered else fill, 7, ACCENT if on else None)
        if key:
            cap = self.keycap(key, area.x + 5, area.centery)
            self.text(label, 13, midleft=(cap.right + 6, area.centery))
        else:
            self.text(label, 13, center=area.center)

    def button_row(self, area: FRect, buttons: Sequence[Button], fill: Colour = CARD) -> None:
        """Buttons that fill the area's width, all with the same room around their labels."""
        widths = [self.width_of(button.label, 13) for button in buttons]
        padding, left = (area.w + 4 - sum(widths)) / len(buttons), area.x
        for (label, click, on), width in zip(buttons, widths, strict=True):
            place = FRect(left, area.y, width + padding - 4, area.h)
            self.button(place, label, click, on=on, fill=fill)
            left = place.right + 4
