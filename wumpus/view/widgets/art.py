"""Sprites and text as surfaces, drawn once at the size wanted and so crisp at any size."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Rect, Surface

from wumpus.files import ASSETS
from wumpus.view.widgets.theme import RGB, SYMBOLS, Colour, ease
from wumpus.wording import one_line

MOST_LINES = 8
LEADING = 1.32

_SYMBOL = re.compile(r"¬?\b(?P<name>(?P<kind>OK|[PWBS]|In|Dead|Hit|Past)\[[\w,*+-]+\]|Alive\b)")


class Text(Surface):
    """Typeset text, which knows where in it each of the cave's symbols is."""

    symbols: list[tuple[Rect, str]]


def blank(width: float, height: float) -> Surface:
    return Surface((max(1, round(width)), max(1, round(height))), pygame.SRCALPHA)


@lru_cache(maxsize=256)
def sprite(name: str, side: int, angle: int = 0, mirrored: bool = False) -> Surface:
    if angle or mirrored:
        flipped = pygame.transform.flip(sprite(name, side), mirrored, False)
        return pygame.transform.rotozoom(flipped, angle, 1) if angle else flipped
    return _rendered(ASSETS / "sprites" / f"{name}.svg", (side, side))


@lru_cache(maxsize=64)
def tinted(image: Surface, colour: RGB) -> Surface:
    """The image's shape, in one colour."""
    shape = image.copy()
    shape.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    shape.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return shape


@lru_cache(maxsize=512)
def plate(
    size: tuple[int, int],
    radius: int,
    fill: RGB | None,
    edge: RGB | None = None,
    width: int = 0,
) -> Surface:
    """A rectangle with round corners. Pygame's own are jagged."""
    (w, h), inset = size, width / 2
    paint, stroke = ("#{:02x}{:02x}{:02x}".format(*c) if c else "none" for c in (fill, edge))
    svg = (
        f'<svg width="{w}" height="{h}"><rect x="{inset}" y="{inset}" width="{w - width}" '
        f'height="{h - width}" rx="{max(0, min(radius, w / 2, h / 2) - inset)}" fill="{paint}" '
        f'stroke="{stroke}" stroke-width="{width}"/></svg>'
    )
    return _rendered(BytesIO(svg.encode()), size)


@lru_cache(maxsize=4)
def fade(size: tuple[int, int], colour: RGB) -> tuple[Surface, Surface]:
    """The colour thinning out downwards, and upwards."""
    image = blank(*size)
    for y in range(image.height):
        image.fill((*colour, round(255 * (1 - ease(y / image.height)))), (0, y, image.width, 1))
    return image, pygame.transform.flip(image, False, True)


def _rendered(svg: Path | BytesIO, size: tuple[int, int]) -> Surface:
    image = blank(*size)  # in the pixel order that blits fastest
    image.blit(pygame.image.load_sized_svg(svg, size))
    return image


@cache
def _fonts() -> Path:
    """DejaVu Sans has every logic symbol. It comes with matplotlib, which is slow to import."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    pygame.font.init()
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"


@lru_cache(maxsize=64)
def font(pixels: int, bold: bool = False) -> pygame.Font:
    return pygame.Font(_fonts() / f"DejaVuSans{'-Bold' if bold else ''}.ttf", max(4, pixels))


@lru_cache(maxsize=1024)
def typeset(
    text: str, pixels: int, colour: Colour, bold: bool, width: int, most_lines: int, light: bool
) -> Text:
    """Wrapped to the width, with the cave's symbols each in its own colour."""
    face, pitch = font(pixels, bold), round(pixels * LEADING)
    lines = list(_wrapped(one_line(text[:2000].replace("\n", " ")), face, width))
    if len(lines) > most_lines:
        rest = " ".join(lines[most_lines - 1 : most_lines + 1])
        lines[most_lines - 1 :] = [rest[: _fitting(rest, face, width - pixels)].rstrip() + "…"]
    widest = max((face.size(line)[0] for line in lines), default=0)
    image = Text((widest + 1, pitch * max(1, len(lines))), pygame.SRCALPHA)
    image.symbols = []
    for row, line in enumerate(lines):
        top = row * pitch + (pitch - face.get_height()) // 2
        for start, end, symbol in _pieces(line):
            if face.size(piece := line[start:end])[0]:
                ink = SYMBOLS.get(symbol["kind"], colour) if symbol else colour
                letters = face.render(piece, True, ink.light if light else ink.dark)
                place = image.blit(letters, (face.size(line[:start])[0], top))
                if symbol:
                    image.symbols.append((place, symbol["name"]))
    return image


def _pieces(line: str) -> Iterator[tuple[int, int, re.Match[str] | None]]:
    """Where each symbol starts and ends, and each stretch of other text."""
    done = 0
    for symbol in _SYMBOL.finditer(line):
        yield done, symbol.start(), None
        yield symbol.start(), symbol.end(), symbol
        done = symbol.end()
    yield done, len(line), None


def _wrapped(text: str, face: pygame.Font, width: int) -> Iterator[str]:
    while text:
        end = _fitting(text, face, width)
        if end < len(text) and (space := text.rfind(" ", 1, end + 1)) > 0:
            end = space
        yield text[:end]
        text = text[end:].lstrip()


def _fitting(text: str, face: pygame.Font, width: int) -> int:
    """How many characters fit, and at least one."""
    if face.size(text)[0] <= width:
        return len(text)
    return max(1, bisect(range(1, len(text) + 1), width, key=lambda n: face.size(text[:n])[0]))
