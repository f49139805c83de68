"""What the percepts say of the cave, as a value: imagined futures start from it."""

from collections.abc import Iterable
from typing import NamedTuple

from wumpus.planning.sizes import searchable_layouts
from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.grid import Cell, Pose, Size, neighbours
from wumpus.world.moves import in_line
from wumpus.world.rules import Layout, Rules
from wumpus.world.sizes import extent

AMPLE = 6  # actions for each cell: enough to walk into it and back, turning both ways


def actions_left(beliefs: Beliefs) -> float:
    """How many actions can be counted on before the rules end the game."""
    rules = beliefs.rules
    left = rules.action_limit(rules.size or extent(beliefs.visited))
    if rules.min_score is not None:
        left = min(left, 1 - rules.min_score - rules.arrow_cost * (not beliefs.has_arrow))
    return left - beliefs.actions_taken


class Evidence(NamedTuple):
    rules: Rules
    size: Size  # at most
    pose: Pose
    visited: frozenset[Cell]
    breezy: frozenset[Cell]
    smelly: frozenset[Cell]
    shot: Pose | None
    screamed: bool
    safe: frozenset[Cell]  # visited, or proved OK by the knowledge base
    time: int  # the actions left, counted only as far as they could ever be of use
    layouts: tuple[Layout, ...]
    area: int  # the cells of the largest layout

    @staticmethod
    def of(beliefs: Beliefs) -> "Evidence":
        rules, visited = beliefs.rules, beliefs.visited
        layouts = searchable_layouts(rules, beliefs.size, extent(visited))
        area = max(width * height for (width, height), _, _ in layouts)
        return Evidence(
            rules,
            beliefs.size,
            beliefs.pose,
            frozenset(visited),
            frozenset([cell for cell, percept in visited.items() if percept.breeze]),
            frozenset([cell for cell, percept in visited.items() if percept.stench]),
            beliefs.theory.shot,
            beliefs.theory.screamed,
            frozenset(beliefs.safe),
            int(min(actions_left(beliefs), AMPLE * area)),
            layouts,
            area,
        )

    @property
    def wumpus_alive(self) -> bool:
        return self.rules.has_wumpus and not self.screamed

    def near(self, some: Iterable[Cell]) -> set[Cell]:
        """The cells and their neighbours."""
        return {other for cell in some for other in (cell, *neighbours(cell, self.size))}

    def pitless(self) -> set[Cell]:
        return self.near(self.visited - self.breezy) | self.visited

    def draughts(self) -> list[tuple[Cell, ...]]:
        """For each breeze, the cells that it may come from."""
        return [neighbours(cell, self.size) for cell in sorted(self.breezy)]

    def lairs(self, among: Iterable[Cell]) -> list[Cell]:
        """The cells where the wumpus could lie. They are all as likely."""
        places = set(among) - self.near(self.visited - self.smelly)
        for cell in self.smelly:
            places &= self.near([cell])
        if self.shot:
            places = {cell for cell in places if in_line(self.shot, cell) == self.screamed}
        return sorted(places if self.screamed else places - self.visited)
