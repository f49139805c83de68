from _thread import interrupt_main
from itertools import combinations
from random import Random
from threading import Timer

import pytest

from kb import ENGINES, Contradiction, KnowledgeBase, LimitError, LogicError
from kb.engines import dpll, engine_named, resolution, truth_table
from kb.engines.sat import Sat
from kb.syntax.formula import at_most_one, exactly_one, symbol
from tests.formulas import holds, models, random_formula, verdict
from wumpus import Cave, Rules, make_agent, run_episode

TEACHING = [name for name in ENGINES if name != "sat"]


@pytest.mark.parametrize("name", TEACHING)
def test_clauses_get_the_verdict_of_pysat(name):
    random = Random(1)

    def literals(count, variables):
        return tuple(random.choice([1, -1]) * random.randint(1, variables) for _ in range(count))

    for _ in range(200):
        sizes = random.choices([0, 1, 2, 3], [1, 10, 60, 200], k=random.randint(0, 35))
        clauses = [literals(size, 9) for size in sizes]
        engine = engine_named(name)(clauses)
        for count in range(4):
            assumed = literals(count, 11)
            assert engine.satisfiable(assumed) == Sat([(11, -11), *clauses]).satisfiable(assumed)


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize("name", TEACHING)
def test_questions_get_the_answer_of_brute_force(name, shortcuts):
    random = Random(2)
    for _ in range(40):
        facts = [random_formula(random, 2) for _ in range(2)]
        kb, query = KnowledgeBase(name, shortcuts), random_formula(random, 2)
        try:
            for fact in facts:
                kb.tell(fact)
            answer = kb.ask(query)
        except Contradiction:
            assert not models(facts)
        else:
            assert answer == verdict(holds(query, model) for model in models(facts))


@pytest.mark.parametrize("name", TEACHING)
def test_an_agent_plays_the_same_on_any_engine(name):
    for rules in Rules(), Rules(8, 8, 0.1), Rules.named("uci"):
        for seed in range(15):
            cave = Cave.random(rules, seed)
            ours, usual = (make_agent("odds", rules, engine=engine) for engine in (name, "sat"))
            assert run_episode(cave, ours, rules) == run_episode(cave, usual, rules)


@pytest.mark.parametrize("name", TEACHING)
def test_an_engine_stops_at_its_limit_and_the_sentence_can_be_taken_back(name, monkeypatch):
    monkeypatch.setattr(truth_table, "MAX_ROWS", 200)
    monkeypatch.setattr(resolution, "MAX_PAIRS", 200)
    monkeypatch.setattr(dpll, "MAX_CLAUSES", 200)
    places = [[symbol(f"P{pigeon}_{hole}") for hole in range(8)] for pigeon in range(9)]
    kb = KnowledgeBase(name)
    kb.tell("A | B")
    pigeonhole = exactly_one(*places[0])
    for rule in [exactly_one(*p) for p in places] + [
        at_most_one(*h) for h in zip(*places, strict=True)
    ]:
        pigeonhole &= rule
    kb.tell(pigeonhole)
    with pytest.raises(LimitError, match="limit of 200"):
        kb.ask("P0_0")
    kb.retract(kb.sentences[-1])
    assert kb.ask("A", given="~B")


@pytest.mark.parametrize("budgets_fail", [False, True])
def test_the_solver_searches_on_correctly_after_ctrl_c(budgets_fail, monkeypatch):
    if budgets_fail:  # as they may on Windows
        monkeypatch.setattr("pysat.solvers.MinisatGH.conf_budget", lambda *_: None)
        monkeypatch.setattr("kb.engines.watchdog.NEEDED", True)

    def pigeons(holes, switch):
        at = [[switch + 1 + p * holes + h for h in range(holes)] for p in range(holes + 1)]
        apart = [(-a[h], -b[h]) for a, b in combinations(at, 2) for h in range(holes)]
        return [(-switch, *perches) for perches in at] + apart

    hopeless, hard = 1, 1000
    solver = Sat(pigeons(14, hopeless) + pigeons(6, hard))
    Timer(0.2, interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        solver.satisfiable([hopeless])
    assert solver.attempt([hopeless], conflicts=100) is None
    assert solver.attempt([-hopeless, hard], conflicts=10**6) is False
    assert solver.satisfiable([-hopeless])


@pytest.mark.parametrize("shortcuts", [True, False])
def test_an_engine_that_misses_a_model_is_blamed_and_not_the_sentences(shortcuts):
    kb = KnowledgeBase(lambda clauses: False, shortcuts)
    kb.tell("A | B")
    with pytest.raises(LogicError, match="the engine is wrong"):
        kb.ask("A")
