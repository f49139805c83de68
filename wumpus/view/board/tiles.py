"""How one cell looks. A tile is drawn on a square of 100 points."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Surface

from kb import Answer
from wumpus.reasoning.odds import Risk
from wumpus.session.game.steps import UNSEEN, Known
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour, mix
from wumpus.wording import percent
from wumpus.world.actions import Percept

SMALLEST_WITH_WORDS = 58  # pixels
SMALLEST_WITH_ODDS = 34


class Look(NamedTuple):
    """All that decides how a cell is drawn."""

    known: Known = UNSEEN
    holds: str = ""  # what is seen to be there: any of P, W and G, or w for a dead wumpus
    revealed: bool = False
    entrance: bool = False
    odds: Sequence[str] = ("", "", "")  # of a pit, of a wumpus, of either
    signs: Percept | None = None  # what would be felt there, if the truth is revealed
    fatal: bool = False  # the explorer died there


class Status(NamedTuple):
    word: str
    icon: str
    colour: Colour


UNKNOWN = Status("unknown", "?", theme.DIM)


def percentages(risk: Risk) -> Sequence[str]:
    """The odds as a tile shows them. A chance of 0 is left out."""
    return tuple(percent(chance) if chance else "" for chance in risk)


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
    return UNKNOWN


@lru_cache(maxsize=256)
def tile(look: Look, side: int, light: bool) -> Surface:
    """The picture of a cell, that many pixels square."""
    surface = Surface((side, side))
    pen = Pen(surface, side / 100, light=light)
    surface.fill(pen.rgb(theme.BACKGROUND))
    verdict = None if look.known.felt or look.known == UNSEEN else status(look.known)
    if look.fatal:
        verdict = Status("died here", "deadly", theme.PIT)
    _ground(pen, look, verdict)
    _contents(pen, look, verdict, side)
    if look.entrance:
        pen.sprite("ladder", (17, 79), 28)
    if felt := look.known.felt or look.signs:
        inset, size = (16, 23) if side >= SMALLEST_WITH_WORDS else (25, 38)
        for name, x in (("breeze", inset), ("stench", 100 - inset)):
            if getattr(felt, name):
                pen.sprite(name, (x, inset), size, tint=theme.ICONS[name])
    return surface


def _ground(pen: Pen, look: Look, verdict: Status | None) -> None:
    """A card in the colour of the verdict, a stone floor, or rock."""
    if look.fatal:
        pen.box(FRect(2, 2, 96, 96), theme.PIT, 8)
        pen.box(FRect(6, 6, 88, 88), mix(theme.PANEL, theme.PIT, 0.25), 5)
    elif verdict:
        tint, edge = (0.1, 0.3) if verdict is UNKNOWN else (0.17, 0.6)
        pen.box(FRect(2, 2, 96, 96), mix(theme.ROCK, verdict.colour, edge), 8)
        pen.box(FRect(4, 4, 92, 92), mix(theme.PANEL, verdict.colour, tint), 6.5)
    elif look.known.felt:
        pen.box(FRect(3, 3, 94, 94), theme.FLOOR, 8)
        pen.sprite("floor", (50, 50), 100, 0.12 if pen.light else 1)
    else:
        gap = max(2, 1 / pen.scale)  # at least a pixel, or small cells would run together
        rock = mix(theme.ROCK, theme.FLOOR, 0.25 if look.revealed else 0)
        pen.box(FRect(gap, gap, 100 - 2 * gap, 100 - 2 * gap), rock, 8)


def _contents(pen: Pen, look: Look, verdict: Status | None, side: int) -> None:
    """What the cell holds or else the icon of its verdict, with a word under it if that fits."""
    holds = _letters(look)
    if verdict is UNKNOWN and not holds:
        _odds(pen, look.odds, side)
        return
    if look.known.felt and "G" in holds:  # in a corner, where the explorer does not hide it
        holds = holds.replace("G", "")
        pen.sprite("gold", (78, 77), 38)
    worded = side >= SMALLEST_WITH_WORDS and verdict is not None
    middle = 42 if worded else 50
    if holds:
        _things(pen, holds, middle, 64 if worded else 78)
    elif verdict:
        pen.sprite(verdict.icon, (50, middle), 40 if worded else 52)
    if verdict and worded:
        words = verdict.word
        if verdict is UNKNOWN:
            words = f"{look.odds[2]} deadly" if look.odds[2] else "?"
        pen.text(words, 15 if len(words) < 9 else 12, verdict.colour, True, center=(50, 82))


def _letters(look: Look) -> str:
    """What the cell is seen to hold or else what it is proved to hold."""
    known = look.known
    if look.holds == "G" and known.dead:  # the gold of a wumpus that was shot
        return "wG"
    wumpus = "w" if known.dead else "W" if known.wumpus else ""
    return look.holds or ("P" + wumpus if known.pit else wumpus)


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


def _odds(pen: Pen, odds: Sequence[str], side: int) -> None:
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
