"""Find a few sentences that settle a question, none of them spare.

They are a minimal unsatisfiable core of the base together with the negated goal.
"""

from collections.abc import Iterator
from itertools import islice

from kb.sentence import Sentence
from kb.syntax.formula import Formula
from kb.unsat_core import CoreFinder

_FIRST_LOOK = 48  # sentences; each further look takes in as many again as all before it
_MOST_TRIES = 24  # at finding a smaller core
_WORK_FOR_TRIES = 100_000  # propagations


def find_premises(goal: Formula, nearest_first: Iterator[Sentence]) -> tuple[list[Sentence], bool]:
    """The premises, and whether there was time to make sure that none is spare.

    The sentences must entail the goal. Only as many are read as it takes.
    """
    finder = CoreFinder([Sentence.of(~goal)])
    candidates: list[Sentence] = []
    core = None
    while core is None:
        candidates += islice(nearest_first, max(len(candidates), _FIRST_LOOK))
        core = finder.core_among(candidates)
    core, minimal = finder.minimised(core)
    if minimal and len(core) <= _FIRST_LOOK:
        core = _smallest_nearby(core, candidates, finder)
    return core, minimal


def _smallest_nearby(
    core: list[Sentence], candidates: list[Sentence], finder: CoreFinder
) -> list[Sentence]:
    """Look for a smaller core. It must do without part of this one, so ban each part in turn."""
    deadline = finder.solver.work() + _WORK_FOR_TRIES
    bans = [{sentence} for sentence in reversed(core)]
    for banned in islice(bans, _MOST_TRIES):
        if finder.solver.work() > deadline:
            break
        if other := finder.core_among([s for s in candidates if s not in banned]):
            other, minimal = finder.minimised(other)
            if minimal and len(other) < len(core):
                core = other
            if len(bans) < _MOST_TRIES:
                bans += [banned | {s} for s in other if banned | {s} not in bans]
    return core
