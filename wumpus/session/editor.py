"""A cave that is being changed."""

from dataclasses import replace

from wumpus.world.cave import Cave
from wumpus.world.grid import Cell, inside

TOOLS = {"p": "pit", "w": "wumpus", "g": "gold", "a": "entrance"}  # by their letters in a picture


class Editor:
    """A cave, its earlier versions to undo to, and the tool in hand."""

    def __init__(self, cave: Cave) -> None:
        self.tool = "pit"
        self._versions = [cave]

    @property
    def cave(self) -> Cave:
        return self._versions[-1]

    def use_tool(self, cell: Cell) -> None:
        """Put the thing in the cell, or take it away if it is there. The entrance moves."""
        cave = self.cave
        if self.tool == "pit":
            cave = replace(cave, pits=cave.pits ^ {cell})
        elif self.tool == "wumpus":
            cave = replace(cave, wumpuses=cave.wumpuses ^ {cell})
        elif self.tool == "gold":
            cave = replace(cave, golds=cave.golds ^ {cell})
        else:
            cave = replace(cave, entrance=cell)
        self._versions.append(cave)

    def grow(self, columns: int, rows: int) -> None:
        """Resize the cave. What falls outside is dropped, but the entrance must stay inside."""
        cave = self.cave
        size = cave.width + columns, cave.height + rows
        pits, wumpuses, golds = (
            [cell for cell in cells if inside(cell, size)]
            for cells in (cave.pits, cave.wumpuses, cave.golds)
        )
        resized = Cave(*size, pits, wumpuses=wumpuses, golds=golds, entrance=cave.entrance)
        self._versions.append(resized)

    def clear(self) -> None:
        self._versions.append(Cave(*self.cave.size, entrance=self.cave.entrance))

    def undo(self) -> None:
        if len(self._versions) > 1:
            self._versions.pop()
