"""Find the sentences to blame for a contradiction."""

from collections.abc import Sequence

from kb.constraint import numbered, numbering
from kb.engines.sat import Sat
from kb.sentence import Sentence

_PRUNING_WORK = 5_000_000


class Switchboard:
    """A solver in which each sentence has a switch: 1 for the first, 2 for the second and so on.

    The `fixed` sentences are always on. A clash is a list of switches that cannot all be on.
    """

    def __init__(self, sentences: Sequence[Sentence], fixed: Sequence[Sentence] = ()) -> None:
        numbers = numbering()
        self.switches = [numbers[object()] for _ in sentences]
        clauses = numbered((c for sentence in fixed for c in sentence.constraints()), numbers)
        for switch, sentence in zip(self.switches, sentences, strict=True):
            clauses += [(-switch, *clause) for clause in numbered(sentence.constraints(), numbers)]
        self._solver = Sat(clauses)

    def clash_among(self, switches: Sequence[int]) -> list[int] | None:
        return None if self._solver.satisfiable(switches) else sorted(self._solver.core())

    def pruned(self, clash: list[int]) -> tuple[list[int], bool]:
        """The clash less its spare switches, the last ones first; and was there time for all?"""
        deadline = self.work() + _PRUNING_WORK
        for switch in clash[::-1]:
            if self.work() > deadline:
                return clash, False
            if switch in clash:
                smaller = self.clash_among([other for other in clash if other != switch])
                clash = clash if smaller is None else smaller
        return clash, True

    def work(self) -> int:
        return self._solver.work()


def first_clash(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Sentences that cannot all be true, ending with the first one that made the list so.

    None of them is spare, unless finding that out would take long.
    """
    board = Switchboard(sentences)
    clash = suspects = board.switches
    while earlier := board.clash_among(suspects):
        clash, suspects = earlier, board.switches[: earlier[-1] - 1]
    return [sentences[switch - 1] for switch in board.pruned(clash)[0]]
