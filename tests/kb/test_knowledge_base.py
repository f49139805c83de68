from random import Random

import pytest
import sympy
from pysat.solvers import Solver

from kb import Answer, Contradiction, KnowledgeBase, LogicError, Sentence, from_dimacs
from kb.syntax.cnf import to_cnf
from kb.syntax.formula import all_of, any_of, symbol
from kb.syntax.parser import parse
from tests.formulas import NAMES, holds, models, random_formula, verdict


def told(*sentences):
    kb = KnowledgeBase()
    for sentence in sentences:
        kb.tell(sentence)
    return kb


def test_not_entailed_is_not_false():
    assert told("A").ask("B") is Answer.UNKNOWN


def test_only_entailed_is_truthy():
    assert [answer for answer in Answer if answer] == [Answer.ENTAILED]


def test_an_empty_base_entails_tautologies():
    assert told().ask("A | ~A")


def test_iff_binds_loosest():
    assert told("A <=> B | C", "~A").ask("~C")


def test_a_contradiction_names_both_and_drops_the_later():
    kb = told("A", "B")
    with pytest.raises(Contradiction, match=r"A\s+¬A") as raised:
        kb.tell("~A")
    assert [str(sentence) for sentence in raised.value.sentences] == ["A", "¬A"]
    assert (kb.ask("A"), kb.ask("C")) == ("entailed", "unknown")


@pytest.mark.parametrize("shortcuts", [True, False])
def test_no_question_changes_a_base_with_a_subtle_contradiction(shortcuts):
    kb = KnowledgeBase(shortcuts=shortcuts)
    kb.tell_all(from_dimacs("p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n"))
    for _ in range(2):
        assert (kb.count(), kb.satisfiable(), kb.model(), list(kb.models())) == (0, False, None, [])
        for question in kb.ask, kb.explain, kb.probability:
            with pytest.raises(Contradiction) as raised:
                question("C")
            assert raised.value.sentences == tuple(kb.sentences)
    kb.retract(kb.sentences[-1])
    assert kb.count() == 1


def test_a_base_that_is_not_strict_keeps_a_contradiction():
    kb = KnowledgeBase(strict=False)
    for sentence in "A", "~A", "B":
        kb.tell(sentence)
    assert (len(kb.sentences), kb.satisfiable()) == (3, False)


@pytest.mark.parametrize("shortcuts", [True, False])
def test_models_are_those_of_a_truth_table(shortcuts):
    random = Random(6)
    for _ in range(60):
        kb = KnowledgeBase(shortcuts=shortcuts, strict=False)
        *facts, given = [random_formula(random, 3) for _ in range(3)]
        for fact in facts:
            kb.tell(fact)
        names = all_of(*facts, given).symbols()
        rows = models([*facts, given])
        for over in names, names[:2]:
            found = [tuple(model[n] for n in over) for model in kb.models([given], over)]
            assert sorted(found) == sorted({tuple(row[n] for n in over) for row in rows})
        assert kb.satisfiable([given]) == bool(rows)
        assert kb.model([given]) in [{n: row[n] for n in names} for row in rows] or not rows


def test_given_leaves_the_base_as_it_was():
    kb = told("B11 <=> P12 | P21")
    assert kb.ask("~P12", given=["~B11"])
    with pytest.raises(Contradiction):
        kb.ask("Z", given=["~B11", "P21"])
    assert kb.ask("~P12") is Answer.UNKNOWN


def test_sympy_expressions():
    s, e, n = sympy.symbols("S E N")
    kb = told(sympy.Equivalent(s, e, n), sympy.ITE(s, e, ~n) & (s | e))
    assert kb.ask(n & s)
    with pytest.raises(LogicError, match="not a formula"):
        kb.tell(s > 1)


@pytest.mark.parametrize(
    "grow",
    [
        lambda n: " | ".join(f"(A{i} & B{i})" for i in range(n)),
        lambda n: " xor ".join(f"A{i}" for i in range(n)),
        lambda n: "exactly_one(" + ", ".join(f"A{i}" for i in range(n)) + ")",
    ],
)
def test_cnf_is_linear(grow):
    small, large = (parse(grow(n)) for n in (100, 1000))
    sizes = [sum(map(len, to_cnf(f, f.symbols())[0])) for f in (small, large)]
    assert sizes[1] < 11 * sizes[0]


def test_cnf_has_one_model_for_each_of_the_formula():
    random = Random(2)
    for _ in range(100):
        formula = random_formula(random, 4)
        clauses, _ = to_cnf(formula, NAMES)
        with Solver(bootstrap_with=[*clauses, *([n, -n] for n in range(1, 7))]) as solver:
            found = sorted(tuple(n > 0 for n in model[:6]) for model in solver.enum_models())
        assert found == [tuple(model.values()) for model in models([formula])]


@pytest.mark.parametrize("shortcuts", [True, False])
def test_any_interleaving_agrees_with_a_truth_table(shortcuts):
    random = Random(3)
    for _ in range(150):
        kb, possible = KnowledgeBase(shortcuts=shortcuts), models()
        for _ in range(14):
            formula = random_formula(random, random.randint(0, 3))
            if random.random() < 0.4:
                if narrowed := [model for model in possible if holds(formula, model)]:
                    kb.tell(str(formula))
                    possible = narrowed
                    continue
                with pytest.raises(Contradiction) as raised:
                    kb.tell(formula)
                    kb.ask("Unrelated")
                if kb.sentences and kb.sentences[-1] is raised.value.sentences[-1]:
                    kb.retract(kb.sentences[-1])  # it was too subtle for the tell to see
                clash = [sentence.formula for sentence in raised.value.sentences]
                assert clash[-1] == formula and not models(clash)
                assert all(models(clash[:i] + clash[i + 1 :]) for i in range(len(clash)))
                continue
            given = [
                random_formula(random, random.randint(0, 1)) for _ in range(random.randint(0, 2))
            ]
            if cases := [model for model in possible if holds(all_of(*given), model)]:
                assert kb.ask(formula, given) == verdict(holds(formula, model) for model in cases)
            else:
                with pytest.raises(Contradiction):
                    kb.ask(formula, given)


@pytest.mark.parametrize("shortcuts", [True, False])
def test_a_tell_that_raises_adds_nothing(shortcuts):
    kb = KnowledgeBase(shortcuts=shortcuts)
    kb.tell("d")
    with pytest.raises(Contradiction, match="¬b"):
        kb.tell_all([Sentence.of(text) for text in ["a", "a => b", "~b", "b => ~c", "d | e"]])
    assert [*map(kb.ask_symbol, "abd")] == ["unknown", "unknown", "entailed"]


def test_telling_all_takes_a_generator_and_keeps_nothing_of_a_batch_that_it_cannot_read():
    kb = KnowledgeBase()
    kb.tell_all(Sentence.of(text) for text in ["a", "a => b"])
    assert kb.ask("b")
    with pytest.raises(LogicError):
        kb.tell_all([Sentence.of("c"), "not a Sentence"])
    assert len(kb.sentences) == 2


def test_a_long_sentence_is_cut_short_in_a_contradiction():
    kb = told("x7", "x8")
    with pytest.raises(Contradiction) as raised:
        kb.tell(f"exactly_one({', '.join(f'x{n}' for n in range(300))})")
        kb.check()
    assert len(str(raised.value)) < 300


def test_any_interleaving_agrees_with_plain_pysat():
    random = Random(4)
    variables = range(1, 41)
    for _ in range(8):
        kb, solver = KnowledgeBase(), Solver()
        for _ in range(100):
            clause = [
                v * random.choice([1, -1])
                for v in random.sample(variables, random.choice([1, *[2, 3] * 12]))
            ]
            if not any(solver.solve([literal]) for literal in clause):
                continue
            solver.add_clause(clause)
            kb.tell(any_of(*(symbol(f"x{n}") if n > 0 else ~symbol(f"x{-n}") for n in clause)))
            for v in variables:
                assert kb.ask(f"x{v}") == verdict(n > 0 for n in (v, -v) if solver.solve([n]))


@pytest.mark.parametrize("given", ["A", symbol("A"), sympy.Symbol("A")])
def test_one_supposition_needs_no_list(given):
    kb = told("A => B")
    assert kb.ask("B", given) and kb.explain("B", given).answer
    assert (kb.count(given), kb.probability("B", given=given)) == (1, 1)


def test_a_sentence_is_retracted_by_its_text():
    kb = told("A => B", "A")
    kb.retract("A->B")
    assert kb.ask("B") is Answer.UNKNOWN
    with pytest.raises(LogicError, match="never told"):
        kb.retract("B")


def test_a_hard_contradiction_blames_the_first_sentence_too_many():
    random, kb, solver, culprit = Random(0), KnowledgeBase(), Solver(), None
    for _ in range(1000):
        clause = [n * random.choice([1, -1]) for n in random.sample(range(1, 201), 3)]
        kb.tell(" | ".join(f"{'~' * (n < 0)}x{abs(n)}" for n in clause))
        solver.add_clause(clause)
        if not culprit and not solver.solve():
            culprit = kb.sentences[-1]
    with pytest.raises(Contradiction) as raised:
        kb.check()
    assert raised.value.sentences[-1] is culprit


def test_a_model_can_be_given_and_its_false_symbols_are_false():
    kb = told('A => "it rains"')
    assert kb.model(given={"A": False, "it rains": True}) == {"A": False, "it rains": True}
    assert not kb.satisfiable(given={"A": True, "it rains": False})
    assert [kb.count(given=model) for model in kb.models()] == [1, 1, 1]
    with pytest.raises(LogicError, match="True or False, not as 'no'"):
        kb.ask("A", given={"A": "no"})


def test_tell_all_takes_any_statements():
    kb = KnowledgeBase()
    kb.tell_all(["A => B", symbol("A")])
    assert kb.ask("B")
