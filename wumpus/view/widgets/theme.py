"""The house style: colours and motion. A colour always comes with an icon or a word."""

from functools import lru_cache
from typing import NamedTuple

RGB = tuple[int, int, int]


class Colour(NamedTuple):
    """One colour of the style, as it is in each theme. The pen picks between them."""

    dark: RGB
    light: RGB


BACKGROUND = Colour((13, 16, 24), (244, 246, 250))
PANEL = Colour((22, 27, 39), (255, 255, 255))
CARD = Colour((33, 40, 56), (230, 235, 244))
LINE = Colour((56, 66, 88), (184, 193, 210))
FAINT = Colour((138, 150, 174), (96, 106, 128))
DIM = Colour((176, 187, 208), (62, 72, 94))
TEXT = Colour((234, 238, 246), (16, 20, 32))
ROCK = Colour((25, 29, 41), (222, 226, 235))
WALL = Colour((74, 80, 100), (128, 136, 156))
FLOOR = Colour((97, 86, 81), (226, 202, 164))

SAFE = Colour((69, 219, 176), (0, 118, 88))
PIT = Colour((255, 148, 87), (182, 68, 0))
WUMPUS = Colour((220, 156, 245), (130, 46, 176))
BREEZE = Colour((108, 200, 255), (0, 98, 180))
STENCH = Colour((198, 220, 90), (88, 108, 0))
GOLD = Colour((255, 210, 74), (150, 100, 0))
ACCENT = Colour((143, 184, 255), (36, 86, 196))

ICONS = {"breeze": BREEZE, "stench": STENCH, "glitter": GOLD, "scream": WUMPUS}  # of one colour
SYMBOLS = {"P": PIT, "W": WUMPUS, "B": BREEZE, "S": STENCH, "OK": SAFE}
PERCEPTS = {"stench": STENCH, "breeze": BREEZE, "glitter": GOLD, "bump": PIT, "scream": WUMPUS}


@lru_cache(maxsize=512)
def mix(a: Colour, b: Colour, share: float) -> Colour:
    """That share of the way from a to b."""

    def mixed(start: RGB, end: RGB) -> RGB:
        red, green, blue = (round(x + (y - x) * share) for x, y in zip(start, end, strict=True))
        return red, green, blue

    return Colour(mixed(a.dark, b.dark), mixed(a.light, b.light))


def ease(t: float) -> float:
    t = between(t, 0, 1)
    return t * t * (3 - 2 * t)


def between(t: float, start: float, end: float) -> float:
    """How far t is through a stretch of an animation, from 0 to 1."""
    return max(0.0, min(1.0, (t - start) / (end - start)))
