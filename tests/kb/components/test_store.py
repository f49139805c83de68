"""The base in components is held equal to the base in one solver."""

from copy import deepcopy
from random import Random

import pytest

from kb import Contradiction, KnowledgeBase, any_of, symbol


def outcome(method, *args):
    try:
        return method(*args)
    except Contradiction:
        return "contradiction"


def random_clause(random, *sizes):
    names = [symbol(f"x{n}") for n in random.sample(range(30), random.choice(sizes))]
    return any_of(*(random.choice([name, ~name]) for name in names))


def test_any_interleaving_agrees_with_one_solver():
    random = Random(0)
    for _ in range(12):
        bases = [KnowledgeBase(shortcuts=shortcuts, strict=False) for shortcuts in (True, False)]
        for step in range(70):
            sentence = random_clause(random, 1, *[2, 3] * 6)
            for kb in bases:
                kb.tell(sentence)
            query = random_clause(random, 1, 1, 2)
            given = [random_clause(random, 1, 2) for _ in range(random.randint(0, 2))]
            assert len({outcome(kb.ask, query, given) for kb in bases}) == 1
            if step % 20 == 10:
                assert len({kb.count() for kb in bases}) == 1


def test_only_linked_symbols_change_their_answers():
    random, names = Random(4), [f"x{n}" for n in range(30)]
    for _ in range(8):
        kb = KnowledgeBase(shortcuts=True)
        for _ in range(60):
            sentence = random_clause(random, 1, *[2, 3] * 12)
            if kb.satisfiable([sentence]):
                before = {name: kb.ask(name) for name in names}
                linked = {*sentence.symbols(), *kb.linked(sentence.symbols())}
                kb.tell(sentence)
                assert {name for name in names if kb.ask(name) != before[name]} <= linked


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize("copy", [KnowledgeBase.fork, deepcopy])
def test_a_copy_has_a_solver_of_its_own(shortcuts, copy):
    kb = KnowledgeBase(shortcuts=shortcuts)
    for n in range(50):
        kb.tell(f"x{n} => x{n + 1}")
    assert kb.ask("x50", given="x0")
    twin = copy(kb)
    twin.tell("~x49 | ~x50")
    assert (twin.ask("x0"), kb.ask("x0")) == ("refuted", "unknown")
