"""The panel of the editor's tools."""

from collections.abc import Set
from functools import partial

from wumpus.session import commands
from wumpus.session.editor import TOOLS
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.world.grid import Cell, label


def write(page: Page, state: State) -> None:
    assert state.editor
    cave = state.cave
    button = partial(commands.button, state)
    page.heading("Edit the cave", "click again to remove")
    placed = {
        "pit": _where(cave.pits),
        "wumpus": _where(cave.wumpuses),
        "gold": _where(cave.golds),
        "entrance": _where({cave.entrance}),
    }
    for key, tool in TOOLS.items():
        chosen = tool == state.editor.tool
        aside, colour = ("✓ in hand", theme.SAFE) if chosen else (key.upper(), theme.DIM)
        icon = "ladder" if tool == "entrance" else tool
        page.row(icon, tool.title(), aside, placed[tool], colour, click=button("", key).run)
    page.heading("Size", f"{cave.width}×{cave.height}")
    page.buttons(button("Narrower", "left"), button("Wider", "right"))
    page.buttons(button("Lower", "down"), button("Higher", "up"))


def _where(cells: Set[Cell]) -> str:
    if len(cells) == 1:
        return f"at {label(*cells)}"
    return f"{len(cells):,} in the cave" if cells else "none in the cave"
