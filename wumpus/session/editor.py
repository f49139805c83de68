"""A cave that is being changed."""

from dataclasses import replace

from wumpus.world.cave import Cave
from wumpus.world.grid import Cell, inside

TOOLS = ("pit", "wumpus", "gold")


class Editor:
    """A cave, its earlier versions to undo to, and the tool in hand."""

    def __init__(self, cave: Cave) -> None:
        self.tool = TOOLS[0]
        self._versions = [cave]

    @property
    def cave(self) -> Cave:
        return self._versions[-1]

    def use_tool(self, cell: Cell) -> None:
        """Put the thing in the cell, or take it away if it is there."""
        cave = self.cave
        if self.tool == "pit":
            cave = replace(cave, pits=cave.pits ^ {cell})
        elif self.tool == "wumpus":
            cave = replace(cave, wumpuses=frozenset({cell} - cave.wumpuses))
        else:
            cave = replace(cave, golds=frozenset({cell} - cave.golds))
        self._versions.append(cave)

    def grow(self, columns: int, rows: int) -> None:
        cave = self.cave
        size = cave.width + columns, cave.height + rows
        wumpus, gold = (c if c and inside(c, size) else None for c in (cave.wumpus, cave.gold))
        self._versions.append(Cave(*size, {p for p in cave.pits if inside(p, size)}, wumpus, gold))

    def clear(self) -> None:
        self._versions.append(Cave(*self.cave.size))

    def undo(self) -> None:
        if len(self._versions) > 1:
            self._versions.pop()
