"""Find the sentences to blame for a contradiction."""

from collections.abc import Mapping, Sequence
from itertools import compress, filterfalse
from random import Random

from kb.components.constraint import Variable, numbered, numbering
from kb.engines.sat import Sat
from kb.rotation import Rotor
from kb.sentence import Sentence, constraints_of
from kb.syntax.cnf import Clause
from kb.syntax.formula import TRUE, Formula

_PRUNING_WORK = 5_000_000  # propagations
_PASSES = 50  # over all the variables, which a large board may take on top of that
_FLIP = 5  # propagations that take as long as a flip of the rotor
SHORT = 200  # sentences in a clash that is pruned sooner than a rotor is built
_HARD = 10_000  # conflicts


class Switchboard:
    """A solver in which each sentence has a switch, but for `fixed`, which is always on.

    A clash is a list of sentences that cannot all be on.
    """

    def __init__(self, fixed: Formula = TRUE) -> None:
        self._fixed = Sentence.of(fixed)
        self._numbers = numbering()  # of variables, and of the sentences' switches
        self._solver = Sat(numbered(self._fixed.constraints(), self._numbers))

    def is_hard(self, sentences: Sequence[Sentence]) -> bool:
        return self._solver.attempt(self._switches(sentences), _HARD) is None

    def clash_among(self, sentences: Sequence[Sentence]) -> list[Sentence] | None:
        """The solver blames the first ones that suffice."""
        if self._solver.satisfiable(switches := self._switches(sentences)):
            return None
        core = set(self._solver.core())
        return list(dict.fromkeys(compress(sentences, map(core.__contains__, switches))))

    def pruned(self, clash: list[Sentence]) -> tuple[list[Sentence], bool]:
        """The clash less its spare sentences, the last ones first; and was there time for all?"""
        deadline = self.work() + _PRUNING_WORK + _PASSES * len(self._numbers)
        rotor = Rotor([self._fixed, *clash]) if len(clash) > SHORT else None
        needed: set[Sentence] = set()
        while doubtful := [sentence for sentence in clash if sentence not in needed]:
            if self.work() + (rotor.flips * _FLIP if rotor else 0) > deadline:
                return clash, False
            if rotor:  # Taken in order, the spares along a row would go one in each round.
                Random(len(doubtful)).shuffle(doubtful)
            trial = doubtful.pop()
            smaller = self.clash_among([*filter(needed.__contains__, clash), *doubtful])
            if smaller is not None:
                clash = list(filter(set(smaller).__contains__, clash))
                continue
            needed.add(trial)
            if rotor:
                needed |= rotor.needed({self._fixed, *clash}, self._is_true)
        return clash, True

    def work(self) -> int:
        return self._solver.work()

    def _switches(self, sentences: Sequence[Sentence]) -> list[int]:
        numbers = self._numbers
        for sentence in filterfalse(numbers.__contains__, sentences):
            self._solver.add(_switched(numbers[sentence], [sentence], numbers))
        return [numbers[sentence] for sentence in sentences]

    def _is_true(self, name: str) -> bool:
        return name in self._numbers and self._solver.holds(self._numbers[name])


def first_clash(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Sentences that cannot all be true, ending with the first one that made the list so.

    None of them is spare, unless finding that out would take long.
    """
    suspects, board = list(sentences[: _first_too_many(sentences) + 1]), Switchboard()
    if board.is_hard(suspects):
        return suspects
    return board.pruned(board.clash_among(suspects) or [])[0]


def _first_too_many(sentences: Sequence[Sentence]) -> int:
    """Bisect, with one switch for a whole stretch: one for each would slow a hard search a lot."""
    numbers, solver = numbering(), Sat(())
    low, high = 0, len(sentences) - 1
    while low < high:
        middle, switch = (low + high) // 2, numbers[object()]
        solver.add(_switched(switch, sentences[low : middle + 1], numbers))
        if solver.satisfiable([switch]):
            solver.add([(switch,)])
            low = middle + 1
        else:
            solver.add([(-switch,)])
            high = middle
    return low


def _switched(
    switch: int, sentences: Sequence[Sentence], numbers: Mapping[Variable, int]
) -> list[Clause]:
    return [(-switch, *clause) for clause in numbered(constraints_of(sentences), numbers)]
