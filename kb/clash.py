"""Find the sentences to blame for a contradiction."""

from collections.abc import Sequence

from kb.constraint import numbered, numbering
from kb.engines.sat import Sat
from kb.sentence import Sentence

_PRUNING_WORK = 2_000_000


def first_clash(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Sentences that cannot all be true, ending with the first one that made the list so.

    None of them is spare, unless finding that out would take long.
    """
    numbers = numbering()
    switches = [numbers[object()] for _ in sentences]
    solver = Sat(
        [
            (-switch, *clause)
            for switch, sentence in zip(switches, sentences, strict=True)
            for clause in numbered(sentence.constraints(), numbers)
        ]
    )
    clash = suspects = switches
    while not solver.satisfiable(suspects):
        clash = sorted(solver.core())
        suspects = switches[: clash[-1] - 1]

    deadline = solver.work() + _PRUNING_WORK
    for switch in clash[:-1]:
        if solver.work() > deadline:
            break
        if switch in clash and not solver.satisfiable([s for s in clash if s != switch]):
            clash = sorted(solver.core())
    return [sentences[switch - 1] for switch in clash]
