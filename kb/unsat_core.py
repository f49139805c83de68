"""Unsatisfiable cores: the sentences to blame for a contradiction."""

from collections import defaultdict
from collections.abc import Sequence

from kb.engines.sat import Sat
from kb.sentence import Literal, Numbers, Sentence, clauses_of
from kb.syntax.cnf import Clause

MOST_WORK = 5_000_000  # propagations spent on making one core minimal
_HARD = 10_000  # conflicts; a contradiction that takes more to find is not made minimal

Holders = dict[Literal, set[Sentence]]  # for each literal, the sentences whose clauses have it


class CoreFinder:
    """Finds cores among sentences, in one solver. The `fixed` sentences are always included.

    Each other sentence has a selector variable, and its clauses count only while that is assumed.
    When the solver says no, it tells which of the assumptions it needed.
    """

    def __init__(self, fixed: Sequence[Sentence] = ()) -> None:
        self._fixed = fixed
        self._numbers = Numbers()  # of variables, and of the sentences' selectors
        self.solver = Sat(clauses_of(fixed, self._numbers))

    def core_among(self, sentences: Sequence[Sentence]) -> list[Sentence] | None:
        """Some of the sentences that cannot all be true, or None if they all can."""
        if self.solver.satisfiable(self.selectors(sentences)):
            return None
        needed = set(self.solver.core())
        return [
            sentence for sentence in dict.fromkeys(sentences) if self._numbers[sentence] in needed
        ]

    def minimised(self, core: list[Sentence]) -> tuple[list[Sentence], bool]:
        """Make a core minimal by deletion: try without each sentence in turn, the last ones first.

        Returns the smaller core, and whether every sentence was tried within the limit of work.
        """
        deadline = self.solver.work() + MOST_WORK
        needed: set[Sentence] = set()
        holders = _by_literal([*self._fixed, *core])
        while untried := [sentence for sentence in core if sentence not in needed]:
            too_many = len(untried) * len(core) > MOST_WORK  # each try propagates every selector
            if (needed and too_many) or self.solver.work() > deadline:
                return core, False
            left_out = untried.pop()
            smaller = self.core_among([*(s for s in core if s in needed), *untried])
            if smaller is None:
                _mark_needed(left_out, needed, holders)
            else:
                kept = set(smaller)
                core = [sentence for sentence in core if sentence in kept]
        return core, True

    def selectors(self, sentences: Sequence[Sentence]) -> list[int]:
        """The selector of each sentence. One that is new to the solver is added to it."""
        numbers = self._numbers
        for sentence in sentences:
            if sentence not in numbers:
                self.solver.add(_selected_by(numbers[sentence], [sentence], numbers))
        return [numbers[sentence] for sentence in sentences]


def _mark_needed(first: Sentence, needed: set[Sentence], holders: Holders) -> None:
    """Add a sentence to those that the core needs, and with it any that it plainly needs in turn.

    A clause with a pure literal is never needed. So if only one sentence has the opposite of a
    literal in a needed clause, that one is needed too. One try then settles a whole chain.
    """
    queue = [first]
    for sentence in queue:
        if sentence not in needed:
            needed.add(sentence)
            for name, sign in _literals(sentence) if len(sentence.schema.clauses) == 1 else ():
                if len(opposing := holders[name, not sign]) == 1:
                    queue += opposing


def _by_literal(sentences: Sequence[Sentence]) -> Holders:
    holders: Holders = defaultdict(set)
    for sentence in sentences:
        for literal in _literals(sentence):
            holders[literal].add(sentence)
    return holders


def _literals(sentence: Sentence) -> set[Literal]:
    variables = sentence.variables()
    return {(variables[abs(n) - 1], n > 0) for clause in sentence.schema.clauses for n in clause}


def first_contradiction(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Sentences that cannot all be true, ending with the first one that made the list so.

    None of them is spare, unless finding that out would take long.
    """
    candidates, finder = list(sentences[: _first_contradicting(sentences) + 1]), CoreFinder()
    if finder.solver.attempt(finder.selectors(candidates), _HARD) is None:
        return candidates
    return finder.minimised(finder.core_among(candidates) or [])[0]


def _first_contradicting(sentences: Sequence[Sentence]) -> int:
    """The position of the first sentence that contradicts those before it, by binary search.

    A whole stretch shares one selector, because one for each would slow a hard search a lot.
    """
    numbers, solver = Numbers(), Sat()
    low, high = 0, len(sentences) - 1
    while low < high:
        middle, selector = (low + high) // 2, numbers[object()]
        solver.add(_selected_by(selector, sentences[low : middle + 1], numbers))
        if solver.satisfiable([selector]):
            solver.add([(selector,)])
            low = middle + 1
        else:
            solver.add([(-selector,)])
            high = middle
    return low


def _selected_by(selector: int, sentences: Sequence[Sentence], numbers: Numbers) -> list[Clause]:
    """Clauses that say: if the selector is true, so are the sentences."""
    return [(-selector, *clause) for clause in clauses_of(sentences, numbers)]
