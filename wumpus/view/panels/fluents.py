"""What the reasoning panel shows of time: the fluents deduced, and the horizons of SATPlan."""

from collections.abc import Sequence

from kb import literal, symbol
from wumpus.reasoning.temporal.fluents import State
from wumpus.reasoning.temporal.horizon import Horizon
from wumpus.view.widgets.page import Page


def write_state(page: Page, state: State) -> None:
    """The fluents that the base proves at one time."""
    page.heading("Deduced", f"the fluents at time {state.time:,}")
    values = state.values().items()
    page.chips([literal(name, true) for name, true in values], 13)


def write_horizons(page: Page, horizons: Sequence[Horizon]) -> None:
    """The horizons that had no model, and then the first that had one."""
    *failed, found = horizons
    page.heading("SATPlan", "longer horizons, until one has a model")
    if failed:
        page.chips([str(horizon.length) for horizon in failed], 13, label="Unsatisfiable")
    page.chips([str(found.length)], 13, label="Satisfiable")
    page.chips([found.goal], 13, label="Goal")
    if found.model:
        page.chips([symbol(name) for name in found.model], 13, label="Model")
