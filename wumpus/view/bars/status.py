"""The strip beside the board: the score, what the explorer carries, and its percept."""

from math import ceil

from pygame import FRect

from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import DIM, FAINT, PANEL, TEXT, Colour, mix
from wumpus.wording import counted, signed
from wumpus.world.game import Game

COLUMN = 92  # points


def width(height: float) -> float:
    """A low strip has two columns."""
    return COLUMN if height >= 420 else 2 * COLUMN - 20


def draw(pen: Pen, state: State, area: FRect) -> None:
    game = state.playback.settled.game
    pen.box(area, PANEL, 12)
    pen.text("SCORE", 11, FAINT, True, center=(area.centerx, area.y + 18))
    score = signed(game.score)
    colour = theme.GOLD if game.score > 0 else TEXT
    pen.text(score, min(24, 112 / len(score)), colour, True, center=(area.centerx, area.y + 41))
    arrows, golds = amounts(game)
    groups = {
        "CARRIES": [
            ("arrow", arrows, game.has_arrow, DIM),
            ("gold", golds, game.has_gold, theme.GOLD),
        ],
        "PERCEPT": [(n, n, getattr(game.percept, n), tint) for n, tint in theme.PERCEPTS.items()],
    }
    columns = round(area.w / COLUMN)
    rows = sum(ceil(len(things) / columns) for things in groups.values())
    across, down, y = (area.w - 8) / columns, min(58, (area.h - 110) / rows), area.y + 58
    for heading, things in groups.items():
        pen.text(heading, 11, FAINT, True, center=(area.centerx, y + 12))
        for index, thing in enumerate(things):
            row, column = divmod(index, columns)
            corner = area.x + 6 + column * across, y + 24 + row * down
            _chip(pen, FRect(corner, (across - 4, down - 4)), *thing)
        y += 24 + ceil(len(things) / columns) * down


def amounts(game: Game) -> tuple[str, str]:
    """The words under the arrow and the gold. They count, where the rules have several."""
    rules = game.rules
    return (
        counted(game.arrows, "arrow") if rules.arrows > 1 else "arrow",
        f"{len(game.grabbed):,} of {rules.golds:,}" if rules.golds > 1 else "gold",
    )


def _chip(pen: Pen, area: FRect, name: str, words: str, present: bool, tint: Colour) -> None:
    if present:
        pen.box(area, mix(PANEL, tint, 0.16), 8, mix(PANEL, tint, 0.7))
    icon, angle = (area.centerx, area.y + area.h * 0.34), 30 if name == "arrow" else 0
    pen.sprite(name, icon, area.h * 0.52, 1 if present else 0.25, angle, theme.ICONS.get(name))
    ink = tint if present else FAINT
    pen.text(words, 12, ink, present, area.w, center=(area.centerx, area.y + area.h * 0.77))
