"""Evidence with time: the start, the percepts, the actions, survival and what a shot shows.

It assumes no axiom. The sentences about a place begin "if the explorer is there", so they stay
true even when a false theory has led it to believe that it is somewhere else.
"""

from kb import Schema, Sentence, all_of, any_of, fact, symbol
from wumpus.reasoning.temporal import fluents
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import SHOOT, Action, Percept
from wumpus.world.grid import EAST, HEADINGS, Cell, Pose, Size, cells
from wumpus.world.moves import line_of_fire
from wumpus.world.rules import Rules

L, P, W, Alive = map(symbol, ["L", "P", "W", "Alive"])

SURVIVED = Schema(L.implies(~P & ~(W & Alive)), "survived at time {}")


def of_start(rules: Rules, size: Size) -> list[Sentence]:
    """The value of every fluent at time 0."""
    values = {fluents.at(cell, 0): cell == rules.entrance for cell in cells(size)}
    values |= {fluents.facing(heading, 0): heading == EAST for heading in HEADINGS}
    values |= {fluents.have_arrow(0): rules.arrows > 0, fluents.wumpus_alive(0): rules.has_wumpus}
    return facts(values, "the start")


def of_percept(percept: Percept, time: int) -> list[Sentence]:
    """Each of the five percepts, or its negation."""
    return facts(fluents.perceived(percept, time), f"the percept at time {time}")


def of_action(action: Action, time: int) -> list[Sentence]:
    """That the action was taken, and that the others were not."""
    values = {fluents.taken(other, time): other == action for other in Action}
    return facts(values, f"the action at time {time}")


def of_survival(cell: Cell, time: int) -> Sentence:
    """If the explorer is in this cell, it has no pit and no living wumpus: the game goes on."""
    here = symbols(cell)
    names = fluents.at(cell, time), here.pit, here.wumpus, fluents.wumpus_alive(time)
    return SURVIVED(names, (time,))


def of_shot(pose: Pose, time: int, size: Size) -> Sentence:
    """An arrow shot from this pose is followed by a scream just when the wumpus is in its line."""
    cell, heading = pose
    conditions = (
        fluents.at(cell, time),
        fluents.facing(heading, time),
        fluents.taken(SHOOT, time),
        fluents.have_arrow(time),
        fluents.wumpus_alive(time),
    )
    in_line = any_of(*(symbol(symbols(other).wumpus) for other in line_of_fire(pose, size)))
    shown = all_of(*map(symbol, conditions)).implies(symbol(f"Scream[{time + 1}]").iff(in_line))
    return Sentence.of(shown, f"the shot at time {time}")


def facts(values: dict[str, bool], origin: str) -> list[Sentence]:
    """Each symbol or its negation, as a sentence of its own."""
    return [fact(name, value, origin) for name, value in values.items()]
