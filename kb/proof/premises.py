"""Find a few sentences that settle a question, none of them spare."""

from collections.abc import Iterator, Sequence
from itertools import islice

from kb.sentence import OneOf, Sentence
from kb.syntax.formula import Formula, at_most_one, symbol
from kb.unsat_core import SHORT, Switchboard

_FIRST_LOOK = 48  # sentences; each further look takes in as many again as all before it
_MOST_TRIES = 24  # at finding a smaller set of premises
_SHRINKING_WORK = 100_000


def find_premises(goal: Formula, nearest_first: Iterator[Sentence]) -> tuple[list[Sentence], bool]:
    """The premises, and whether there was time to make sure that none is spare.

    The sentences must entail the goal. Only as many are read as it takes.
    """
    board = Switchboard(~goal)
    near: list[Sentence] = []
    clash = None
    while clash is None:
        near += islice(nearest_first, max(len(near), _FIRST_LOOK))
        clash = board.clash_among(candidates := narrowed(near, goal))
    clash, minimal = board.pruned(clash)
    if minimal and len(clash) <= SHORT:
        clash = _shrunk(clash, candidates, board)
    as_told = dict(zip(candidates, near, strict=True))
    return [as_told[sentence] for sentence in clash], minimal


def _shrunk(
    clash: list[Sentence], candidates: list[Sentence], board: Switchboard
) -> list[Sentence]:
    """A smaller clash must do without part of this one, so try banning each part in turn."""
    deadline = board.work() + _SHRINKING_WORK
    bans = [{sentence} for sentence in reversed(clash)]
    for banned in islice(bans, _MOST_TRIES):
        if board.work() > deadline:
            break
        if other := board.clash_among([s for s in candidates if s not in banned]):
            other, minimal = board.pruned(other)
            if minimal and len(other) < len(clash):
                clash = other
            if len(bans) < _MOST_TRIES:
                bans += [banned | {s} for s in other if banned | {s} not in bans]
    return clash


def narrowed(sentences: Sequence[Sentence], goal: Formula) -> list[Sentence]:
    """The sentences, with each `OneOf` cut down to the members that something else mentions.

    A member that nothing else mentions could be the one, so of the others just this is left:
    at most one is true.
    """
    one_ofs = [sentence for sentence in sentences if isinstance(sentence, OneOf)]
    if len(one_ofs) != 1:
        return list(sentences)
    (one_of,) = one_ofs
    mentioned = set(goal.symbols()).union(*(s.symbols for s in sentences if s is not one_of))
    places, last = one_of.places(), len(one_of.members)
    members = sorted(filter(one_of.names, mentioned), key=lambda m: places.get(m, last))
    if len(members) > last:
        return list(sentences)
    return [_AtMostOne(members) if sentence is one_of else sentence for sentence in sentences]


class _AtMostOne(OneOf):
    """Exactly one of the members and of a rest that has no name."""

    def __init__(self, members: list[str]) -> None:
        super().__init__("", "")
        self.members = members

    @property
    def formula(self) -> Formula:
        return at_most_one(*map(symbol, self.members))
