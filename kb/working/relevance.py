"""The few sentences of a large base that bear on a question."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice

from kb.answer import Answer
from kb.index import Index
from kb.proof.explain import premises_of
from kb.sentence import Sentence, fact
from kb.syntax.formula import Formula, Op, symbol

_NEAREST = 500  # sentences, among which those that constrain an open question are looked for


def bearing_on(
    query: Formula, told: Index, given: Sequence[Sentence], ask: Callable[[Formula], Answer]
) -> list[Sentence]:
    """For a settled question, the premises of its proof. For an open one, what constrains it.

    That is the sentences linked to it through symbols that are still open, and the value of
    each of their other symbols. So any model of these is part of a model of the whole base.
    """
    if (answer := ask(query)) is not Answer.UNKNOWN:
        return premises_of(query if answer is Answer.ENTAILED else ~query, told, given)[0]

    answer_for = cache(lambda name: ask(symbol(name)))

    def is_open(name: str) -> bool:
        return answer_for(name) is Answer.UNKNOWN

    starts = [*query.symbols(), *(name for sentence in given for name in sentence.symbols)]
    nearest = [told.sentences[at] for at in sorted(islice(told.outwards(starts), _NEAREST))]
    candidates = _without_definitions([*nearest, *given], query.symbols())
    linked = _linked(candidates, query.symbols(), is_open)
    names = dict.fromkeys([*query.symbols(), *(name for s in linked for name in s.symbols)])
    told_facts = {s.symbols[0]: s for s in (*nearest, *given) if s.schema.sign is not None}

    return linked + [
        told_facts.get(name) or fact(name, bool(answer_for(name)), "follows from the base")
        for name in names
        if not is_open(name)
    ]


def _without_definitions(sentences: list[Sentence], wanted: Sequence[str]) -> list[Sentence]:
    """Drop each X ↔ … whose X is mentioned nowhere else. It says nothing of the other symbols."""
    while True:
        mentions = Counter([*wanted, *(name for s in sentences for name in s.symbols)])
        kept = [s for s in sentences if mentions[_defined_by(s)] != 1]
        if len(kept) == len(sentences):
            return kept
        sentences = kept


def _defined_by(sentence: Sentence) -> str:
    """The X of a sentence X ↔ …, if the other side does not mention it. Otherwise nothing."""
    formula = sentence.schema.formula
    if formula.op is Op.IFF and formula.args[0].op is Op.SYMBOL:
        defined, meaning = formula.args
        if defined.name not in meaning.symbols():
            return sentence.symbols[0]
    return ""


def _linked(
    sentences: list[Sentence], names: Iterable[str], is_open: Callable[[str], bool]
) -> list[Sentence]:
    """The sentences that can be reached from the names, going only through open symbols."""
    reached = set(filter(is_open, names))
    found: list[Sentence] = []
    while new := [s for s in sentences if not reached.isdisjoint(s.symbols)]:
        found += new
        sentences = [s for s in sentences if reached.isdisjoint(s.symbols)]
        reached.update(name for s in new for name in s.symbols if is_open(name))
    return found
