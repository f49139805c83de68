"""Answer a question, and say why."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from kb.answer import ENTAILED, UNKNOWN
from kb.errors import LimitError
from kb.knowledge_base import KnowledgeBase
from kb.proof.derivation import derive
from kb.proof.explanation import Explanation
from kb.proof.models import with_models
from kb.proof.premises import find_premises, narrowed
from kb.proof.rules import opposite
from kb.sentence import OneOf, Sentence
from kb.syntax.formula import Formula


def explain(kb: KnowledgeBase, query: Formula, given: Sequence[Sentence]) -> Explanation:
    why = Explanation(query, kb.ask(query, given))
    if why.answer is not UNKNOWN:
        return with_proof(why, kb, given)
    names = [name for sentence in (*kb.sentences, *given) for name in sentence.symbols]
    return with_models(why, kb, given, [*names, *query.symbols()])


def with_proof(why: Explanation, kb: KnowledgeBase, given: Sequence[Sentence]) -> Explanation:
    """A given `OneOf` takes the place of the one that was told with the same rest."""
    goal = why.query if why.answer is ENTAILED else opposite(why.query)
    premises, minimal = _premises(kb, goal, given)
    why = replace(why, premises=tuple(premise.as_it_stands() for premise in premises))
    limits = [] if minimal else ["Some premises may be spare: checking them all would take long."]
    try:
        steps = derive([sentence.formula for sentence in narrowed(premises, goal)], goal)
        why = replace(why, steps=tuple(steps))
    except LimitError as error:
        limits.append(f"The answer is certain, but no derivation is shown: {error}.")
    return replace(why, limit=" ".join(limits))


def _premises(
    kb: KnowledgeBase, goal: Formula, given: Sequence[Sentence]
) -> tuple[list[Sentence], bool]:
    wider = {sentence.rest: sentence for sentence in given if isinstance(sentence, OneOf)}
    given = [sentence for sentence in given if not isinstance(sentence, OneOf)]
    order = {sentence: at for at, sentence in enumerate(given, len(kb.sentences))}

    def read(position: int) -> Sentence:
        told = kb.sentences[position]
        sentence = wider.get(told.rest, told) if isinstance(told, OneOf) else told
        order[sentence] = position
        return sentence

    names = chain(goal.symbols(), *(sentence.symbols for sentence in given), wider)
    positions = kb.index().outwards(names, kb.in_parts().values)
    premises, minimal = find_premises(goal, chain(given, map(read, positions)))
    return sorted(premises, key=order.__getitem__), minimal
