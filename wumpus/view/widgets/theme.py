"""The house style: colours and motion. A colour always comes with an icon or a word."""

from functools import lru_cache

Colour = tuple[int, int, int]

NIGHT = (13, 16, 24)
PANEL = (22, 27, 39)
CARD = (33, 40, 56)
LINE = (56, 66, 88)
FAINT = (130, 142, 166)
DIM = (170, 181, 202)
TEXT = (234, 238, 246)
ROCK = (25, 29, 41)
WALL = (74, 80, 100)
FLOOR = (97, 86, 81)

SAFE = (69, 219, 176)
PIT = (255, 148, 87)
WUMPUS = (220, 156, 245)
BREEZE = (108, 200, 255)
STENCH = (198, 220, 90)
GOLD = (255, 210, 74)
ACCENT = (143, 184, 255)

SYMBOLS = {"P": PIT, "W": WUMPUS, "B": BREEZE, "S": STENCH, "OK": SAFE}
PERCEPTS = {"stench": STENCH, "breeze": BREEZE, "glitter": GOLD, "bump": PIT, "scream": WUMPUS}


@lru_cache(maxsize=512)
def mix(a: Colour, b: Colour, share: float) -> Colour:
    """That share of the way from a to b."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def ease(t: float) -> float:
    t = between(t, 0, 1)
    return t * t * (3 - 2 * t)


def between(t: float, start: float, end: float) -> float:
    """How far t is through a stretch of an animation, from 0 to 1."""
    return max(0.0, min(1.0, (t - start) / (end - start)))
