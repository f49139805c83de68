"""The proof checker accepts what we print and what people type, and nothing unsound."""

from itertools import product
from random import Random

import pytest

from kb import Answer, LimitError, LogicError, Sentence, as_formula, check_proof, read_proof
from kb.checking import layout
from kb.checking.one_step import rules_giving
from kb.proof import Rule
from kb.proof.export import to_latex
from kb.proof.normal_form import NormalForms
from kb.syntax.formula import Formula, Op
from kb.working import WORKINGS
from tests.formulas import NAMES, holds, models, random_count, random_formula, verdict
from tests.kb.proof.test_proofs import base, random_clause, random_sum
from tests.proof_checker import entails, goal_of

WEATHER = ["Rain => Wet", "Rain | Snow", "Snow => Wet", "~Snow"]
TOO_LONG_FOR_CNF = f"exactly_one({', '.join(f'W{n}' for n in range(60))})"


def marked(text, told=WEATHER, goal=None):
    goal = None if goal is None else as_formula(goal)
    return check_proof(read_proof(text), map(Sentence.of, told), goal)


def problems(text, told=WEATHER, goal=None):
    result = marked(text, told, goal)
    found = {line.written.label: line.problem for line in result.lines if not line.ok}
    return found | ({"all": result.problem} if result.problem else {})


def small_formula(random):
    return random_formula(random, 2, NAMES[:4])


def explanations(make, most, rounds, seed=2):
    random = Random(seed)
    for _ in range(rounds):
        told, query = [make(random) for _ in range(random.randint(most // 3, most))], make(random)
        if (worlds := models(told)) and verdict(holds(query, w) for w in worlds) != "unknown":
            yield told, base(*told).explain(query)


@pytest.mark.parametrize(
    ("make", "most", "rounds"),
    [
        (random_formula, 4, 30),
        (small_formula, 4, 120),
        (random_clause, 22, 15),
        (random_sum, 5, 80),
        (random_count, 3, 30),
    ],
)
def test_every_proof_that_we_print_passes(make, most, rounds):
    for at, (told, why) in enumerate(explanations(make, most, rounds)):
        text = [str(why), to_latex(why), str(why).replace("│", " ").replace("┌", " ")][at % 3]
        assert not problems(text, told), text
        assert marked(text, told).goal is not None


@pytest.mark.parametrize(("make", "most"), [(small_formula, 4), (random_clause, 22)])
def test_every_refutation_that_we_print_passes(make, most):
    for at, (told, why) in enumerate(explanations(make, most, 30)):
        working = WORKINGS["resolution"](list(map(Sentence.of, told)), why.query, why.answer)
        text = working.written_as("latex" if at % 2 else "text")
        assert not problems(text, told, goal_of(why)), text
        assert marked(text, told).valid, text


def test_a_refutation_ends_with_an_empty_clause_that_is_given():
    goal = as_formula("true | E")
    working = WORKINGS["resolution"]([Sentence.of("A")], goal, Answer.ENTAILED)
    assert not problems(working.written_as("text"), ["A"], goal)


def test_a_refutation_may_have_helper_variables():
    told = [TOO_LONG_FOR_CNF, "W3 | W50"]
    query = as_formula("W20")
    text = WORKINGS["resolution"](list(map(Sentence.of, told)), query, Answer.REFUTED).written_as(
        "text"
    )
    assert "helper1" in text
    assert not problems(text, told, ~query) and not problems(text, told)
    assert problems(text, [*told, "helper1 | W20"], ~query)


def mutated(why, random):
    """The proof as text without its heading, with a formula, a rule or a citation changed."""
    rows = [[line.gutter, line.text(), line.reason, list(line.parents)] for line in why.lines()]
    at = random.randrange(len(rows))
    row, formula = rows[at], why.lines()[at].formula
    match random.randrange(6):
        case 0:
            row[1] = random.choice([~formula, *formula.args, small_formula(random)])
        case 1 if len(formula.args) > 1 and formula.op in (Op.AND, Op.OR, Op.IMPLIES, Op.IFF):
            row[1] = Formula(random.choice([Op.AND, Op.OR, Op.IMPLIES]), *formula.args[:2][::-1])
        case 2:
            row[2] = random.choice([*Rule, "premise"])
        case 3 if row[3]:
            row[3][random.randrange(len(row[3]))] = random.randint(1, len(rows))
        case 4 if row[3]:
            row[3].pop(random.randrange(len(row[3])))
        case _:
            other = random.randrange(len(rows))
            rows.append(["", rows[other][1], "repetition", [other + 1]])
    bars = random.random() < 0.5
    return "\n".join(
        f"{number}. {gutter if bars else ''}{text}   {reason} {', '.join(map(str, cited))}"
        for number, (gutter, text, reason, cited) in enumerate(rows, 1)
    )


def test_no_changed_proof_passes_unless_it_is_sound():
    random, passed, failed = Random(3), 0, 0
    for told, why in explanations(small_formula, 4, 50):
        for _ in range(12):
            result = marked(text := mutated(why, random), told)
            passed, failed = passed + result.valid, failed + (not result.valid)
            assert not result.valid or entails(told, result.conclusion), text
    assert passed > 10 and failed > 100


def altered(formula, random):
    """The formula with one small change, at any depth."""
    args = list(formula.args)
    if args and random.random() < 0.6:
        at = random.randrange(len(args))
        args[at] = altered(args[at], random)
        return Formula(formula.op, *args, name=formula.name)
    if len(args) > 1 and random.random() < 0.6:
        op = random.choice([Op.AND, Op.OR, Op.XOR, Op.IMPLIES, Op.IFF])
        return Formula(op, *random.sample(args, 2))
    return random.choice([~formula, *args, as_formula(random.choice(NAMES))])


@pytest.mark.parametrize(("make", "most"), [(small_formula, 4), (random_sum, 5), (random_count, 3)])
def test_no_rule_accepts_a_near_miss(make, most):
    random, refused = Random(4), 0
    for _, why in explanations(make, most, 60):
        lines = why.lines()
        for line in lines[len(why.premises) :]:
            formulas = [line.formula, *(lines[number - 1].formula for number in line.parents)]
            at = random.randrange(len(formulas))
            formulas[at] = altered(formulas[at], random)
            claim, *cited = formulas
            if not entails(cited, claim):
                refused += 1
                assert not any(rules_giving(claim, cited, NormalForms(), set(Rule))), formulas
    assert refused > 20


def test_a_line_that_does_not_follow_gets_a_model():
    *_, line = marked("1. Rain => Wet  premise\n2. Wet  assume\n3. Rain  MP 1, 2").lines
    assert line.model == {"Rain": False, "Wet": True}


@pytest.mark.parametrize(
    "text",
    [
        "1. Rain => Wet premise\n2. Rain | Snow premise\n3. ~Snow given\n"
        "4. Rain DS 2,3\n5. Wet MP 1,4",
        "My proof\n\n(10) Rain v Snow  [KB]\n(20) -Snow  [KB]\n(30) Rain -> Wet [KB]\n"
        "(40) Rain (10, 20, disj. syll.)\n(50) Wet (by Modus Ponens from lines 30 and 40)\nQED",
        "R1: Rain ⇒ Wet\nR2: Rain ∨ Snow\nR3: Snow ⇒ Wet\nR4: Wet   ∨E R1-R3",
        "1 | Rain ∨ Snow  PR\n2 | Rain → Wet  PR\n3 | Snow → Wet  PR\n  |---\n4 | | Rain  AS\n"
        "5 | | Wet  →E 2, 4\n6 | | Snow  AS\n7 | | Wet  →E 3, 6\n8 | Wet  ∨E 1, 4–5, 6–7",
        "1\tRain | Snow\tassumption\n2\t~Snow\tassumption\n3\tRain => Wet\tassumption\n"
        "4\t~Wet\tassume for contradiction\n5\t~Rain\tMT\t3, 4\n6\tSnow\tDS\t1, 5\n"
        "7\tWet\tRAA\t4, 6, 2",
        "1) {Rain, Snow}\n2) {~Snow}\n3) {~Rain, Wet}\n4) {~Wet}  negated goal\n5) {Rain} (1,2)\n"
        "6) {Wet}  resolve 3 and 5 on Rain\n7) {}  res 4+6",
        "1. ~Rain | Wet  premise\n2. Rain | Snow  premise\n3. ~Snow  premise\n4. ~Wet  premise\n"
        "5. Wet | Snow  1,2 resolution\n6. Wet  3,5 resolution\n7. □  4,6 resolution",
        "\\begin{tabular}{lll}\n1 & $Rain \\lor Snow$ & premise \\\\\n"
        "2 & $\\neg Snow$ & premise \\\\\n"
        "3 & $Rain \\to Wet$ & premise \\\\\n4 & $Rain$ & DS 1, 2 \\\\ \\hline\n"
        "5 & $Wet$ & $\\to$E 3, 4 \\\\\n\\end{tabular}",
        "| # | Formula | Reason |\n|---|---|---|\n| 1 | Rain \\| Snow | told |\n"
        "| 2 | ~Snow | told |\n"
        "| 3 | Rain => Wet | told |\n| 4 | Rain | DS 1, 2 |\n| 5 | Wet | MP 3, 4 |",
        "line,formula,rule\n1,Rain | Snow,told\n2,~Snow,told\n3,Rain => Wet,told\n"
        '4,Rain,"DS 1, 2"\n5,Wet,"MP 3, 4"',
        "1 (1) Rain v Snow  A\n2 (2) ~Snow  A\n3 (3) Rain -> Wet  A\n1,2 (4) Rain  1,2 DS\n"
        "1,2,3 (5) Wet  3,4 MPP",
        "1. Rain | Snow  given\n2. Snow => Wet  given\n3. Rain => Wet  given\n  4.1 Rain  assume\n"
        "  4.2 Wet  MP 3, 4.1\n  5.1 Snow  assume\n  5.2 Wet  MP 2, 5.1\n6. Wet  cases 1, 4.2, 5.2",
        "1. Rain | Snow  KB\n2. ~Snow  KB\n3. Rain => Wet  KB\n4. ~Wet  assume\n5. ~Rain  MT 3, 4\n"
        "6. Snow  DS 1, 5\n7. false  contradiction 2, 6\n8. Wet  by contradiction, 4-7",
        "We first use DS on 1 and 2.\n1. Rain | Snow  KB\n2. ~Snow  KB\n3. Rain => Wet  KB\n"
        "4. Rain  DS 1, 2\n5. Wet  MP 3, 4\nTherefore Wet holds, by lines 3 and 4.",
    ],
)
def test_proofs_as_people_type_them(text):
    assert not problems(text, goal="Wet")


@pytest.mark.parametrize("name", ["P(1,2)", "P[1, 2]", "P1,2", "P_{1,2}"])
def test_indices_are_not_taken_for_citations(name):
    assert not problems(f"1. Q & {name} given\n2. {name} simp 1", ["P[1,2] & Q"], "P[1,2]")


def test_colours_and_other_digits_make_no_difference():
    text = "\x1b[2m01.\x1b[0m Rain | Snow  told\n２. ~Snow  told\n3. Rain  DS 1, 2"
    assert not problems(text, goal="Rain")


def test_the_textbooks_own_proof():
    text = """
    R2: B11 <=> (P12 | P21)
    R4: ~B11
    R6: (B11 => (P12 | P21)) & ((P12 | P21) => B11)   biconditional elimination, R2
    R7: (P12 | P21) => B11                            And-Elimination, R6
    R8: ~B11 => ~(P12 | P21)                          contraposition, R7
    R9: ~(P12 | P21)                                  Modus Ponens, R8, R4
    R10: ~P12 & ~P21                                  De Morgan's rule, R9
    """
    assert not problems(text, ["B11 <=> P21 | P12", "~B11"], "~P21 & ~P12")


def test_equivalences_apply_inside_a_formula():
    text = """
    1. B <=> P | Q                           told
    2. (B => P | Q) & (P | Q => B)           <=> elim 1
    3. (~B | P | Q) & (~(P | Q) | B)         implication elimination 2
    4. (~B | P | Q) & ((~P & ~Q) | B)        DeM 3
    5. (~B | P | Q) & (~P | B) & (~Q | B)    distributivity 4
    6. ~Q | B                                CNF 1
    """
    assert not problems(text, ["B <=> P | Q"])


START = "1. Rain => Wet  premise\n2. Rain | Snow  premise\n3. ~Snow  premise\n"


@pytest.mark.parametrize(
    ("rest", "line", "problem"),
    [
        ("4. Rain  MP 2, 3", "4", "but not by modus ponens; the rule is disjunctive syllogism"),
        ("4. Wet  MP 1, 2, 3", "4", "follows from lines 1, 2 and 3, but not by modus ponens"),
        ("4. Wet  MP 1, 2", "4", "does not follow from lines 1 and 2: consider Rain false"),
        ("4. Wet  premise", "4", "not one of the sentences told"),
        ("4. Rain | Snow | Wet  premise", "4", "not one of the sentences told"),
        ("4. Wet => Rain  premise", "4", "The nearest is Rain → Wet"),
        ("4. Wet  MP 1, 5\n5. Rain  DS 2, 3", "4", "line 5, which comes later"),
        ("4. Wet  MP 1, 4", "4", "cites itself"),
        ("4. Wet  MP 1, 9", "4", "no such line"),
        ("4. Rian  DS 2, 3", "4", "No sentence mentions Rian; did you mean Rain?"),
        ("4. Rain  disjuntive sylogism 2, 3", "4", "did you mean disjunctive syllogism?"),
        ("4. Rain &  DS 2, 3", "4", "cannot be read"),
        ("4. Rain  DS", "4", "cite the lines"),
        ("3. Rain  DS 2, 3", "3", "has the number 3 too"),
        ("4. Rain  assume\n5. Wet  MP 1, 4", "all", "still rests on what was supposed in line 4"),
        (
            "4. Snow  assume\n5. false  contradiction 3, 4\n6. ~Snow  RAA 4-5\n7. Snow  R 4",
            "7",
            "no longer",
        ),
        ("4. ┌ Rain  assume\n5. │ Wet  MP 1, 4\n6. Wet  repetition 5", "6", "no longer in force"),
        ("4. Rain  assume\n5. Wet  MP 1, 4\n6. Wet  cases 2, 5", "6", "does not follow"),
        ("4. Rain  assume\n5. Wet  MP 1, 4\n6. Wet  ∨E 2, 4-5", "6", "does not follow"),
        ("4. Rain  assume\n5. Wet  MP 1, 4\n6. Snow => Wet  CP 4-5", "6", "does not follow"),
    ],
)
def test_a_mistake_is_named_once(rest, line, problem):
    found = problems(START + rest)
    assert list(found) == [line]
    assert problem in found[line]


@pytest.mark.parametrize(
    ("told", "clause", "is_premise"),
    [
        ("A => B", "A | ~A", False),
        ("A <=> B | C", "A | ~B", True),
        ("A <=> B | C", "A | ~B | C", False),
        ("exactly_one(A, B, C)", "~A | ~B | ~C", False),
        ("A & B | ~A & C", "A | ~A", True),  # distributing gives it, though it says nothing
        ("A & B | A & C", "A | C", True),
        (TOO_LONG_FOR_CNF, "~W1 | ~W2", True),
        (TOO_LONG_FOR_CNF, "~W1 | W2", False),
        (TOO_LONG_FOR_CNF, "~W1 | W1", False),
    ],
)
def test_a_premise_may_be_a_clause_of_a_told_sentence(told, clause, is_premise):
    assert marked(f"1. {clause}  premise", [told]).valid == is_premise


def test_resolving_on_two_symbols_at_once_is_one_mistake():
    text = "1. A | B  premise\n2. ~A | ~B  premise\n3. ~A  negated goal\n4. {}  res 1, 2"
    assert list(problems(text, ["A | B", "~A | ~B"], "A")) == ["4"]


CASES = ["A | B", "A => C", "B => C"]
BY_CASES = """\
1. A | B  premise
2. A => C  premise
3. B => C  premise
4. A  assume
5. C  MP 2, 4
6. B  assume
7. C  MP 3, 6
8. C  cases 1, 4-5, 6-7
9. D  assume
10. C & D  and-intro 8, 9
11. D => C & D  →I 9-10"""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("MP 3, 6", "MP 2, 6"),
        ("MP 3, 6", "MP 3"),
        ("MP 3, 6", "DS 3, 6"),
        ("cases 1, 4-5", "cases 4-5"),
        ("D  assume", "D  asume"),
        ("D  assume", "D  premise"),
        ("→I 9-10", "→I"),
        ("→I 9-10", "→I 9-11"),
        ("→I 9-10", "MP 9, 10"),
    ],
)
def test_a_wrong_reason_is_one_slip_and_harms_no_other_line(right, wrong):
    result = marked(BY_CASES.replace(right, wrong), CASES, "D => C & D")
    assert [line.fault for line in result.lines if not line.ok] == ["slip"]
    assert not result.problem


@pytest.mark.parametrize("part", ["A", "(B & C)"])
def test_a_formula_may_be_conjoined_with_its_negation(part):
    lines = [f"{part}  assume", f"~{part}  assume", f"{part} & ~{part}  &I 1, 2"]
    lines += [f"~~{part}  RAA 2-3", f"{part} => ~~{part}  →I 1-4"]
    assert not problems("\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1)))


@pytest.mark.parametrize(
    ("rule", "cited", "conclusion"),
    [
        ("MP", ["{p} => {q}", "{p}"], "{q}"),
        ("MT", ["{p} => {q}", "~{q}"], "~{p}"),
        ("HS", ["{p} => {q}", "{q} => {r}"], "{p} => {r}"),
        ("and-intro", ["{p}", "{q}"], "{p} & {q}"),
        ("and-elim", ["{p} & {q}"], "{q}"),
        ("or-intro", ["{q}"], "{p} | {q}"),
        ("contradiction", ["{p}", "~{p}"], "false"),
        ("De Morgan", ["~({p} & {q})"], "~{p} | ~{q}"),
        ("cases", ["{p} | {q}", "{p} => {r}", "{q} => {r}"], "{r}"),
    ],
)
def test_a_rule_holds_even_if_its_parts_overlap_or_contradict(rule, cited, conclusion):
    parts = "A", "~A", "B", "(A & B)", "~(A & B)", "(A | ~B)"
    for p, q, r in product(parts, parts, parts[:2]):
        lines = [f"{number}. {formula}  assume" for number, formula in enumerate(cited, 1)]
        lines.append(f"9. {conclusion}  {rule} {', '.join('123'[: len(cited)])}")
        text = "\n".join(lines).format(p=p, q=q, r=r)
        assert marked(text).lines[-1].ok, text


def test_a_proof_of_something_else():
    assert problems(START + "4. Rain  DS 2, 3", goal="Wet") == {
        "all": "the proof concludes Rain, and the goal is Wet"
    }
    assert "the goal is Wet" in problems("Prove: Wet\n" + START)["all"]
    refutation = START + "4. Snow  negated goal\n5. false  resolution 3, 4"
    assert str(marked(refutation).conclusion) == "¬Snow"
    assert list(problems(refutation, goal="Wet")) == ["4", "all"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "the file is empty"),
        ("Rain => Wet\nRain", "no numbered lines"),
        (START + "Rain  DS 2, 3", "line 4 of the file looks like a step"),
        (START + "⋮  9 more lines", "--format text"),
    ],
)
def test_what_is_no_proof_is_refused(text, cause):
    with pytest.raises(LogicError, match=cause):
        read_proof(text)


def test_a_proof_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(layout, "MAX_LINES", 2)
    with pytest.raises(LimitError, match="limit of 2 lines"):
        read_proof(START)
