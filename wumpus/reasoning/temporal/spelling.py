"""Questions with time: l[2,1,1], L_2_1_1 and L^1_{2,1} are all L[2,1,1]."""

import re
from difflib import get_close_matches

from kb import Formula, Statement, as_formula
from wumpus.errors import InputError
from wumpus.reasoning.spelling import spelt_out
from wumpus.reasoning.temporal.fluents import taken
from wumpus.reasoning.vocabulary import INDICES
from wumpus.world.actions import Action
from wumpus.world.grid import Size, inside

_FLUENTS = {kind.lower(): kind for kind, forms in INDICES.items() if forms[-1].endswith("t")}
_NUMBER = re.compile(r"-?\d{1,9}")


def names_a_time(formula: Formula) -> bool:
    """Does the formula have a symbol that is meant to name a time, rightly spelt or not?"""
    return any(_parts(name) for name in formula.symbols())


def read_timed_question(statement: Statement, size: Size, now: int) -> Formula:
    """The statement as a formula about a game that has reached this time, in our own spelling."""
    formula = as_formula(statement)
    return formula.renamed({name: _spelt_out(name, size, now) for name in formula.symbols()})


def _parts(name: str) -> tuple[str, list[int]] | None:
    """The fluent that a name is nearest to, and its indices. None if it is about the cave alone."""
    stem = re.split("[^a-z]", name.lower())[0][:40]
    indices = [int(number) for number in _NUMBER.findall(name)]
    if stem in ("ok", "safe"):
        return ("OK", indices) if len(indices) > 2 else None
    # Breeze[2,1] and Wumpus[1,3] are slips for B[2,1] and W[1,3], and are answered as such.
    if stem != "l" and (len(indices) == 2 or (stem not in _FLUENTS and "[" not in name)):
        return None
    close = get_close_matches(stem, _FLUENTS, n=1, cutoff=0.7)
    return (_FLUENTS[close[0]], indices) if close else None


def _spelt_out(name: str, size: Size, now: int) -> str:
    if not (parts := _parts(name)):
        return spelt_out(name, size)
    kind, indices = parts
    roles = INDICES[kind][-1]
    if len(indices) != len(roles) or not re.fullmatch(rf"(?i){kind}[\d\W_]+", name):
        example = f"{kind}[{'1,1,' if 'x' in roles else ''}{now}]"
        raise InputError(
            f"{name[:40]} is not a symbol; write {kind}[{','.join(roles)}], such as {example}"
        )
    *cell, time = indices
    meant = f"{kind}[{','.join(map(str, indices))}]"
    if cell and not inside((cell[0], cell[1]), size):
        raise InputError(f"{meant} is outside the {size[0]}×{size[1]} cave")
    if time < 0:
        raise InputError(f"{meant} is before the game, which starts at time 0")
    if time > now:
        raise InputError(
            f"{meant} is in the future: it is now time {now}, and each action takes one step"
        )
    if meant in (taken(action, now) for action in Action):
        raise InputError(f"{meant} is in the future: the action at time {now} is not yet chosen")
    return meant
