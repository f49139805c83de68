"""With the bar for a large part lowered, small bases take the path of large ones."""

from copy import deepcopy
from random import Random

import pytest

from kb import Contradiction, KnowledgeBase
from kb.components import store as shortcuts
from kb.sentence import OneOf
from kb.syntax.formula import any_of, symbol
from tests.kb.test_knowledge_base import told


def outcome(method, *args):
    try:
        return method(*args)
    except Contradiction as contradiction:
        return str(contradiction.sentences[-1])


@pytest.mark.parametrize("bar", [0, 3, 10])
def test_any_interleaving_agrees_with_no_shortcuts(bar, monkeypatch):
    monkeypatch.setattr(shortcuts, "_MOST_GATHERED", bar)
    random = Random(bar)

    def clause(*sizes):
        names = [symbol(f"x{n}") for n in random.sample(range(30), random.choice(sizes))]
        return any_of(*(random.choice([name, ~name]) for name in names))

    def tell_and_check(kb, sentence):
        kb.tell(sentence)
        kb.check()

    for _ in range(6):
        bases = KnowledgeBase(), KnowledgeBase(shortcuts=False)
        lists = [OneOf("Rest", "") for _ in bases]
        for kb, one_of in zip(bases, lists, strict=True):
            kb.tell(one_of)
        for step in range(70):
            sentence = clause(1, *[2, 3] * 6)
            assert len({outcome(tell_and_check, kb, sentence) for kb in bases}) == 1
            for _ in range(2):
                query, given = clause(1, 1, 2), [clause(1, 2) for _ in range(random.randint(0, 2))]
                assert len({outcome(kb.ask, query, given) for kb in bases}) == 1
            if step % 20 == 10:
                assert len({kb.count() for kb in bases}) == 1
            if step % 20 == 15:
                for kb, one_of in zip(bases, lists, strict=True):
                    kb.widen(one_of, f"y{step}")
                    kb.tell(f"y{step} | z{step} => x1")
                assert len({outcome(kb.ask, "Rest", ["~x1"]) for kb in bases}) == 1


def chain():
    kb = told(*(symbol(f"x{n}").implies(symbol(f"x{n + 1}")) for n in range(300)))
    assert kb.ask("x0 => x300")
    return kb


def test_changes_reach_across_a_large_part():
    kb = chain()
    kb.tell("x300 => ~x299")
    assert kb.ask("~x0")
    assert "x0" in kb.changes()


def test_a_fork_has_a_solver_of_its_own():
    kb = chain()
    twin = kb.fork()
    twin.tell("x200 => x100")
    assert twin.ask("x200 => x150")
    assert kb.ask("x200 => x150") == "unknown"


@pytest.mark.parametrize("links", [50, 500])
def test_a_base_can_be_deep_copied_after_its_solver_has_run(links):
    kb = KnowledgeBase()
    for n in range(links):
        kb.tell(f"x{n} => x{n + 1}")
    assert kb.ask(f"x{links}", given="x0")
    twin = deepcopy(kb)
    twin.tell(f"~x{links - 1} | ~x{links}")
    assert (twin.ask("x0"), kb.ask("x0")) == ("refuted", "unknown")
