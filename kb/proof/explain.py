"""Say why a settled answer is what it is."""

from collections.abc import Iterator, Sequence
from itertools import chain

from kb.answer import Answer
from kb.errors import LimitError
from kb.index import Index
from kb.proof.derivation import derive
from kb.proof.explanation import Explanation, Step
from kb.proof.facts import opposite
from kb.proof.premises import find_premises
from kb.sentence import Sentence
from kb.syntax.formula import Formula


def prove(query: Formula, answer: Answer, told: Index, given: Sequence[Sentence]) -> Explanation:
    """Find the premises that settle the query, and derive the answer from them."""
    goal = query if answer is Answer.ENTAILED else opposite(query)
    premises, minimal = premises_of(goal, told, given)
    limits = [] if minimal else ["Some premises may be spare: checking them all would take long."]
    steps: Sequence[Step] = ()
    try:
        steps = derive([premise.formula for premise in premises], goal)
    except LimitError as error:
        limits.append(f"The answer is certain, but no derivation is shown: {error}.")
    return Explanation(query, answer, tuple(premises), tuple(steps), limit=" ".join(limits))


def premises_of(
    goal: Formula, told: Index, given: Sequence[Sentence]
) -> tuple[list[Sentence], bool]:
    """The premises in the order told, and then those given; and whether none of them is spare."""
    order = {sentence: at for at, sentence in enumerate(given, len(told.sentences))}

    def nearest_first() -> Iterator[Sentence]:
        yield from given
        for position in told.outwards(chain(goal.symbols(), *(one.symbols for one in given))):
            order[told.sentences[position]] = position
            yield told.sentences[position]

    premises, minimal = find_premises(goal, nearest_first())
    return sorted(premises, key=order.__getitem__), minimal
