import json
import re
from _thread import interrupt_main
from itertools import combinations
from pathlib import Path
from random import Random
from threading import Timer

import pytest

from kb import ENGINES, Contradiction, KnowledgeBase, as_formula
from kb.inquiry import Inquiry
from kb.proof import Rule, chaining
from kb.proof.export import to_json, to_latex, to_mermaid
from kb.syntax.formula import Op
from tests.formulas import NAMES, holds, models, random_count, random_formula, verdict
from tests.proof_checker import check_proof, satisfiable


def base(*sentences, **settings):
    kb = KnowledgeBase(**settings)
    for sentence in sentences:
        kb.tell(sentence)
    return kb


def random_clause(random):
    return as_formula("|".join(random.choice(["", "~"]) + n for n in random.sample(NAMES, 3)))


def random_sum(random):
    terms = (random.choice(["", "~"]) + n for n in random.choices(NAMES, k=random.randint(2, 4)))
    return as_formula(" xor ".join(terms))


def pigeonhole(holes):
    """The pigeons' sentences and the holes', but for the last pigeon, who is the question."""
    perches = [" | ".join(f"p{p}h{h}" for h in range(holes)) for p in range(holes + 1)]
    pairs = combinations(range(holes + 1), 2)
    apart = [f"~p{a}h{h} | ~p{b}h{h}" for a, b in pairs for h in range(holes)]
    return base(*perches[:-1], *apart), perches[-1]


def test_the_checker_agrees_with_the_truth_table():
    random = Random(0)
    for _ in range(150):
        formulas = [random_formula(random) for _ in range(3)]
        assert satisfiable(formulas) == bool(models(formulas))


@pytest.mark.parametrize(
    ("make", "most", "rounds"),
    [
        (random_formula, 4, 120),
        (random_clause, 22, 40),
        (random_sum, 5, 150),
        (random_count, 3, 60),
    ],
)
def test_every_explanation_checks(make, most, rounds):
    random, answers = Random(1), set()
    for round in range(rounds):
        told = [make(random) for _ in range(random.randint(most // 3, most))]
        given, query = [make(random)] * (round % 3 == 0), make(random)
        if not (worlds := models(told + given)):
            continue
        why = base(*told, shortcuts=round % 4 > 0).explain(query, given)
        assert why.answer == verdict(holds(query, world) for world in worlds)
        answers.add(why.answer)
        if why.answer == "unknown":
            names = {name for formula in (*told, *given, query) for name in formula.symbols()}
            for model, truth in (why.example, True), (why.counterexample, False):
                assert set(model) == names
                assert all(holds(formula, model) for formula in told + given)
                assert holds(query, model) is truth
        else:
            assert all(as_formula(str(premise)) in told + given for premise in why.premises)
            check_proof(why)
    assert len(answers) == 3


@pytest.mark.parametrize(
    ("told", "query", "rules"),
    [
        ([], "A | ~A", ["excluded middle"]),
        (["A"], "A", ["repetition"]),
        (["~~A"], "A", ["double negation"]),
        (["A | B", "~A | C"], "B | C", ["resolution"]),
        (["A xor B", "B xor C", "C xor D"], "A xor D", ["exclusive or"] * 2),
        (["A | B", "A => C", "B => C"], "C", ["supposition", "modus ponens"] * 2 + ["cases"]),
        (
            ["A <=> B | C", "~A"],
            "C",
            ["biconditional elimination", "modus tollens", "De Morgan", "and-elimination"],
        ),
    ],
)
def test_proofs_take_the_textbook_way(told, query, rules):
    why = base(*told).explain(query)
    check_proof(why)
    assert [step.rule for step in why.steps] == rules


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_explains(engine):
    kb = base("A | B", "A => C", "B => C", engine=engine)
    check_proof(kb.explain("C"))
    assert kb.explain("A").counterexample == {"A": False, "B": True, "C": True}


def test_few_premises_are_preferred_to_near_ones():
    why = base("A => Q", "B => A", "C => B", "C", "Z & (Z => Q)").explain("Q")
    assert list(map(str, why.premises)) == ["Z ∧ (Z → Q)"]


def test_nested_case_splits():
    kb, last_pigeon = pigeonhole(3)
    why = kb.explain(last_pigeon)
    check_proof(why)
    assert max(len(step.supposing) for step in why.steps) > 1


def test_a_proof_past_the_limit_still_gives_the_answer_and_premises(monkeypatch):
    monkeypatch.setattr(chaining, "MAX_EFFORT", 2000)
    kb, last_pigeon = pigeonhole(5)
    why = kb.explain(last_pigeon)
    assert (why.answer, len(why.premises), why.steps) == ("refuted", len(kb.sentences), ())
    assert "limit of 2,000" in why.limit
    assert why.limit in str(why)


def test_explaining_follows_the_base_as_it_changes():
    kb = base("A => B")
    assert kb.explain("B").answer == "unknown"
    kb.tell("A")
    with pytest.raises(Contradiction):
        kb.tell("~B")
    with pytest.raises(Contradiction):
        kb.explain("B", given=["~A"])
    kb.tell("B => C")
    assert list(map(str, kb.explain("C").premises)) == ["A → B", "A", "B → C"]


def test_a_symbol_in_very_many_sentences():
    kb = base(*(f"Hub => X{n}" for n in range(300)), "X299 => Y", "Z => Hub", "Z")
    assert len(kb.explain("Y").premises) == 4


@pytest.mark.parametrize(
    ("told", "query"),
    [
        (["A"], "~" * 498 + "A"),
        (["A", "B"], "(A & " * 499 + "B" + ")" * 499),
        (["(A => " * 499 + "B" + ")" * 499, "A"], "B"),
        (["X0", *(f"X{n} => X{n + 1}" for n in range(1100))], "X1100"),
        (["X2999"], " => ".join(f"X{n}" for n in range(3000))),
        ([" & ".join(f"X{n}" for n in range(3000))], "X17"),
    ],
    ids=["negations", "deep query", "deep premise", "chain", "long query", "wide premise"],
)
def test_large_formulas_need_no_recursion(told, query):
    why = base(*told).explain(query)
    assert why.answer == "entailed"
    assert why.limit or why.steps[-1].claim == as_formula(query)
    assert str(why) and to_latex(why) and to_mermaid(why) and to_json(why)


def test_ctrl_c_stops_a_hard_question_and_leaves_the_base_usable():
    kb, last_pigeon = pigeonhole(12)
    Timer(0.3, interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        kb.explain(last_pigeon)
    check_proof(kb.explain("p0h0 => ~p1h0"))


def test_a_fork_and_its_base_part_ways():
    kb = base("A | B", "B => C")
    twin = kb.fork()
    twin.tell("~A")
    kb.tell("~C")
    assert (kb.ask("B"), twin.ask("B")) == ("refuted", "entailed")
    check_proof(kb.explain("B"))
    check_proof(twin.explain("C"))


def test_an_inquiry_refuses_a_contradiction_and_keeps_the_rest():
    inquiry = Inquiry(kb := base("A | B"))
    inquiry.tell("A => C")
    inquiry.tell("B => C")
    with pytest.raises(Contradiction):
        inquiry.tell("~C")
    assert (inquiry.ask("C"), inquiry.count(), inquiry.count("~C")) == ("entailed", 3, 0)
    assert inquiry.odds("A") == pytest.approx(2 / 3)
    assert str(inquiry.undo()) == "B → C"
    assert inquiry.ask("C") == "unknown"
    assert len(kb.sentences) == 1


def test_an_inquiry_follows_its_base_and_its_undos():
    inquiry = Inquiry(kb := base("A => B"))
    inquiry.tell("B => C")
    assert inquiry.ask("C") == "unknown"
    kb.tell("A")
    assert inquiry.ask("C") == "entailed"
    with pytest.raises(Contradiction) as raised:
        inquiry.tell("~C")
    assert list(map(str, raised.value.sentences)) == ["A → B", "A", "B → C", "¬C"]
    inquiry.undo()
    inquiry.tell("B => ~C")
    assert inquiry.ask("C") == "refuted"


@pytest.mark.parametrize("misuse", [lambda a, b: a and b, lambda a, b: a or b, lambda a, _: not a])
def test_pythons_own_connectives_are_refused(misuse):
    with pytest.raises(TypeError, match=r"write & \| ~"):
        misuse(as_formula("A"), as_formula("B"))


def test_json_formulas_parse_back():
    why = base("A | B", "A => C", "B => C").explain("C")
    steps = json.loads(to_json(why))["steps"]
    assert [as_formula(step["formula"]) for step in steps] == [s.formula for s in why.steps]
    assert steps[-1]["rule"] == Rule.CASES
    assert as_formula(steps[1]["formula"]).op is Op.IMPLIES


def test_exports_keep_users_text_as_text():
    kb = KnowledgeBase()
    kb.tell(r'"\input{x}<b>$" & P[1,2]', origin='100% "sure" & <i>_')
    why = kb.explain("P[1,2]")
    assert r"$\textit{\textbackslash{}input\{x\}\textless{}b\textgreater{}\$} \land" in to_latex(
        why
    )
    assert r"2. & $P_{1,2}$ & and-elimination: 1 \\" in to_latex(why)
    assert r"100\%" in to_latex(why)
    header, *rows = to_mermaid(why).splitlines()
    assert (header, rows[-1]) == ("flowchart TD", "  n1 --> n2")
    assert all(re.fullmatch(r'  n\d[(\[]"[^"<]*<br/>[^"<]*"[)\]]', row) for row in rows[:-1])


def test_the_manual_lists_every_rule():
    manual = Path(__file__).parents[3] / "docs" / "proofs.md"
    assert all(f"| {rule} |" in manual.read_text(encoding="utf-8") for rule in Rule)


def test_latex_spells_out_what_pdflatex_cannot_read():
    kb = KnowledgeBase()
    kb.tell("λ & Ω", "since λ ∧ Ω\x1b")
    assert r"since $\lambda$ $\land$ $\Omega$ " in (latex := to_latex(kb.explain("λ")))
    assert latex.isascii()


def test_a_long_latex_proof_can_break_across_pages():
    latex = to_latex(base("x0", *(f"x{n} => x{n + 1}" for n in range(40))).explain("x40"))
    assert [table.count(r"\\") for table in latex.split(r"\begin")[1:]] == [36, 36, 9]
