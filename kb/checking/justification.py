"""Reading the reason beside a line of a proof: the rule that it names, and the lines it cites."""

import re
from contextlib import suppress
from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple

from kb.proof.rule_names import Rule
from kb.syntax.tokens import SPELLINGS


class Source(StrEnum):
    """Where a line comes from, if it is not by a rule of inference."""

    PREMISE = "premise"
    NEGATED_GOAL = "negated goal"
    CNF = "conversion to CNF"


Reason = Rule | Source


class Justification(NamedTuple):
    """What a line says about itself."""

    text: str = ""
    name: str = ""  # the text without the citations, as lower-case letters
    reasons: tuple[Reason, ...] = ()  # what the name can mean; none if it is unknown
    cited: tuple[tuple[str, str], ...] = ()  # the first and the last line of each range, as labels


# Beside each reason's own name. Books differ, so one name may stand for several reasons.
_OTHER_NAMES: dict[Reason, str] = {
    Source.PREMISE: "premises, premiss, prem, pr, p, given, told, kb, knowledge base, axiom, fact, "
    "percept, observation, assumption, ass, a, hypothesis, hyp",
    Source.NEGATED_GOAL: "negated query, negated conclusion, negation of goal, negation of query, "
    "negation of conclusion, not goal, not query, neg goal, not α, goal negated, query negated",
    Source.CNF: "cnf, clause, clausal form, convert to cnf",
    Rule.SUPPOSITION: "suppose, supp, assume, assumed, assumption, ass, as, a, hypothesis, "
    "hyp, case",
    Rule.MODUS_PONENS: "mp, mpp, imp e, detachment",
    Rule.MODUS_TOLLENS: "mt, mtt",
    Rule.HYPOTHETICAL_SYLLOGISM: "hs, hyp syll, chain, transitivity",
    Rule.CONTRAPOSITION: "contrapositive, contrapos, contra, transposition, trans",
    Rule.IMPLICATION_ELIMINATION: "imp e, imp, material imp, mi, def imp",
    Rule.BICONDITIONAL_ELIMINATION: "be, iff, def iff, material iff",
    Rule.BICONDITIONAL_INTRODUCTION: "bi, iff, def iff",
    Rule.AND_ELIMINATION: "ae, simplification, simp",
    Rule.AND_INTRODUCTION: "ai, and, adjunction",
    Rule.OR_INTRODUCTION: "oi, addition, add, weakening",
    Rule.DE_MORGAN: "de morgans, dm, dem",
    Rule.DISTRIBUTIVITY: "distribution, distributive, distribute, dist, distr",
    Rule.DISJUNCTIVE_SYLLOGISM: "ds, disj syll, mtp, modus tollendo ponens, unit resolution, or e",
    Rule.RESOLUTION: "res, resolve, resolving, resolvent, resolved, unit resolution",
    Rule.FACTORING: "factor, idempotence",
    Rule.AT_LEAST_ONE: "at least, exactly one, counting",
    Rule.AT_MOST_ONE: "at most, exactly one, counting",
    Rule.AT_LEAST_K: "at least, at least two, at least three, counting",
    Rule.AT_MOST_K: "at most, at most two, at most three, counting",
    Rule.EXCLUSIVE_OR: "xor",
    Rule.EXCLUDED_MIDDLE: "lem, em, tnd, tertium non datur",
    Rule.DOUBLE_NEGATION: "dn, dne, dni, double not e, double not i, not not e, not not i, not e",
    Rule.REPETITION: "r, rep, repeat, reit, reiteration, copy, commutativity, commutation, "
    "commutative, comm, com, associativity, association, associative, assoc",
    Rule.CONTRADICTION: "contra, not e, false i, false e, explosion, ex falso, efq, x",
    Rule.REDUCTIO: "reductio, raa, not i, not e, pbc, ip, indirect proof, proof by contradiction, "
    "contradiction",
    Rule.CONDITIONAL_PROOF: "cp, imp i, direct proof, deduction theorem",
    Rule.CASES: "proof by cases, case analysis, or e",
}
# Words with one meaning, so that "∧E", "and-elim" and "conjunction elimination" are one name.
_SYNONYMS = {
    "and": SPELLINGS["∧"] + " ^ conjunction conj",
    "or": SPELLINGS["∨"] + " disjunction",
    "not": SPELLINGS["¬"] + " negation",
    "imp": SPELLINGS["→"] + " implication impl conditional",
    "iff": SPELLINGS["↔"] + " biconditional bicond equivalence equiv",
    "false": SPELLINGS["false"],
    "e": "elimination elim",
    "i": "introduction intro",
    "def": "definition",
    "": r"- by from of on the to with using via line lines step steps rule law laws \text \mathrm",
}
_MEANINGS = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}
_WORD = re.compile(r"\\[a-z]+|[^\W\d_]+|<?(?:==?|--?)>|/\\|\\[/&]|&&|\|\||[^\w\s]")

LABEL = r"\d{1,9}(?:\.\d{1,9})*"
_CITED = rf"((?:\b[A-DF-HJ-Z](?:_\{{?)?)?{LABEL})"  # 3 or R3; but E and I end the names of rules
_CITATION = re.compile(rf"{_CITED}(?:\)?\s*(?:-+|[–—]|\.\.+|to)\s*\(?{_CITED})?")
_NOT_NEEDED = re.compile(
    rf"""(?x)
      (?<=[\d)\]}}]) [\s,]* (?:and|&) (?=\s*[(\[]?{_CITED})         # the "and" of "1 and 2"
    | (?<=[^\w\s][eiEI]) _?\{{?[12]\}}? (?=\$?\s+\d)                # the 1 of "∧e1 4"
    | \b(?:on|over) \s+ (?!lines?\b|{_CITED}) [^\W\d]\w*(?:\[.*?\])?  # "resolution on P[1,2]"
    | \(?\bfor \s+ (?:a\s+)? (?:contradiction|reductio|RAA|CP)\b      # why it is supposed
    """
)


def read_justification(text: str) -> Justification:
    """Understand a reason such as "modus ponens: 1, 5", "(1,5 MP)" or "→I 2-4"."""
    plain = _NOT_NEEDED.sub(" ", text)
    ranges = _CITATION.findall(re.sub(r"_\{?(?=\d)", "", plain))
    cited = tuple((plain_label(first), plain_label(last or first)) for first, last in ranges)
    name = _as_name(_CITATION.sub(" ", plain))
    return Justification(text, name, tuple(_REASONS.get(name, ())), cited)


def plain_label(label: str) -> str:
    """A line's number in plain digits: 03, ３ and a spreadsheet's 3.0 are all 3."""
    return re.sub(r"\d+", lambda digits: str(int(digits[0])), label).removesuffix(".0")


def nearest_reason(justification: Justification) -> Reason | None:
    """The reason that an unknown name may be a misspelling of."""
    with suppress(IndexError):
        return _REASONS[get_close_matches(justification.name[:40], _REASONS, cutoff=0.75)[0]][0]
    return None


def _as_name(text: str) -> str:
    """The words of the text, each in its usual form, with nothing between them."""
    words = _WORD.findall(re.sub(r"\bv(?=[ei]\b)", "∨", text.lower()))
    meanings = (_MEANINGS.get(word, word) for word in words)
    return "".join(meaning for meaning in meanings if meaning.isalpha())


def _reasons_by_name() -> dict[str, list[Reason]]:
    reasons: dict[str, list[Reason]] = {}
    every: list[Reason] = [*Source, *Rule]
    for reason in every:
        for name in filter(None, [reason.value, *_OTHER_NAMES.get(reason, "").split(", ")]):
            reasons.setdefault(_as_name(name), []).append(reason)
    return {name: list(dict.fromkeys(found)) for name, found in reasons.items()}


_REASONS = _reasons_by_name()
