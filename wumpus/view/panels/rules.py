"""The panel for playing blind, which has only the rules."""

from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.wording import signed


def write(page: Page, state: State) -> None:
    rules = state.session.setup.rules
    arrow, action = rules.arrow_cost, rules.action_cost
    page.text("You are on your own", 18, bold=True)
    page.text("No proofs, odds or hints. B brings them back.", 13, theme.DIM)
    page.heading("The cave")
    glitter = "It glitters in its own cell. The way out is at (1,1)."
    breeze, stench = (
        "There is a breeze in the cells next to one.",
        "There is a stench in the cells next to it.",
    )
    for icon, title, points, detail, colour in [
        ("gold", "Grab the gold, climb out", rules.gold_reward, glitter, theme.GOLD),
        ("pit", "Pits", -rules.death_cost, breeze, theme.PIT),
        ("wumpus", "The wumpus", -rules.death_cost, stench, theme.WUMPUS),
        ("arrow", "One arrow", -arrow, "It flies straight on. A scream means a hit.", theme.TEXT),
        ("explorer-east", "Every action", -action, "A turn is an action too.", theme.TEXT),
    ]:
        page.row(icon, title, signed(points), detail, colour)
