"""Copy a base, to try things on, in far less time than it takes to tell it all again."""

from copy import copy
from typing import TypeVar

from kb.knowledge_base import KnowledgeBase
from kb.proof.index import hand_down, index_of
from kb.propagation import Propagator
from kb.sentence import OneOf, Sentence

T = TypeVar("T")


def fork(kb: KnowledgeBase) -> KnowledgeBase:
    """A base with the same sentences. What either is told from now on, the other never hears."""
    twin = detached(kb)
    store = twin._store = detached(kb._store)
    if isinstance(store, Propagator):
        store.constraints_on = {name: on.copy() for name, on in store.constraints_on.items()}
    for position in index_of(kb).one_ofs:
        twin.sentences[position] = as_it_stands(kb.sentences[position])
    hand_down(kb, twin)
    return twin


def detached(thing: T) -> T:
    """A copy that has its own lists, dicts and sets, and shares what is in them."""
    twin = copy(thing)
    for name, value in list(vars(twin).items()):
        if isinstance(value, list | dict | set):
            setattr(twin, name, value.copy())
    return twin


def as_it_stands(sentence: Sentence) -> Sentence:
    """The sentence, safe from being widened later."""
    if not isinstance(sentence, OneOf):
        return sentence
    twin = OneOf(sentence.rest, sentence.origin)
    twin.members += sentence.members
    return twin
