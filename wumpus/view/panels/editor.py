"""The panel of the editor's tools."""

from functools import partial

from wumpus.session import commands
from wumpus.session.editor import TOOLS
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.world.grid import label


def write(page: Page, state: State) -> None:
    assert state.editor
    cave = state.cave
    button = partial(commands.button, state)
    page.text("Edit the cave", 18, bold=True)
    page.heading("Place", "click again to remove")
    placed = {
        "pit": f"{len(cave.pits):,} in the cave",
        "wumpus": f"at {label(cave.wumpus)}" if cave.wumpus else "none in the cave",
        "gold": f"at {label(cave.gold)}" if cave.gold else "none in the cave",
    }
    for tool in TOOLS:
        chosen = tool == state.editor.tool
        aside, colour = ("✓ in hand", theme.SAFE) if chosen else (tool[0].upper(), theme.DIM)
        page.row(tool, tool.title(), aside, placed[tool], colour, click=button("", tool[0]).run)
    page.heading("Size", f"{cave.width}×{cave.height}")
    page.buttons(button("Narrower", "left"), button("Wider", "right"))
    page.buttons(button("Lower", "down"), button("Higher", "up"))
