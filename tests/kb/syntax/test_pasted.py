"""Formulas as they are pasted from slides, books, LaTeX and other courses' code."""

from random import Random

import pytest
import sympy

from kb import KnowledgeBase, LogicError, ParseError, as_formula
from kb.syntax.formula import symbol
from kb.syntax.parser import parse
from kb.syntax.printer import is_plain_name
from kb.syntax.tokens import SPELLINGS

READ = {
    "~P[1,2] & B[2,1]": [
        r"\neg P_{1,2} \land B_{2,1}",
        r"$\lnot P_{1, 2}\wedge B_{2,1}$.",
        r"\[ \neg{P_{1,2}} \;\land\; \mathit{B}_{2,1}. \]",
        r"\overline{P_{1,2}} \text{ and } B_{2,1} \\",
        "¬P₁,₂ ∧ B₂,₁",
        "¬𝑃1,2 Λ 𝐵2,1",
        "−P(1, 2) /\\ B(2,1)",
        "～P［1，2］＆\u200bB[2,1]\u00a0",
        "And(Not(P_1,2), B[2,1])",
    ],
    "(A | B) => C": [
        "[A | B] => C",
        r"\left( A \lor B \right) \Rightarrow C",
        r"\bigl\{A \vee B\bigr\} \to C",
        r"\left[A \/ B\right] \Longrightarrow C",
        r"$A \lor B \to C$ \\",
        r"A \lor B &\Rightarrow C \\",
        r"A \lor B & \implies C",
        "A v B ⟹ C",
        "A V B implies C",
        "A ∨ B ⊃ C",
        "A || B –> C",
        "C <== A or B",
        "C ⇐ A | B",
        "(A | B) >> C",
        "C << (A | B)",
        "Implies(Or(A, B), C)",
        "Implication(any(A, B), C)",
    ],
    "A <=> B": ["A ≡ B", "A iff B", "A ⟺ B", "A ↔\ufe0f B", r"A \iff B", "Biconditional(A, B)"],
    "true & ~false": ["⊤ ∧ ¬⊥", r"\top \land \neg \bot", r"\mathit{True} \& !\text{False}"],
    '"it rains" => has_coat': [r"\text{it rains} \implies has\_coat", "“it rains” → has_coat"],
    "α | φ_1": [r"\alpha \lor \varphi_{1}", "𝛼 ∨ φ₁"],
    "L[1,1,0] => Arrow[t+1]": ["L⁰₁,₁ ⇒ Arrowᵗ⁺¹", r"L^0_{1,1} \to \mathit{Arrow}^{t+1}"],
    "~A => B": ["~A >> B", "-A -> B", r"\text{not }A\text{ implies }B;"],
    "A & (B | C)": ["A and[B or C]", "A/\\(B\\/C)"],
    "~A & été": [r"{\displaystyle {\neg }A\mathbin{\land}été}", "¬A ∧ e\u0301te\u0301"],
    "C => (B => A)": ["A <- B <- C"],
}


@pytest.mark.parametrize(("meant", "text"), [(m, t) for m, texts in READ.items() for t in texts])
def test_it_is_read_as_it_was_meant(meant, text):
    assert parse(text) == parse(meant)


@pytest.mark.parametrize("sign", "∧⊕∨→←↔")
def test_every_spelling_of_a_connective_is_read(sign):
    assert {parse(f"A {word} B") for word in SPELLINGS[sign].split()} == {parse(f"A {sign} B")}


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("Calm <=> ~Wind ^ ~Rain", 16, "write & or xor"),
        ("A^B", 2, "write & or xor"),
        ("s^t", 2, "write & or xor"),
        ("A^true", 2, "write & or xor"),
        ("A + B", 3, r"write \| or xor"),
        ("A <= B", 3, "write => or <=="),
        ("A == B", 3, "write <=>"),
        ("A & B >> C", 7, "add brackets: Python"),
        ("A >> B | C", 8, "add brackets: Python"),
        ("A >> B >> C", 8, "add brackets: Python"),
        ("A => B <== C", 8, "point both ways"),
        ("- A", 1, "bullet or a negation"),
        ("\uf0d8A", 1, "font"),
        (r"A \land~B", 3, "space in LaTeX"),
        (r"\text{KB} \models A", 11, "tell its left side"),
        ("∀x P", 1, "no quantifiers"),
        ("at_least(2, A, B)", 9, "~at_most"),
        ("if A then B", 4, "write =>"),
        ("A if and only if B", 3, "<=> for"),
        ("R1: ~P", 3, "label"),
        ("Likes(Ann, Bob)", 6, "square brackets"),
        ("P[1 2]", 2, "connective"),
        ("P(1 2)", 2, "connective"),
        ("[A | B) => C", 7, r"or \]"),
        (r"$A \lor B$ and $C$", 10, "found '\\$'"),
        ("Equivalent(A, B, C)", 19, "takes two formulas, not 3"),
    ],
)
def test_what_is_ambiguous_is_refused_by_its_cause(text, column, cause):
    with pytest.raises(ParseError, match=cause) as raised:
        parse(text)
    assert (raised.value.column, raised.value.text) == (column, text)


@pytest.mark.parametrize("name", ["v", "V", "iff", "implies", "any", "Equivalent", "λ", "H₂O"])
def test_a_word_that_may_be_a_connective_is_still_a_name(name):
    assert parse(f"{name} ∨ ¬{name} → {name}").symbols() == (name,)


def test_nothing_within_quotes_is_changed():
    assert parse(r'"$\alpha – 𝑃₁."') == symbol(r"$\alpha – 𝑃₁.")


def test_any_text_is_a_formula_that_prints_back_or_is_refused():
    random = Random(0)
    pieces = [*'AvP1t_,^[]{}()"“”₁²ᵗ⁺𝑃ⅷ-~&$.\\ *', "not", "any", "true", r"\text{", r"\lor ", ">>"]
    read = 0
    for _ in range(3000):
        text = "".join(random.choices(pieces, k=random.randint(1, 6)))
        assert parse(str(symbol(text))) == symbol(text)
        try:
            formula = parse(text)
        except LogicError:
            assert not is_plain_name(text)
        else:
            assert parse(str(formula)) == formula
            read += 1
    assert read > 150


def test_one_symbol_however_it_is_written():
    kb = KnowledgeBase()
    kb.tell("P[1,2]")
    assert kb.ask("P_{1,2} & P1,2 & P(1,2) & P₁,₂")


@pytest.mark.parametrize("other", ["Cold", True, None, sympy.Symbol("Cold")])
def test_python_operators_refuse_what_is_no_formula(other):
    rain = as_formula("Rain")
    for join in rain.__and__, rain.__or__, rain.__rshift__, rain.implies, rain.iff:
        with pytest.raises(TypeError, match="as_formula"):
            join(other)
    with pytest.raises(TypeError):
        other & rain


def test_a_shift_in_python_is_an_implication():
    assert as_formula("A") >> as_formula("B") == as_formula("A => B")


@pytest.mark.parametrize(
    "text",
    ["(A → B) ↔ (¬B → ¬A)", "(A → B) → (¬B → ¬A)", "(A ↔ B) ↔ C", "A ∧ B → C ∨ ¬¬D", "¬(A → B)"],
)
def test_brackets_are_printed_as_on_a_slide(text):
    assert str(parse(text)) == text
