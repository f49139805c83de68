"""The explorer's beliefs as a value that can be hashed. Imagined futures start from it."""

from collections.abc import Iterable
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.planning.sizes import searchable_layouts
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.deadline import actions_left
from wumpus.world.grid import Cell, Pose, Size, neighbours
from wumpus.world.moves import in_line
from wumpus.world.rules import Layout, Rules
from wumpus.world.sizes import extent

AMPLE = 6  # actions for each cell: enough to walk into it and back, turning both ways


class Stakes(NamedTuple):
    """The rules' scores counted in actions, which is the unit of all values in this package."""

    gold: float
    death: float
    arrow: float

    @staticmethod
    def of(rules: Rules) -> "Stakes":
        """The stakes under these rules."""
        unit = rules.action_cost
        return Stakes(rules.gold_reward / unit, rules.death_cost / unit, rules.arrow_cost / unit)


def plannable(rules: Rules) -> bool:
    """Can this package plan for these rules?"""
    return not rules.beyond_classic and rules.golds == 1 and rules.action_cost > 0


def check_plannable(rules: Rules, who: str) -> None:
    """Refuse, on behalf of `who`, the rules that this package cannot plan for."""
    rules.require_classic(who)
    if not rules.action_cost:
        raise InputError(f"{who} needs an action_cost of at least 1")


class Position(NamedTuple):
    """All that a decision of the planner depends on."""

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
    def of(beliefs: Beliefs) -> "Position":
        """The position that the beliefs describe."""
        rules, visited = beliefs.rules, beliefs.visited
        layouts = searchable_layouts(rules, beliefs.size, extent(visited))
        area = max(width * height for (width, height), _, _ in layouts)
        return Position(
            rules,
            beliefs.size,
            beliefs.pose,
            frozenset(visited),
            frozenset([cell for cell, percept in visited.items() if percept.breeze]),
            frozenset([cell for cell, percept in visited.items() if percept.stench]),
            beliefs.shots[0].pose if beliefs.shots else None,
            any(shot.scream for shot in beliefs.shots),
            frozenset(beliefs.safe),
            int(min(actions_left(beliefs), AMPLE * area)),
            layouts,
            area,
        )

    @property
    def wumpus_alive(self) -> bool:
        return self.rules.has_wumpus and not self.screamed

    @property
    def has_arrow(self) -> bool:
        return self.rules.arrows > 0 and not self.shot

    @property
    def stakes(self) -> Stakes:
        return Stakes.of(self.rules)

    def near(self, some: Iterable[Cell]) -> set[Cell]:
        """The cells and their neighbours."""
        return {other for cell in some for other in (cell, *neighbours(cell, self.size))}

    def pitless(self) -> set[Cell]:
        """The cells that are known to hold no pit."""
        return self.near(self.visited - self.breezy) | self.visited

    def breeze_sources(self) -> list[tuple[Cell, ...]]:
        """For each breeze, the cells that it may come from."""
        return [neighbours(cell, self.size) for cell in sorted(self.breezy)]

    def wumpus_cells(self, among: Iterable[Cell]) -> list[Cell]:
        """The cells where the wumpus could lie. They are all as likely."""
        places = set(among) - self.near(self.visited - self.smelly)
        for cell in self.smelly:
            places &= self.near([cell])
        if self.shot:
            places = {cell for cell in places if in_line(self.shot, cell) == self.screamed}
        return sorted(places if self.screamed else places - self.visited)
