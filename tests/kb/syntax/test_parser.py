from random import Random

import pytest

from kb import KnowledgeBase, LimitError, ParseError, Sentence
from kb.syntax.formula import symbol
from kb.syntax.parser import parse
from tests.formulas import random_formula


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("A <=> B | C", "A <=> (B | C)"),
        ("~A & B xor C | D => E <=> F", "(((((~A) & B) xor C) | D) => E) <=> F"),
        ("A => B => C", "A => (B => C)"),
        ("A <=> B <=> C", "(A <=> B) <=> C"),
        ("not A and B xor C or D", "~A & B ⊕ C | D"),
        ("NOT A AND True", "~A & true"),
        ("¬A ∧ B ⊕ C ∨ D → E ↔ F", "!A & B xor C | D -> E <-> F"),
        ("A ==> B", "A => B"),
        ("P[1, 2]", "P[1,2]"),
    ],
)
def test_precedence_and_spellings(text, meant):
    assert parse(text) == parse(meant)


@pytest.mark.parametrize(
    "name", [*"SEINOQ", "Rain", "P_1_2", "P[1,2]", "order", "nothing", "trueish"]
)
def test_names(name):
    assert parse(name) == symbol(name)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("P[ x + 1 , y ]", "P[x+1,y]"),
        ("P_{x−1,y}", "P[x-1,y]"),
        ("W[*,*]", "W[*,*]"),
        ("P1,2", "P[1,2]"),
        ("P_{1,2}", "P[1,2]"),
        ("L^t_{x,y}", "L[x,y,t]"),
        ("L_{x,y}^{t+1}", "L[x,y,t+1]"),
        ("HaveArrow^{t+1}", "HaveArrow[t+1]"),
        ("HaveArrow^0", "HaveArrow[0]"),
    ],
)
def test_indices_go_into_square_brackets(text, name):
    assert parse(text) == symbol(name)
    assert str(symbol(name)) == name


def test_any_is_a_disjunction_that_keeps_its_form_round_a_star():
    assert parse("any(A, B, any)") == parse("A | B | any")
    assert str(parse("~any(W[*,*]) | any(A, P[*,1])")) == "¬any(W[*,*]) ∨ any(A, P[*,1])"


@pytest.mark.parametrize("name", ["two words", "or", "true", 'a"b', "1st", "P_{1,2}"])
def test_any_name_prints_so_that_it_parses(name):
    assert parse(str(~symbol(name))) == ~symbol(name)


def test_a_text_told_by_its_shape_is_the_text_parsed():
    def outcome(read, text):
        try:
            return read(text)
        except ParseError as error:
            return str(error)

    random = Random(0)
    names = [
        "a",
        "x0",
        "x1",
        "P[1,2]",
        "P[1, 2]",
        "P2,2",
        "P_{2,2}",
        '"a b"',
        "not[1]",
        "TRUE",
        "é",
        "v",
        '"a\tb"',
        "any",
        r"\text{v}",
        "L^t_{x,y}",
    ]
    joints = [
        "&",
        " and ",
        "or",
        " OR ",
        "=>",
        "<->",
        ",",
        " ",
        "",
        "&~",
        "^ not ",
        " v ",
        "&-",
        ">>",
        r"\land ",
        "1",
        "|(",
        ")&",
    ]
    parsed = 0
    for _ in range(3000):
        terms = (random.choice(names) + random.choice(joints) for _ in range(random.randint(0, 3)))
        text = random.choice(["{}", "({})", "exactly_one({})"]).format(
            "".join(terms) + random.choice(names)
        )
        meant = outcome(parse, text)
        assert outcome(lambda text: Sentence.of(text).formula, text) == meant, text
        parsed += not isinstance(meant, str)
    assert 400 < parsed < 2500


def test_printing_and_parsing_are_inverse():
    random = Random(1)
    for _ in range(500):
        formula = random_formula(random)
        assert parse(str(formula)) == formula


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("", 1, "a symbol"),
        ("A &", 4, "a symbol"),
        ("A & | B", 5, "a symbol"),
        ("(A | B", 7, r"connective .* or \)"),
        ("A B", 3, "connective .* or the end"),
        ("A)", 2, "connective .* or the end"),
        ("A $ B", 3, "connective"),
        ("exactly_one A", 13, r"expected \("),
        ("__import__('os').system('x')", 11, "connective"),
    ],
)
def test_errors_point_at_the_column(text, column, expected):
    with pytest.raises(ParseError, match=expected) as raised:
        parse(text)
    assert raised.value.column == column


@pytest.mark.parametrize("wrap", ["({})", "~{}", "not ({})", "B & ({})", "C <=> B | ~({})"])
def test_nesting_works_up_to_the_limit(wrap):
    text = "A"
    for _ in range(500):
        text = wrap.format(text)
    kb = KnowledgeBase()
    kb.tell(text)
    assert kb.ask(kb.sentences[0].formula)
    with pytest.raises(LimitError, match="500"):
        parse(wrap.format(text))


@pytest.mark.parametrize("op", ["&", "|", "xor", "=>", "<=>"])
def test_a_flat_chain_is_not_nesting(op):
    formula = parse(f" {op} ".join(f"A{i}" for i in range(3000)))
    assert parse(str(formula)) == formula
    kb = KnowledgeBase()
    kb.tell(formula)
    assert kb.ask("A7") == ("entailed" if op == "&" else "unknown")
