"""The simulator stated in logic: each model of these sentences is one real game.

A test holds it equal to `wumpus.world.game`. It needs some symbols that students do not have, such
as `Gold[x,y]` and `Reached[t]`, which says that the game has at least t actions. Once the game is
over no action is true, so every fluent keeps its last value.
"""

import re
from collections.abc import Iterator
from functools import cache

from kb import Sentence, as_formula
from wumpus.kb_files import formula_lines
from wumpus.reasoning.axioms import Axiom, Index, Term
from wumpus.world.grid import Size

CAVE = """
exactly_one(W[*,*]) & exactly_one(Gold[*,*]) & ~P[1,1] & ~W[1,1] & ~Gold[1,1]
B[x,y] <=> P[x-1,y] | P[x+1,y] | P[x,y-1] | P[x,y+1] | P[x,y] & PitIsBreezy
S[x,y] <=> W[x-1,y] | W[x+1,y] | W[x,y-1] | W[x,y+1] | W[x,y] & WumpusIsSmelly
OK[x,y] <=> ~P[x,y] & ~(W[x,y] & Alive)
Dead[x,y] <=> W[x,y] & ~Alive
"""

# WumpusEast[x,y]: the wumpus is in the same row, further east.
LINES_OF_FIRE = """
WumpusEast[x,y]  <=> W[x+1,y] | WumpusEast[x+1,y]
WumpusNorth[x,y] <=> W[x,y+1] | WumpusNorth[x,y+1]
WumpusWest[x,y]  <=> W[x-1,y] | WumpusWest[x-1,y]
WumpusSouth[x,y] <=> W[x,y-1] | WumpusSouth[x,y-1]
"""

START = """
L[1,1,0] & FacingEast[0] & WumpusAlive[0] & ~HasGold[0] & ~Bump[0] & ~Scream[0] & Reached[0]
"""

STATE = """
exactly_one(L[*,*,t])
exactly_one(FacingEast[t], FacingNorth[t], FacingWest[t], FacingSouth[t])
OK[x,y,t] <=> ~P[x,y] & ~(W[x,y] & WumpusAlive[t])
L[x,y,t] => (Died[t] <=> ~OK[x,y,t]) & (Glitter[t] <=> Gold[x,y] & ~HasGold[t])
L[x,y,t] => (Breeze[t] <=> B[x,y]) & (Stench[t] <=> S[x,y])
"""

ACTIONS = """
at_most_one(Forward[t], TurnLeft[t], TurnRight[t], Grab[t], Shoot[t], Climb[t])
Reached[t+1] <=> Forward[t] | TurnLeft[t] | TurnRight[t] | Grab[t] | Shoot[t] | Climb[t]
Reached[t+1] => Reached[t] & ~Died[t]
Climb[t] & L[1,1,t] => ~Reached[t+2]

HasGold[t+1] <=> HasGold[t] | Grab[t] & Glitter[t]
HaveArrow[t+1] <=> HaveArrow[t] & ~Shoot[t]
WumpusAlive[t+1] <=> WumpusAlive[t] & ~Scream[t+1]
Scream[t+1] => Shoot[t] & HaveArrow[t]
Bump[t+1] => Forward[t]
L[x,y,t] & (Bump[t+1] | ~Forward[t]) => L[x,y,t+1]
"""

# These are told once for each heading.
HEADING = """
Facing{ahead}[t] & TurnLeft[t] => Facing{left}[t+1]
Facing{ahead}[t] & TurnRight[t] => Facing{right}[t+1]
Facing{ahead}[t] & ~TurnLeft[t] & ~TurnRight[t] => Facing{ahead}[t+1]
L[x,y,t] & Facing{ahead}[t] & Forward[t] => L[{next},t+1] & ~Bump[t+1] | ~In[{next}] & Bump[t+1]
L[x,y,t] & Facing{ahead}[t] & Shoot[t] & HaveArrow[t] => (Scream[t+1] <=> Wumpus{ahead}[x,y])
"""


def for_each_heading(template: str) -> str:
    """Four copies of some axioms, with {ahead}, {left}, {right} and the {next} cell filled in."""
    return "".join(
        template.format(ahead=ahead, left=left, right=right, next=next_cell)
        for ahead, left, right, next_cell in (
            ("East", "North", "South", "x+1,y"),
            ("North", "West", "East", "x,y+1"),
            ("West", "South", "North", "x-1,y"),
            ("South", "East", "West", "x,y-1"),
        )
    )


def simulator(size: Size, arrows: int, length: int) -> Iterator[Sentence]:
    """The sentences whose models are the games of at most `length` actions."""
    axioms = CAVE + LINES_OF_FIRE + START + STATE + ACTIONS + for_each_heading(HEADING)
    yield from grounded(axioms, size, length)
    yield Sentence.of("HaveArrow[0]" if arrows else "~HaveArrow[0]")
    yield Sentence.of(f"Alive <=> WumpusAlive[{length}]")  # the present is the end of the game


def grounded(text: str, size: Size, length: int) -> Iterator[Sentence]:
    """Every instance, up to a time, of axioms whose symbols need not be in the vocabulary."""
    for axiom in _axioms(text):
        if not axiom.times:
            yield from axiom.instances(size)
        for time in range(length + 1):
            yield from axiom.instances_ending_at(time, size)


@cache
def _axioms(text: str) -> list[Axiom]:
    axioms = []
    for number, line, comment in formula_lines(text):
        formula = as_formula(line)
        terms = {name: _term(name) for name in formula.symbols()}
        axioms.append(Axiom(number, formula, terms, comment))
    return axioms


def _term(name: str) -> Term:
    indices = re.findall(r"[\[,]([xyt*]?)([-+\d]*)", name)
    kind = name.partition("[")[0]
    return Term(kind, tuple(Index(variable, int(offset or 0)) for variable, offset in indices))
