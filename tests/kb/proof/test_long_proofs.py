"""A proof that is long only because its premises are many must stay within the limits."""

from random import Random

import pytest

from kb import Contradiction, unsat_core
from kb.proof import chaining, derivation
from tests.kb.proof.test_proofs import base, random_clause
from tests.proof_checker import check_proof, check_steps, satisfiable
from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.reasoning.questions import Questions


@pytest.fixture(autouse=True)
def linear_limits(monkeypatch):
    """Only the part of each limit that grows with the premises is left."""
    monkeypatch.setattr(chaining, "MAX_EFFORT", 0)
    monkeypatch.setattr(derivation, "MAX_LENGTH", 0)


def test_a_core_has_no_spare():
    random = Random(1)
    for _ in range(15):
        with pytest.raises(Contradiction) as raised:
            base(*(random_clause(random) for _ in range(200))).check()
        blamed = [sentence.formula for sentence in raised.value.sentences]
        assert not satisfiable(blamed)
        assert all(satisfiable(blamed[:at] + blamed[at + 1 :]) for at in range(len(blamed)))


NAMES = [f"X{n}" for n in range(400)]
CHAIN = [f"X{n} => X{n + 1}" for n in range(399)]


@pytest.mark.parametrize(
    ("told", "query"),
    [
        ([*CHAIN[::-1], "X0"], "X399"),
        (CHAIN, "X0 => X399"),
        ([*CHAIN, "X0", " & ".join(NAMES) + " => Q"], "Q"),
        ([f"exactly_one({', '.join(NAMES)})", *(f"~{name}" for name in NAMES[1:])], "X0"),
    ],
    ids=["chain", "conditional", "wide antecedent", "last one left"],
)
def test_every_link_is_a_premise(told, query):
    why = base(*told, "X7 | Spare").explain(query)
    assert len(why.premises) == len(told)
    assert not why.limit
    assert why.steps[-1].claim == why.query


def test_one_try_shows_that_a_whole_chain_is_needed(monkeypatch):
    monkeypatch.setattr(unsat_core, "MOST_WORK", 10 * len(CHAIN))
    why = base(*CHAIN, "X0", "X7 | Spare").explain("X399")
    assert (len(why.premises), why.limit) == (400, "")


def walled_in(side):
    """Pits hide the wumpus in the far corner, so only clearing every other cell places it."""
    pits = {(side - 1, side), (side, side - 1), (3, 3)}
    agent = make_agent("logic", rules := Rules(side, side))
    run_episode(Cave(side, side, pits, (side, side)), agent, rules)
    why = Questions(agent.beliefs).explain(f"W[{side},{side}]")
    assert why.answer == "entailed"
    return why


def test_the_wumpus_is_placed_by_elimination():
    check_proof(walled_in(6))
    why = walled_in(14)
    check_steps(why)
    assert len(why.premises) > 14 * 14 // 5
