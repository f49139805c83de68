"""Caves drawn in the terminal. Letters carry the meaning; colour only underlines it."""

from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from wumpus.episode.thoughts import Observer
from wumpus.world.cave import Cave
from wumpus.world.grid import EAST, ENTRANCE, MAX_SIDE, NORTH, SOUTH, WEST, Cell, Size

MOST_SHOWN = 16  # columns and rows; a larger cave is cropped

LEGEND = (
    "→ the explorer   · visited   b breeze   s stench   ░ unseen\n"
    "ok proved safe   P proved pit   W proved wumpus (w dead)   ? unknown"
)

_ARROWS = {EAST: "→", NORTH: "↑", WEST: "←", SOUTH: "↓"}
_STYLES = {"P": "bold red", "W": "bold magenta", "G": "bold yellow", "b": "cyan", "s": "magenta"}
_STYLES |= {"o": "green", "k": "green", "?": "yellow", "░": "dim", "·": "dim", "w": "dim"}


def plain_console() -> Console:
    return Console(highlight=False, markup=False, emoji=False)


def draw_cave(cave: Cave, around: Cell = ENTRANCE) -> Text:
    """The cave as it is."""
    return _grid(cave.size, around, lambda cell: cave.letters(cell) or "·")


def draw_knowledge(observer: Observer) -> Text:
    """The cave as the explorer knows it."""
    beliefs = observer.beliefs
    frontier = set(beliefs.unproved.values())

    def marks(cell: Cell) -> str:
        hazards = "P" * (cell in observer.pits)
        hazards += ("W" if beliefs.wumpus_alive else "w") * (cell == observer.wumpus)
        if percept := beliefs.visited.get(cell):
            explorer = _ARROWS[beliefs.heading] * (cell == beliefs.cell)
            signs = "b" * percept.breeze + "s" * percept.stench + "G" * (cell == beliefs.gold)
            return explorer + signs + hazards or "·"
        if cell in beliefs.safe:
            return hazards + "ok"
        return hazards or ("?" if cell in frontier else "░░░")

    width, height = beliefs.rules.size or (
        side if side < MAX_SIDE else max(cell[axis] for cell in beliefs.visited) + 1
        for axis, side in enumerate(beliefs.size)
    )
    return _grid((width, height), beliefs.cell, marks)


def _grid(size: Size, around: Cell, marks: Callable[[Cell], str]) -> Text:
    columns, rows = (_window(side, centre) for side, centre in zip(size, around, strict=True))
    margin = len(str(rows[-1]))
    text = Text(no_wrap=True)
    text.append(f"{'':{margin}} ┌{'─' * (4 * len(columns) + 1)}┐\n", "dim")
    for y in reversed(rows):
        text.append(f"{y:{margin}} │ ", "dim")
        for x in columns:
            for mark in f"{marks((x, y)):^3}".ljust(4):
                text.append(mark, "bold" if mark in _ARROWS.values() else _STYLES.get(mark))
        text.append("│\n", "dim")
    text.append(f"{'':{margin}} └{'─' * (4 * len(columns) + 1)}┘\n", "dim")
    text.append(" " * (margin + 3) + " ".join(f"{x:^3}" for x in columns).rstrip(), "dim")
    return text


def _window(side: int, centre: int) -> range:
    first = max(1, min(centre - MOST_SHOWN // 2, side - MOST_SHOWN + 1))
    return range(first, min(side, first + MOST_SHOWN - 1) + 1)
