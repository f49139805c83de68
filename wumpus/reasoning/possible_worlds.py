"""Model checking in a cave: the ways that the frontier could be, each with its exact chance."""

from collections.abc import Callable, Sequence
from functools import partial
from math import fsum
from typing import Any, NamedTuple

from kb import (
    Block,
    Figure,
    Formula,
    Row,
    Sentence,
    Table,
    Working,
    WorkingStep,
    all_of,
    literal,
    symbol,
)
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.odds import probabilities
from wumpus.reasoning.small_maps import SmallMap, maps_as_html, maps_as_text
from wumpus.reasoning.vocabulary import ALIVE, cell_of, kind_of, name_of, symbols
from wumpus.wording import counted, percent
from wumpus.world.grid import Cell, distance, label, neighbours

MAX_WORLDS = 24
MAX_CELLS = 16
_NEAR = 6  # steps from the question; this takes in all of a 4×4 cave
_WIDEST_MAP = 16


class World(NamedTuple):
    """One way that the hazards could lie in some cells."""

    values: dict[str, bool]  # of their P and W symbols
    query: bool  # is it true in this world?
    weight: float  # the chance of this world, given all that was perceived
    dead: frozenset[str] = frozenset()  # the W symbols of the wumpuses that must be dead in it

    def letters(self, cell: Cell) -> str:
        """What the cell holds in this world: any of P and W, or w for a dead wumpus."""
        here = symbols(cell)
        letters = "".join(name[0] for name in (here.pit, here.wumpus) if self.values.get(name))
        return letters.replace("W", "w") if here.wumpus in self.dead else letters


class PossibleWorlds(Working):
    """The `worlds` that fit the percepts, over the `cells` of the frontier and of the query.

    Their weights add up to 1, and those of the worlds where the query is true to its `odds`.
    A question about pits shows only pits, and one about the wumpus only the wumpus.
    """

    engine = "truth-table"

    def __init__(self, beliefs: Beliefs, query: Formula, given: Sequence[Sentence] = ()) -> None:
        self._beliefs, self._query, self._given = beliefs, query, given
        self.cells: list[Cell] = []
        self.worlds: list[World] = []
        super().__init__(given, query, beliefs.ask(query, given))

    @property
    def odds(self) -> float:
        """The chance that the query is true."""
        return fsum(world.weight for world in self.worlds if world.query)

    def run(self) -> str:
        beliefs, query = self._beliefs, self._query
        hazards = _hazards_in(query)
        wanted = _cells_around(query, beliefs)
        names = [name_of(hazard, cell) for cell in wanted for hazard in hazards]
        given = beliefs.given_for(all_of(query, *map(symbol, names)), self._given)

        def fits(*formulas: Formula) -> bool:
            return beliefs.kb.satisfiable([*given, *formulas])

        rows: list[dict[str, bool]] = [{}]
        for cell in wanted[:MAX_CELLS]:
            longer = rows
            for hazard in hazards:
                longer = _extended(longer, name_of(hazard, cell), fits)
            if len(longer) > MAX_WORLDS:
                break
            rows = longer
            self.cells.append(cell)
        self.cells.sort()
        if len(self.cells) < len(wanted) or _frontier(beliefs) - set(wanted):
            self.notes.append(
                f"To keep within {MAX_WORLDS} worlds, only the cells nearest to the question are"
                " shown. The weights take all the others into account."
            )

        self._weigh(rows, fits)
        for world in self.worlds:
            formula = all_of(*_literals(world.values))
            self.add(WorkingStep("model", formula, self._caption(world)))

        words = {"P": "pits", "W": "wumpuses" if beliefs.rules.wumpuses > 1 else "the wumpus"}
        things = " and ".join(words[hazard] for hazard in hazards)
        self.method = (
            f"These are the ways to place {things} in {', '.join(map(label, self.cells))} that fit"
            " all that was perceived. Each has the chance that caves are dealt so."
        )
        holding = sum(world.query for world in self.worlds)
        return (
            f"{query} is true in {holding} of {counted(len(self.worlds), 'possible world')},"
            f" whose weights add up to {percent(self.odds, 1)}."
        )

    def _weigh(self, rows: list[dict[str, bool]], fits: Callable[..., bool]) -> None:
        """Make a world of each row, or two if its values leave the query open."""
        claims = {True: self._query, False: ~self._query}
        cases, conditions = [], []
        for row in rows:
            truths = [truth for truth in claims if fits(*_literals(row), claims[truth])]
            # The chance of a short formula is found sooner, so what is certain is left out.
            varying = {n: value for n, value in row.items() if any(r[n] != value for r in rows)}
            for truth in truths:
                claim = [claims[truth]] if len(truths) > 1 else []
                cases.append((dict(sorted(row.items())), truth))
                conditions.append(all_of(*_literals(varying), *claim))
        weights = probabilities(self._beliefs, conditions, self._given)
        worlds = [
            World(row, truth, weight, self._dead(row, partial(fits, claims[truth])))
            for (row, truth), weight in zip(cases, weights, strict=True)
        ]
        self.worlds = sorted(worlds, key=lambda world: (not world.query, -round(world.weight, 12)))

    def _dead(self, row: dict[str, bool], fits: Callable[..., bool]) -> frozenset[str]:
        """The W symbols of the row's wumpuses that cannot be alive."""
        beliefs, dead = self._beliefs, set()
        for here in map(symbols, self.cells):
            if beliefs.shots and row.get(here.wumpus):
                alive = ~symbol(here.dead) if beliefs.theory.has_dead else symbol(ALIVE)
                if not fits(*_literals(row), alive):
                    dead.add(here.wumpus)
        return frozenset(dead)

    def _caption(self, world: World) -> str:
        return f"{'true' if world.query else 'false'}, {percent(world.weight, 1)}"

    def maps(self) -> list[SmallMap]:
        """A map of each world: what it has in the cells, and what was perceived beside them."""
        size, visited = self._beliefs.size, self._beliefs.visited
        beside = [other for cell in self.cells for other in neighbours(cell, size)]
        xs, ys = zip(*self.cells, *filter(visited.__contains__, beside), strict=True)
        columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        if max(len(columns), len(rows)) > _WIDEST_MAP:
            return []
        perceived = {
            cell: ("b" if percept.breeze else "") + ("s" if percept.stench else "") or "·"
            for cell in ((x, y) for x in columns for y in rows)
            if (percept := visited.get(cell))
        }
        return [
            SmallMap(
                columns,
                rows,
                dict.fromkeys(self.cells, "-")
                | perceived
                | {cell: world.letters(cell) for cell in self.cells if world.letters(cell)},
                self._caption(world),
                marked=world.query,
            )
            for world in self.worlds
        ]

    def table(self) -> Table:
        names = list(self.worlds[0].values) if self.worlds else []
        rows = []
        for world in self.worlds:
            truths = ["T" if true else "F" for true in (*world.values.values(), world.query)]
            rows.append(Row([*truths, percent(world.weight, 1)], marked=world.query))
        return Table(rows, [*map(symbol, names), self._query, "weight"])

    def steps_block(self) -> Block:
        maps = self.maps() if self.worlds else []
        if not maps:
            return self.table()
        return Figure(maps_as_text(maps), maps_as_html(maps), self.table())

    def details(self) -> dict[str, Any]:
        rows = [
            {"values": list(w.values.values()), "kb": True, "query": w.query, "weight": w.weight}
            for w in self.worlds
        ]
        names = list(self.worlds[0].values) if self.worlds else []
        return {"symbols": names, "rows": rows, "probability": self.odds}


def _hazards_in(query: Formula) -> str:
    """The kinds of symbol that the query depends on: P, W or both."""
    kinds = set(map(kind_of, query.symbols()))
    if kinds <= {"P", "B"}:
        return "P"
    return "W" if kinds <= {"W", "S"} else "PW"


def _frontier(beliefs: Beliefs) -> set[Cell]:
    """The unvisited cells that are next to a visited one."""
    return {*beliefs.unexplored, *beliefs.unproved.values()}


def _cells_around(query: Formula, beliefs: Beliefs) -> list[Cell]:
    """The cells that the query depends on, and then those of the frontier, nearest first."""
    asked: list[Cell] = []
    for name in query.symbols():
        if cell := cell_of(name):
            sensed = kind_of(name) in ("B", "S")
            asked += [cell, *neighbours(cell, beliefs.size)] if sensed else [cell]
    centre = asked[0] if asked else beliefs.cell
    near = [cell for cell in _frontier(beliefs) if distance(cell, centre) <= _NEAR]
    near.sort(key=lambda cell: (distance(cell, centre), cell))
    return list(dict.fromkeys([*asked, *near])) or [centre]


def _extended(
    rows: list[dict[str, bool]], name: str, fits: Callable[..., bool]
) -> list[dict[str, bool]]:
    """The rows with each value of one more symbol, as far as they fit what is known."""
    longer = (row | {name: value} for row in rows for value in (True, False))
    return [row for row in longer if fits(*_literals(row))]


def _literals(values: dict[str, bool]) -> list[Formula]:
    return [literal(name, true) for name, true in values.items()]
