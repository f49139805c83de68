"""The rules card, which a game opens on. It is also all that there is to see when blind."""

from wumpus.session import menus
from wumpus.session.state import State
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.theme import Colour
from wumpus.wording import counted, signed
from wumpus.world.grid import label
from wumpus.world.rules import Rules


def write(page: Page, state: State) -> None:
    page.text("Find the gold, and get out alive", 18, bold=True, gap=8)
    if state.options.blind:
        page.text("You are playing blind. The View menu brings the help back.", 13, theme.DIM)
    else:
        for title, run, detail, icon, _ in menus.ways_to_start(state):
            highlight = theme.mix(theme.CARD, theme.ACCENT, 0.22)
            page.row(icon, title, "▶", detail, theme.ACCENT, click=run, fill=highlight)
    rules = state.session.setup.rules
    page.heading("The rules", f"every action, even a turn, scores {signed(-rules.action_cost)}")
    page.text("The cave is dark: you sense only the cell that you are in.", 13, theme.DIM)
    for icon, title, points, detail, colour in things(rules):
        page.row(icon, title, signed(points), detail, colour, fill=theme.PANEL)


def things(rules: Rules) -> list[tuple[str, str, int, str, Colour]]:
    """For each kind of thing that the rules have: an icon, a title, points, advice and a colour."""
    rows, way_out, death = [], f"climb out at {label(rules.entrance)}", -rules.death_cost
    if rules.golds == 1:
        grab = f"It glitters. Grab it, and {way_out}."
        rows.append(("gold", "The gold", rules.gold_reward, grab, theme.GOLD))
    elif rules.golds:
        grab = f"They glitter. Grab them, and {way_out}."
        rows.append(("gold", f"{rules.golds:,} golds, each", rules.gold_reward, grab, theme.GOLD))
    breeze = "There is a breeze beside each one."
    if rules.pit_count is None:
        rows.append(("pit", "Pits", death, breeze, theme.PIT))
    elif rules.pit_count:
        rows.append(("pit", counted(rules.pit_count, "pit"), death, breeze, theme.PIT))
    if rules.wumpuses == 1:
        rows.append(("wumpus", "The wumpus", death, "There is a stench beside it.", theme.WUMPUS))
    elif rules.wumpuses:
        stench = "There is a stench beside each, dead or alive."
        rows.append(("wumpus", f"{rules.wumpuses:,} wumpuses", death, stench, theme.WUMPUS))
    if rules.arrows:
        title = "The arrow" if rules.arrows == 1 else f"{rules.arrows:,} arrows, each"
        flight = "It flies straight. A scream is a hit."
        rows.append(("arrow", title, -rules.arrow_cost, flight, theme.DIM))
    return rows
