"""What a proof has established so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kb.proof.normal_form import NormalForms
from kb.proof.rule_names import Rule
from kb.syntax.formula import Formula, signed


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A formula that has been established, and how."""

    formula: Formula
    rule: Rule | None = None  # None for a premise
    parents: tuple["Fact", ...] = ()
    under: tuple["Fact", ...] = ()  # the suppositions that were in force, outermost first
    rests_on: frozenset["Fact"] = frozenset()  # those of them that its parents needed
    time: int = 0  # facts are numbered in the order in which they were found
    section: int = 0  # a new one starts wherever a supposition is made or ended

    def depends_on(self, supposition: "Fact") -> bool:
        """Is it the supposition, or derived with its help?"""
        return self is supposition or supposition in self.rests_on


class Known(NamedTuple):
    """The truth value of a formula, and the fact that gives it."""

    value: bool
    fact: Fact


class Inference(NamedTuple):
    """One use of a rule."""

    conclusion: Formula
    rule: Rule
    parents: Sequence[Fact]


class Facts:
    """A set of facts, in which the truth value of a formula can be looked up."""

    def __init__(self, normal: NormalForms) -> None:
        self.normal = normal
        self.known: dict[Formula, Known] = {}  # by `key`, oldest first

    def key(self, formula: Formula) -> Formula:
        """What a formula shares with its negation, and with all that count as the same."""
        return self.normal(signed(formula)[0])

    def add(self, fact: Fact) -> None:
        """Record the fact, unless its formula already has a value."""
        core, sign = signed(fact.formula)
        self.known.setdefault(self.normal(core), Known(sign, fact))

    def look_up(self, formula: Formula) -> Known | None:
        """The formula's value, if it or its negation is among the facts."""
        core, sign = signed(formula)
        known = self.known.get(self.normal(core))
        if known is None or sign:
            return known
        return Known(not known.value, known.fact)

    def stating(self, formula: Formula) -> Fact | None:
        """The fact which says that the formula is true, if there is one."""
        known = self.look_up(formula)
        return known.fact if known and known.value else None

    def denying(self, formula: Formula) -> Fact | None:
        """The fact which says that the formula is false, if there is one."""
        known = self.look_up(formula)
        return known.fact if known and not known.value else None


def ancestry(fact: Fact) -> list[Fact]:
    """The fact and all that it is derived from, each after its parents (depth-first search)."""
    found: dict[Fact, None] = {}
    stack = [(fact, iter(fact.parents))]
    while stack:
        parent = next((parent for parent in stack[-1][1] if parent not in found), None)
        if parent:
            stack.append((parent, iter(parent.parents)))
        else:
            found[stack.pop()[0]] = None
    return list(found)


def stated(formula: Formula, value: bool) -> Formula:
    """The formula or its negation, whichever says that it has this value, with no leading ¬¬."""
    core, sign = signed(formula)
    return core if sign == value else ~core


def opposite(formula: Formula) -> Formula:
    """The negation of the formula, with no leading ¬¬."""
    return stated(formula, False)
