"""Caves drawn in the terminal. Letters carry the meaning; colour only underlines it."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from wumpus.cli.output.terminal import Row, span
from wumpus.episode.thoughts import Observer
from wumpus.reasoning.evidence import Shot
from wumpus.reasoning.example_caves import letters_after
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.cave import Cave
from wumpus.world.grid import EAST, ENTRANCE, MAX_SIDE, NORTH, SOUTH, WEST, Cell, Size
from wumpus.world.svg import shown_range

MOST_SHOWN = 16  # columns and rows; a larger cave is cropped

LEGEND = (
    "→ the explorer   · visited   b breeze   s stench   ░ unseen\n"
    "ok proved safe   P proved pit   W proved wumpus (w dead)   ? unknown"
)

ARROWS = {EAST: "→", NORTH: "↑", WEST: "←", SOUTH: "↓"}
_STYLES = {"P": "bold red", "W": "bold magenta", "G": "bold yellow", "b": "cyan", "s": "magenta"}
_STYLES |= {"o": "green", "?": "yellow", "░": "dim", "·": "dim", "w": "dim"}
_STYLES |= dict.fromkeys(ARROWS.values(), "bold")


def draw_cave(cave: Cave, around: Cell | None = None, shots: Sequence[Shot] = ()) -> list[Row]:
    """The cave after the shots. A marks the entrance, unless that is at the bottom left."""

    def marks(cell: Cell) -> str:
        entrance = "A" if cell == cave.entrance != ENTRANCE else ""
        return entrance + letters_after(shots, cave, cell) or "·"

    return draw_grid(cave.size, around or cave.entrance, marks)


def draw_knowledge(observer: Observer) -> list[Row]:
    """The cave as the explorer knows it."""
    beliefs = observer.beliefs

    def marks(cell: Cell) -> str:
        hazards = "P" * (cell in observer.pits)
        if cell in observer.wumpuses:
            hazards += "w" if cell in observer.dead else "W"
        if percept := beliefs.visited.get(cell):
            explorer = ARROWS[beliefs.heading] * (cell == beliefs.cell)
            signs = "b" * percept.breeze + "s" * percept.stench + "G" * (cell in beliefs.golds)
            return explorer + signs + hazards or "·"
        if cell in beliefs.safe:
            return hazards + "ok"
        return hazards or ("?" if symbols(cell).ok in beliefs.unproved else "░░░")

    width, height = beliefs.rules.size or (
        side if side < MAX_SIDE else reach + 1
        for side, reach in zip(beliefs.size, observer.reach, strict=True)
    )
    return draw_grid((width, height), beliefs.cell, marks)


def draw_grid(size: Size, around: Cell, marks: Callable[[Cell], str]) -> list[Row]:
    """A cave with the marks of each cell. A large one is cropped around a cell."""
    columns, rows = (
        shown_range(side, centre, MOST_SHOWN) for side, centre in zip(size, around, strict=True)
    )
    margin, wall = len(str(rows[-1])), "─" * (4 * len(columns) + 1)

    def row(y: int) -> Row:
        cells = (segment for x in columns for segment in _styled(marks((x, y))))
        return [span(f"{y:{margin}} │ ", "dim"), *cells, span("│", "dim")]

    return [
        [span(f"{'':{margin}} ┌{wall}┐", "dim")],
        *map(row, reversed(rows)),
        [span(f"{'':{margin}} └{wall}┘", "dim")],
        [span(" " * (margin + 3) + " ".join(f"{x:^3}" for x in columns).rstrip(), "dim")],
    ]


@cache
def _styled(marks: str) -> Row:
    """A cell is one segment, unless its marks differ in colour."""
    pieces = re.findall(r" *(?:ok|░+|\S) *", f"{marks:^3}".ljust(4))
    return [span(piece, _STYLES.get(piece.strip()[0], "")) for piece in pieces]
