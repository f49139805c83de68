"""The header: which cave this is, who is playing it, and the menus."""

from functools import partial
from pathlib import Path

from pygame import FRect

from wumpus.session import commands, menus
from wumpus.session.dialogs import choosing
from wumpus.session.state import State
from wumpus.view.widgets.layout import cut_left, cut_right
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import DIM, PANEL, TEXT

NARROWEST_WITH_TITLE = 900  # points


def draw(pen: Pen, state: State, area: FRect) -> None:
    titled = area.w >= NARROWEST_WITH_TITLE
    buttons = {"View ▾": partial(menus.open_view_menu, state)}  # from the right
    if not state.practising:
        buttons["Game ▾"] = partial(menus.open_game_menu, state)
        buttons["New cave"] = partial(commands.press, state, "n")
        if not state.editor:
            buttons[f"Playing: {_player(state)} ▾"] = partial(choosing.choose_player, state)
    for label, click in buttons.items():
        place = cut_right(area, pen.button_width(label)).inflate(0, -4)
        pen.button(place, label, click, fill=PANEL)
    pen.sprite("wumpus", cut_left(area, 34).center, 34)
    if titled:
        cut_left(area, pen.text("Wumpus World", 19, TEXT, True, midleft=area.midleft).w + 6)
    pen.text(" · ".join(_facts(state)), 13, DIM, False, area.w, midleft=(area.x, area.centery + 1))


def _player(state: State) -> str:
    if not state.turns.watching:
        return "you"
    name = state.sources.agent if state.turns.handed_over else state.session.steps[-1].player
    return Path(name or "as recorded").name[:20]


def _facts(state: State) -> list[str]:
    if state.practising:
        return ["practice", f"level {state.practice.level}"]
    setup, cave = state.session.setup, state.cave
    return [
        *([Path(setup.axioms.name).name] if setup.axioms else []),
        "not saved" if state.cave_is_unsaved else setup.source,
        f"{cave.width}×{cave.height}" if setup.rules.size or state.revealed else "size hidden",
        setup.rules.summary,
    ]
