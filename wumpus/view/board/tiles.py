"""How one cell looks. A tile is drawn on a square of 100 points."""

from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Surface

from kb import Answer
from wumpus.session.game.steps import UNSEEN, Known
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour, mix
from wumpus.world.actions import Percept

SMALLEST_WITH_WORDS = 58  # pixels
SMALLEST_WITH_ODDS = 34


class Look(NamedTuple):
    """All that decides how a cell is drawn."""

    known: Known = UNSEEN
    holds: str = ""  # what is seen to be there: any of P, W and G, or w for a dead wumpus
    revealed: bool = False
    entrance: bool = False
    odds: tuple[str, str, str] = ("", "", "")  # of a pit, of a wumpus, of either
    signs: Percept | None = None  # what would be felt there, if the truth is revealed
    fatal: bool = False  # the explorer died there


class Status(NamedTuple):
    word: str
    icon: str
    colour: Colour


def status(known: Known) -> Status:
    """What logic says of a cell that has not been visited."""
    # With several wumpuses, one that is found may or may not be the one that screamed.
    if known.wumpus and not known.dead and known.ok is not Answer.UNKNOWN:
        return Status("wumpus", "wumpus", theme.WUMPUS)
    if known.pit:
        return Status("pit", "pit", theme.PIT)
    if known.ok is Answer.ENTAILED:
        return Status("safe", "safe", theme.SAFE)
    if known.ok is Answer.REFUTED:
        return Status("deadly", "deadly", theme.PIT)
    return Status("unknown", "?", theme.DIM)


@lru_cache(maxsize=256)
def tile(look: Look, side: int, light: bool) -> Surface:
    surface = Surface((side, side))
    pen, known = Pen(surface, side / 100, light=light), look.known
    surface.fill(pen.rgb(theme.BACKGROUND))
    judged = not known.felt and known != UNSEEN
    word, icon, colour = status(known)
    if known.felt:
        pen.box(FRect(3, 3, 94, 94), theme.FLOOR, 8)
        pen.sprite("floor", (50, 50), 100, 0.12 if light else 1)
    elif judged:
        tint, edge = (0.1, 0.3) if icon == "?" else (0.17, 0.6)
        pen.box(FRect(2, 2, 96, 96), mix(theme.ROCK, colour, edge), 8)
        pen.box(FRect(4, 4, 92, 92), mix(theme.PANEL, colour, tint), 6.5)
    else:
        pen.box(FRect(2, 2, 96, 96), mix(theme.ROCK, theme.FLOOR, 0.25 if look.revealed else 0), 8)

    holds = look.holds or _proved(known)
    if holds == "G" and known.dead:  # the gold of a wumpus that was shot
        holds = "wG"
    if look.fatal:
        pen.box(FRect(2, 2, 96, 96), theme.PIT, 8)
        pen.box(FRect(6, 6, 88, 88), mix(theme.PANEL, theme.PIT, 0.25), 5)
        word, icon, colour = "died here", "deadly", theme.PIT
    worded = (judged or look.fatal) and side >= SMALLEST_WITH_WORDS and (holds or icon != "?")
    middle = 42 if worded else 50
    if known.felt and "G" in holds:  # in a corner, where the explorer does not hide it
        holds = holds.replace("G", "")
        pen.sprite("gold", (78, 77), 38)
    if holds:
        _things(pen, holds, middle, 64 if worded else 78)
    elif judged and icon == "?":
        _odds(pen, look.odds, side)
    elif judged:
        pen.sprite(icon, (50, middle), 40 if worded else 52)
    if worded:
        words = word if icon != "?" else f"{look.odds[2]} deadly" if look.odds[2] else "?"
        pen.text(words, 15 if len(words) < 9 else 12, colour, True, center=(50, 82))
    if look.entrance:
        pen.sprite("ladder", (17, 79), 28)
    if felt := known.felt or look.signs:
        inset, size = (16, 23) if side >= SMALLEST_WITH_WORDS else (25, 38)
        for name, x in (("breeze", inset), ("stench", 100 - inset)):
            if getattr(felt, name):
                pen.sprite(name, (x, inset), size, tint=theme.ICONS[name])
    return surface


def _proved(known: Known) -> str:
    """The letters of what the cell is proved to hold."""
    wumpus = "w" if known.dead else "W" if known.wumpus else ""
    return "P" + wumpus if known.pit else wumpus


def _things(pen: Pen, holds: str, middle: float, side: float) -> None:
    if "P" in holds:
        pen.sprite("pit", (50, middle), side)
    if "W" in holds.upper():
        name = "wumpus" if "W" in holds else "wumpus-dead"
        pen.sprite(name, (50, middle), side * (0.7 if "P" in holds else 1))
    if holds == "G":
        pen.sprite("gold", (50, middle + 4), side * 0.75)
    elif "G" in holds:
        pen.sprite("gold", (77, middle + 20), 36)


def _odds(pen: Pen, odds: tuple[str, str, str], side: int) -> None:
    pit, wumpus, either = odds
    if not either or side < SMALLEST_WITH_ODDS:
        pen.text("?", 44, theme.DIM, True, center=(50, 50))
    elif side < SMALLEST_WITH_WORDS:
        pen.text(either, 29, theme.TEXT, True, center=(50, 50))
    else:
        hazards = [("pit", pit, theme.PIT), ("wumpus", wumpus, theme.WUMPUS)]
        rows = [row for row in hazards if row[1]]
        pen.text("?", 38 - 8 * len(rows), theme.DIM, True, center=(50, 49 - 14 * len(rows)))
        for index, (icon, chance, colour) in enumerate(rows):
            y = 66 + 22 * (index - 0.75 * (len(rows) - 1))
            pen.sprite(icon, (26, y), 22)
            pen.text(chance, 17, colour, True, center=(63, y))
