"""The panel's two plain pages: the rules, for playing blind, and the editor's tools."""

from functools import partial

from wumpus.view import commands, theme
from wumpus.view.editor import TOOLS
from wumpus.view.page import Page
from wumpus.view.state import State
from wumpus.world.grid import label
from wumpus.world.rules import ACTION_COST, DEATH_COST, GOLD_REWARD


def blind(page: Page, state: State) -> None:
    rules = state.session.setup.rules
    page.text("You are on your own", 18, bold=True)
    page.text("No proofs, odds or hints. B brings them back.", 13, theme.DIM)
    page.heading("The cave")
    page.row(
        "gold",
        "Grab the gold, climb out",
        f"+{GOLD_REWARD:,}",
        "It glitters in its own cell. The way out is at (1,1).",
        theme.GOLD,
    )
    page.row(
        "pit", "Pits", f"−{DEATH_COST:,}", "There is a breeze in the cells next to one.", theme.PIT
    )
    page.row(
        "wumpus",
        "The wumpus",
        f"−{DEATH_COST:,}",
        "There is a stench in the cells next to it.",
        theme.WUMPUS,
    )
    page.row(
        "arrow",
        "One arrow",
        f"−{rules.arrow_cost}",
        "It flies straight on. A scream means a hit.",
        theme.TEXT,
    )
    page.row(
        "explorer-east", "Every action", f"−{ACTION_COST}", "A turn is an action too.", theme.TEXT
    )


def editor(page: Page, state: State) -> None:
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
        page.row(tool, tool.title(), aside, placed[tool], colour, click=button("", tool[0])[2])
    page.heading("Size", f"{cave.width}×{cave.height}")
    page.buttons(button("Narrower", "left"), button("Wider", "right"))
    page.buttons(button("Lower", "down"), button("Higher", "up"))
    page.heading("Then", "not saved" * state.cave_is_unsaved)
    page.buttons(button("Play", "e"), button("Save", "ctrl+s"))
