import json
from copy import deepcopy
from random import Random

import pytest

from kb import Answer, KnowledgeBase, LogicError, Sentence, as_formula
from kb.working import WORKINGS, CnfWorking, dpll, resolution, truth_table, working
from tests.formulas import holds, models, random_formula, verdict
from tests.working_checker import check_working

BOOK = [
    "~P[1,1]",
    "B[1,1] <=> P[1,2] | P[2,1]",
    "B[2,1] <=> P[1,1] | P[2,2] | P[3,1]",
    "~B[1,1]",
    "B[2,1]",
]
HORN = ["P => Q", "L & M => P", "B & L => M", "A & P => L", "A & B => L", "A", "B"]
ANY_CLAUSES = ["truth-table", "resolution", "dpll", "walksat"]


def work(engine, told, query=None, answer=None):
    """The working, which the checker has replayed from its JSON."""
    sentences = [Sentence.of(statement) for statement in told]
    asked = () if query is None else (as_formula(query), Answer(answer))
    shown = WORKINGS[engine](sentences, *asked)
    check_working(json.loads(json.dumps(shown.to_data())), query, answer)
    return shown


def random_clauses(random, symbols, count):
    def literal(number):
        return random.choice(["", "~"]) + f"x{number}"

    return [" | ".join(map(literal, random.sample(range(symbols), 3))) for _ in range(count)]


def test_three_of_the_textbooks_128_rows_are_models():
    table = work("truth-table", BOOK, "~P[1,2]", "entailed")
    assert (len(table.rows), sum(row.kb for row in table.rows)) == (128, 3)
    assert all(row.kb == all(row.sentences) and len(row.sentences) == 5 for row in table.rows)
    assert "3 of 128 rows are models" in str(table)


def test_resolution_refutes_a_pit_in_two_steps():
    steps = work("resolution", ["B11 <=> P12 | P21", "~B11"], "P12", "refuted").steps
    assert [str(step.formula) for step in steps if step.parents] == ["¬P12", "false"]


def test_forward_chaining_derives_in_the_textbooks_order():
    assert work("forward", HORN, "Q", "entailed").derived == ["L", "M", "P", "Q"]


def test_backward_chaining_meets_the_loop_and_leaves_it():
    steps = work("backward", HORN, "Q", "entailed").steps
    assert [step.symbols for step in steps if step.kind == "loop"] == [("P",)]
    assert work("backward", HORN[:-1], "Q", "unknown").derived == []


def test_backward_chaining_does_not_try_a_failed_goal_again_and_again():
    tangle = [f"x{a} => x{b}" for a in range(11) for b in range(11) if a != b]
    assert len(work("backward", tangle, "x0", "unknown").steps) < 250


@pytest.mark.parametrize("engine", ["forward", "backward"])
def test_chaining_refuses_what_is_not_horn(engine):
    with pytest.raises(LogicError, match="not Horn:\n  A → C ∨ D"):
        work(engine, [*HORN, "A => C | D"], "Q", "entailed")
    with pytest.raises(LogicError, match="a symbol, or several joined by ∧, and not ¬Q"):
        work(engine, HORN, "~Q", "refuted")


@pytest.mark.parametrize("engine", ANY_CLAUSES)
def test_workings_of_random_questions_replay(engine):
    random, answers = Random(4), set()
    for _ in range(60):
        told, query = [random_formula(random, 2) for _ in range(2)], random_formula(random, 1)
        if any(CnfWorking(formula).helpers for formula in told):
            continue  # the checker knows only the textbook's clauses
        if fitting := models(told):
            answers.add(answer := verdict(holds(query, model) for model in fitting))
            work(engine, told, query, answer)
        elif engine != "walksat":
            work(engine, told, None, False)
    assert len(answers) == 3


@pytest.mark.parametrize("engine", ["resolution", "dpll"])
def test_workings_of_random_3_sat_replay_and_agree_with_pysat(engine):
    random, answers = Random(5), set()
    for symbols in [5, 7, 9] * 4:
        told = random_clauses(random, symbols, 5 * symbols + 3)
        kb = KnowledgeBase(strict=False)
        kb.tell_all(map(Sentence.of, told))
        answers.add(satisfiable := kb.satisfiable())
        assert work(engine, told, None, satisfiable).finished
    assert answers == {True, False}


@pytest.mark.parametrize("engine", ["forward", "backward"])
def test_workings_of_random_horn_bases_replay(engine):
    random, answers = Random(6), set()
    for _ in range(60):
        rules = [random.sample("ABCDES", random.randint(2, 3)) for _ in range(7)]
        told = [" & ".join(premises) + " => " + conclusion for conclusion, *premises in rules]
        told += random.sample("ABC", random.randint(1, 2))
        query = random.choice(["S", "D & E"])
        fitting = models([as_formula(text) for text in told])
        answers.add(answer := verdict(holds(as_formula(query), model) for model in fitting))
        work(engine, told, query, answer)
    assert len(answers) == 2


def test_walksat_finds_a_model_or_gives_up():
    assert work("walksat", random_clauses(Random(7), 10, 30), None, True).model
    hopeless = work("walksat", BOOK, "~P[1,2]", "entailed")
    assert hopeless.model is None and "gives up" in hopeless.conclusion


def test_a_wide_truth_table_lists_only_its_models():
    chain = [f"x{n} => x{n + 1}" for n in range(12)]
    table = work("truth-table", chain, "x0 => x12", "entailed")
    assert len(table.rows) == 14 and "only the models are listed" in table.method


@pytest.mark.parametrize(
    "engine, spoil",
    [
        ("truth-table", lambda data: data["rows"][0].update(kb=True)),
        ("resolution", lambda data: data["clauses"][-2].update(literals=["P[2,2]"])),
        ("resolution", lambda data: data["clauses"][0].update(literals=["P[1,1]"])),
        ("dpll", lambda data: data["steps"].pop(1)),
        ("walksat", lambda data: data["steps"][0].update(literal="Z")),
    ],
)
def test_the_checker_notices_a_wrong_step(engine, spoil):
    data = deepcopy(work(engine, BOOK, "P[1,2]", "refuted").to_data())
    spoil(data)
    with pytest.raises(AssertionError):
        check_working(data, "P[1,2]", "refuted")


@pytest.mark.parametrize(
    "engine, module, limit",
    [
        ("truth-table", truth_table, "MAX_ROWS"),
        ("truth-table", truth_table, "MAX_VALUES"),
        ("resolution", resolution, "MAX_PAIRS"),
        ("dpll", dpll, "MAX_CLAUSES"),
        ("dpll", working, "MAX_STEPS"),
    ],
)
def test_a_working_stops_at_its_limit_and_says_so(engine, module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 7)
    sentences = [Sentence.of(text) for text in random_clauses(Random(8), 20, 70)]
    shown = WORKINGS[engine](sentences)
    assert not shown.to_data()["finished"] and "limit of 7 " in shown.conclusion
    assert (
        "stops here" in str(shown)
        and "stops here" in shown.written_as("latex")
        and shown.written_as("mermaid")
    )


def test_a_long_table_is_cut_only_for_display():
    table = work("truth-table", [" | ".join("ABCDEFGHI")], None, True)
    assert "312 rows are left out" in str(table) and str(table).count("\n") < 220
    assert table.written_as("text").count("model\n") == 511
    few = str(work("truth-table", ["A & ~B & (C | D) & E & F & G & H & I"], None, True))
    assert few.count("model\n") == 3 and "509 rows are left out" in few


@pytest.mark.parametrize("engine", WORKINGS)
def test_users_text_stays_text(engine):
    name = '"<script>$\\input{x}"'
    sentences = [Sentence.of(f"A => {name}", "<b>50% & more"), Sentence.of("A")]
    shown = WORKINGS[engine](sentences, as_formula(name), Answer.ENTAILED)
    assert "<script" not in shown._repr_html_() + shown.written_as("mermaid")
    assert "&lt;b&gt;50% &amp; more" in shown._repr_html_()
    assert "\\input" not in shown.written_as("latex") and r"50\% \& more" in shown.written_as(
        "latex"
    )


def test_the_and_or_graph_has_a_node_for_each_symbol_and_each_conjunction():
    nodes = work("forward", HORN, "Q", "entailed").graph()
    names = [node.lines[0] for node in nodes]
    assert sorted(names) == [*"ABLMPQ∧∧∧∧"]
    ways = [sorted(names[p] for p in nodes[way].parents) for way in nodes[names.index("L")].parents]
    assert ways == [["A", "P"], ["A", "B"]]
