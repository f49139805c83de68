"""The names of the rules of inference."""

from enum import StrEnum


class Rule(StrEnum):
    """A rule of inference, by the name that proofs print."""

    AND_ELIMINATION = "and-elimination"
    AND_INTRODUCTION = "and-introduction"
    OR_INTRODUCTION = "or-introduction"
    BICONDITIONAL_ELIMINATION = "biconditional elimination"
    BICONDITIONAL_INTRODUCTION = "biconditional introduction"
    MODUS_PONENS = "modus ponens"
    MODUS_TOLLENS = "modus tollens"
    DE_MORGAN = "De Morgan"
    DISJUNCTIVE_SYLLOGISM = "disjunctive syllogism"
    RESOLUTION = "resolution"
    NEGATED_IMPLICATION = "negated implication"
    NEGATED_BICONDITIONAL = "negated biconditional"
    FALSE_CONJUNCT = "false conjunct"
    EXCLUSIVE_OR = "exclusive or"
    AT_LEAST_ONE = "at least one"
    AT_MOST_ONE = "at most one"
    TRUTH_TABLE = "truth table"
    EXCLUDED_MIDDLE = "excluded middle"
    DOUBLE_NEGATION = "double negation"
    REPETITION = "repetition"
    SUPPOSITION = "supposition"
    CONTRADICTION = "contradiction"
    REDUCTIO = "reductio ad absurdum"
    CONDITIONAL_PROOF = "conditional proof"
    CASES = "cases"
