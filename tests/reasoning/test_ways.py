"""The textbook way asks PySAT everything, and the open-ended way agrees with it."""

from random import Random

import pytest
from pysat.solvers import MinisatGH

from kb import Answer
from tests.reasoning.test_beliefs import Wanderer, lived
from tests.reasoning.test_questions import queries
from wumpus import Cave, Rules, make_agent
from wumpus.reasoning import ways
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.open_ended.way import OpenEndedWay
from wumpus.reasoning.textbook import TextbookWay


def test_every_answer_in_a_classic_game_comes_from_pysat(monkeypatch):
    calls, solve = [], MinisatGH.solve_limited

    def recorded(solver, *arguments, **options):
        calls.append((solver, solve(solver, *arguments, **options)))
        return calls[-1][1]

    monkeypatch.setattr(MinisatGH, "solve_limited", recorded)
    results = {Answer.ENTAILED: [True, False], Answer.REFUTED: [False, True]}
    solvers = set()
    for seed in [*range(50), *range(50)]:  # the second time, nothing may be remembered
        agent, own = make_agent("logic", Rules()), set()
        beliefs = Beliefs(Rules())
        for action, game, _ in lived(Cave.random(Rules(), seed), Rules(), agent):
            calls.clear()
            beliefs.update(action, game.percept)
            if beliefs.asked:
                answers = beliefs.asked.values()
                expected = [one for answer in answers for one in results.get(answer, [True, True])]
                assert [result for _, result in calls] == expected
                own |= {solver for solver, _ in calls}
        assert len(own) == 1 and not own & solvers
        solvers |= own


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(3, 2), Rules(5, 1), Rules(6, 5, 0.08), Rules(3, 3, wumpuses=0)],
    ids=str,
)
def test_the_two_ways_agree_on_every_question(rules, monkeypatch):
    random = Random(0)
    for seed in range(40):
        textbook = Beliefs(rules)
        with monkeypatch.context() as patch:
            patch.setattr(ways, "CLASSROOM", 0)
            open_ended = Beliefs(rules)
        assert (type(textbook.way), type(open_ended.way)) == (TextbookWay, OpenEndedWay)
        agent = make_agent("logic", rules) if seed % 2 else Wanderer(seed)
        for action, game, _ in lived(Cave.random(rules, seed), rules, agent):
            if all([beliefs.update(action, game.percept) for beliefs in (textbook, open_ended)]):  # noqa: C419
                assert textbook.safe == open_ended.safe
                assert textbook.asked.items() >= open_ended.asked.items()
                for query in queries(random, rules.size, 6):
                    assert textbook.ask(query) == open_ended.ask(query)
