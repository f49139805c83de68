"""The symbols that name a time. A fluent is a fact that can change, such as where one stands."""

from typing import NamedTuple

from wumpus.reasoning.vocabulary import ALIVE, symbols
from wumpus.world.actions import CLIMB, FORWARD, GRAB, SHOOT, TURN_LEFT, TURN_RIGHT, Action, Percept
from wumpus.world.grid import HEADINGS, Cell, Heading, Pose, Size, cells

STATE_KINDS = (
    "L",
    "FacingEast",
    "FacingNorth",
    "FacingWest",
    "FacingSouth",
    "HaveArrow",
    "WumpusAlive",
)

ACTIONS = {
    FORWARD: "Forward",
    TURN_LEFT: "TurnLeft",
    TURN_RIGHT: "TurnRight",
    GRAB: "Grab",
    SHOOT: "Shoot",
    CLIMB: "Climb",
}


def at(cell: Cell, time: int) -> str:
    """The symbol that says that the explorer is in the cell, such as L[2,1,1]."""
    return f"L[{cell[0]},{cell[1]},{time}]"


def facing(heading: Heading, time: int) -> str:
    """The symbol that says which way the explorer faces, such as FacingEast[0]."""
    return f"Facing{HEADINGS[heading].capitalize()}[{time}]"


def ok(cell: Cell, time: int) -> str:
    """The symbol that says that the cell has no pit and no living wumpus."""
    return f"OK[{cell[0]},{cell[1]},{time}]"


def have_arrow(time: int) -> str:
    """The symbol that says that the arrow has not been shot."""
    return f"HaveArrow[{time}]"


def wumpus_alive(time: int) -> str:
    """The symbol that says that the wumpus has not been hit."""
    return f"WumpusAlive[{time}]"


def bump(time: int) -> str:
    """The symbol that says that the last action met a wall."""
    return f"Bump[{time}]"


def taken(action: Action, time: int) -> str:
    """The symbol that says that the action is taken, such as Forward[0]."""
    return f"{ACTIONS[action]}[{time}]"


def perceived(percept: Percept, time: int) -> dict[str, bool]:
    """The five symbols of a percept, such as Breeze[1], with their values."""
    return {f"{name.capitalize()}[{time}]": value for name, value in percept._asdict().items()}


def present(size: Size, now: int) -> dict[str, str]:
    """The symbols that name no time and mean the present, each with the fluent that it means."""
    return {symbols(cell).ok: ok(cell, now) for cell in cells(size)} | {ALIVE: wumpus_alive(now)}


def time_of(name: str) -> int | None:
    """The time that a symbol names, if any."""
    indices = name.partition("[")[2].rstrip("]").split(",")
    if indices == [""] or len(indices) == 2:  # such as Alive, or P[3,1]
        return None
    return int(indices[-1])


class State(NamedTuple):
    """The fluents at one time. None is for one that a weak theory leaves unknown."""

    time: int
    cell: Cell
    heading: Heading
    has_arrow: bool | None
    wumpus_alive: bool | None

    @property
    def pose(self) -> Pose:
        return self.cell, self.heading

    def values(self) -> dict[str, bool]:
        """The state as symbols with their values. The other cells and headings are left out."""
        values = {
            at(self.cell, self.time): True,
            facing(self.heading, self.time): True,
            have_arrow(self.time): self.has_arrow,
            wumpus_alive(self.time): self.wumpus_alive,
        }
        return {name: value for name, value in values.items() if value is not None}

    def __str__(self) -> str:
        return ",  ".join(name if true else f"¬{name}" for name, true in self.values().items())
