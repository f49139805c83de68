"""Find the sentences to blame for a contradiction."""

from collections.abc import Mapping, Sequence

from kb.cnf import Clause
from kb.constraint import Variable, numbered, numbering
from kb.engines.sat import Sat
from kb.formula import all_of
from kb.rotation import Rotor
from kb.sentence import Sentence, constraints_of

_PRUNING_WORK = 5_000_000  # propagations
_PASSES = 50  # over all the variables, which a large board may take on top of that
_FLIP = 5  # propagations that take as long as a flip of the rotor
_SHORT = 30  # switches in a clash that is pruned sooner than a rotor is built
_HARD = 10_000  # conflicts


class Switchboard:
    """A solver in which each sentence has a switch: 1 for the first, 2 for the second and so on.

    The `fixed` sentences are always on. A clash is a list of switches that cannot all be on.
    """

    def __init__(self, sentences: Sequence[Sentence], fixed: Sequence[Sentence] = ()) -> None:
        self._sentences, self._fixed = sentences, fixed
        numbers = self._numbers = numbering()
        self.switches = [numbers[object()] for _ in sentences]
        clauses = numbered(constraints_of(fixed), numbers)
        for switch, sentence in zip(self.switches, sentences, strict=True):
            clauses += _switched(switch, [sentence], numbers)
        self._solver = Sat(clauses)

    def is_hard(self) -> bool:
        return self._solver.attempt(self.switches, _HARD) is None

    def clash_among(self, switches: Sequence[int]) -> list[int] | None:
        return None if self._solver.satisfiable(switches) else sorted(self._solver.core())

    def pruned(self, clash: list[int]) -> tuple[list[int], bool]:
        """The clash less its spare switches, the last ones first; and was there time for all?"""
        deadline = self.work() + _PRUNING_WORK + _PASSES * len(self._numbers)
        rotor = self._rotor(clash) if len(clash) > _SHORT else None
        needed: set[int] = set()
        while doubtful := [switch for switch in clash if switch not in needed]:
            if self.work() + (rotor.flips * _FLIP if rotor else 0) > deadline:
                return clash, False
            # The solver blames the first switches that suffice, so many spares go at once.
            smaller = self.clash_among([*filter(needed.__contains__, clash), *doubtful[:-1]])
            if smaller is not None:
                clash = smaller
                continue
            needed.add(doubtful[-1])
            if rotor:
                needed |= rotor.needed({0, *clash}, self._is_true)
        return clash, True

    def work(self) -> int:
        return self._solver.work()

    def _rotor(self, clash: list[int]) -> Rotor:
        formulas = {switch: self._sentences[switch - 1].formula for switch in clash}
        return Rotor(formulas | {0: all_of(*(sentence.formula for sentence in self._fixed))})

    def _is_true(self, name: str) -> bool:
        return self._numbers.get(name) in self._solver.model


def first_clash(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Sentences that cannot all be true, ending with the first one that made the list so.

    None of them is spare, unless finding that out would take long.
    """
    suspects = list(sentences[: _first_too_many(sentences) + 1])
    board = Switchboard(suspects)
    if board.is_hard():
        return suspects
    clash, _ = board.pruned(board.clash_among(board.switches) or [])
    return [suspects[switch - 1] for switch in clash]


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
