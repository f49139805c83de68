"""The rules card, which a game opens on. It is also all that there is to see when blind."""

from wumpus.session import menus
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.wording import signed
from wumpus.world.grid import label


def write(page: Page, state: State) -> None:
    page.text("Find the gold, and get out alive", 18, bold=True, gap=8)
    if state.options.blind:
        page.text(
            "You are playing blind. B, or the View menu, brings the help back.", 13, theme.DIM
        )
    else:
        for title, run, detail, icon, _ in menus.ways_to_start(state):
            highlight = theme.mix(theme.CARD, theme.ACCENT, 0.22)
            page.row(icon, title, "▶", detail, theme.ACCENT, click=run, fill=highlight)
    rules = state.session.setup.rules
    page.heading("The rules", f"every action, even a turn, scores {signed(-rules.action_cost)}")
    page.text("The cave is dark: you sense only the cell that you are in.", 13, theme.DIM)
    grab = f"It glitters. Grab it, and climb out at {label(rules.entrance)}."
    for icon, title, points, detail, colour in [
        ("gold", "The gold", rules.gold_reward, grab, theme.GOLD),
        ("pit", "Pits", -rules.death_cost, "There is a breeze beside each one.", theme.PIT),
        ("wumpus", "The wumpus", -rules.death_cost, "There is a stench beside it.", theme.WUMPUS),
        (
            "arrow",
            "The arrow",
            -rules.arrow_cost,
            "It flies straight. A scream is a hit.",
            theme.DIM,
        ),
    ]:
        page.row(icon, title, signed(points), detail, colour, fill=theme.PANEL)
