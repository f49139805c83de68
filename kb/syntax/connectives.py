"""The kinds of formula. A connective's value is its sign in print."""

from enum import StrEnum


class Op(StrEnum):
    """What stands at the top of a formula: a connective, or a symbol."""

    SYMBOL = "symbol"
    NOT = "¬"
    AND = "∧"
    XOR = "⊕"
    OR = "∨"
    IMPLIES = "→"
    IFF = "↔"
    EXACTLY_ONE = "exactly_one"
    AT_MOST_ONE = "at_most_one"
    EXACTLY = "exactly"
    AT_MOST = "at_most"
