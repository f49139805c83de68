"""Judging each line of a proof in turn, and then whether the whole proves its goal."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches

from kb.checking.discharging import (
    DISCHARGING,
    Claim,
    Suppositions,
    discharge,
    in_order,
    suppositions_under,
)
from kb.checking.justification import Justification, Reason, Source, nearest_reason
from kb.checking.layout import without_letter
from kb.checking.mistakes import CitesUnreadable, Mistake, numbers_of, wrong_step
from kb.checking.one_step import rules_giving
from kb.checking.premise import Told, is_stated_by
from kb.checking.reading import WrittenLine, WrittenProof, is_helper
from kb.checking.results import Fault, MarkedLine, MarkedProof
from kb.checking.slips import ways_to_infer
from kb.proof.explanation import MORE
from kb.proof.facts import opposite
from kb.proof.normal_form import NormalForms
from kb.proof.rule_names import Rule
from kb.sentence import Sentence
from kb.syntax.formula import FALSE, Formula, all_of
from kb.syntax.printer import quoted

_LONGEST_SUGGESTION = 20  # symbols, in a told sentence that is offered in place of a wrong premise
_MOST_SLIPS_SOUGHT = 20  # wrong lines; the search is slow, so any more count as gaps


def check_proof(
    proof: WrittenProof, sentences: Iterable[Sentence], goal: Formula | None = None
) -> MarkedProof:
    """Mark a proof whose premises must be among the sentences.

    Each line is judged from the lines that it cites, right or wrong, so a mistake counts once.
    Without a goal, the one in the proof's heading is used; with neither, any conclusion will do.
    """
    marker = _Marker(proof, sentences, proof.goal if goal is None else goal)
    lines = [marker.mark(line) for line in proof.lines]
    return MarkedProof(lines, marker.goal, *marker.conclusion())


class _Marker:
    """Goes down a proof, keeping track of which suppositions are in force."""

    def __init__(self, proof: WrittenProof, sentences: Iterable[Sentence], goal: Formula | None):
        self.proof, self.goal = proof, goal
        self.normal = NormalForms()
        self.told = Told(sentences, self.normal)
        self.claims: dict[str, Claim | None] = {}  # by label; None for a line that cannot be read
        self.labels = {line.label for line in proof.lines}
        self.in_force: list[Claim] = []
        self.ended: set[Claim] = set()
        self.slips_sought = 0
        self.margin = min(line.depth for line in proof.lines)  # the bars that every line has
        last = proof.lines[-1].formula
        self.is_refutation = last is not None and self.normal.same(last, FALSE)
        self.goal_clauses: set[Formula] = set()  # of its negation, if they have helper variables
        if self.is_refutation and any(map(is_helper, proof.symbols())):
            listed = [line.formula for line in proof.lines if line.label.startswith("R")]
            clauses = self.told.add_helpers([f for f in listed if f is not None], goal)
            self.goal_clauses = set(map(self.normal, clauses))

    def mark(self, line: WrittenLine) -> MarkedLine:
        """Judge the next line."""
        self._follow_the_bars(line)
        if line.formula is None:
            self.claims[line.label] = None
            return MarkedLine(line, f"this cannot be read: {line.error}", fault=Fault.GAP)
        claim = Claim(line.label, len(self.claims), line.formula, line.depth)
        try:
            if line.label in self.claims:
                raise Mistake(f"an earlier line has the number {line.label} too")
            if not self._stands_alone(claim, line.justification):
                self._infer(claim, line.justification)
            return MarkedLine(line)
        except CitesUnreadable as mistake:
            return MarkedLine(line, mistake.problem, fault=Fault.UNCHECKED)
        except Mistake as mistake:
            problem = mistake.problem
            if not problem.endswith("?"):
                problem += self._misspelling(claim)
            fault = self._mend(claim, line.justification)
            return MarkedLine(line, problem, mistake.model, fault)
        finally:
            claim.rests_on -= self.ended
            self.claims[line.label] = claim

    def conclusion(self) -> tuple[Formula | None, str]:
        """What the proof shows if its lines are right, and why that is not enough, if it is not."""
        last = self.claims[self.proof.lines[-1].label]
        if last is None:
            return None, ""
        supposed = [line.formula for line in in_order(last.rests_on)]
        conclusion = last.formula
        refutes = self.is_refutation and all(map(self._denies_the_goal, supposed))
        if refutes and self.goal is not None:
            conclusion = self.goal
        elif supposed and self.is_refutation:
            conclusion = opposite(all_of(*supposed))
        elif supposed:
            return None, f"the last line still rests on {_suppositions(last.rests_on)}"
        if self.goal is not None and not self.normal.same(conclusion, self.goal):
            return conclusion, f"the proof concludes {conclusion}, and the goal is {self.goal}"
        return conclusion, ""

    def _follow_the_bars(self, line: WrittenLine) -> None:
        """Where bars are drawn, a supposition ends with its bar, or with another one beside it."""
        depth = line.depth
        if Rule.SUPPOSITION in line.justification.reasons:
            depth = max(depth - 1, self.margin)
        self.ended.update(line for line in self.in_force if line.depth > depth)
        self.in_force = [line for line in self.in_force if line not in self.ended]

    def _stands_alone(self, claim: Claim, justification: Justification) -> bool:
        """Is the line one that needs no other: a premise, a supposition or the negated goal?"""
        reasons = justification.reasons
        claim.is_supposed = Rule.SUPPOSITION in reasons
        may_be_told = not reasons or Source.PREMISE in reasons
        if reasons == (Source.CNF,) and not justification.cited:
            may_be_told = True
        for sentence, formula in self.told.sources(claim.formula):
            # An origin is free text, so it may well look like a rule.
            if may_be_told or sentence.origin.split() == justification.text.split():
                claim.formula = formula
                return True
        if claim.is_supposed or Source.NEGATED_GOAL in reasons:
            self._suppose(claim, reasons)
            return True
        # In a refutation, the negated goal is often listed among the premises.
        like_a_premise = may_be_told and not justification.cited
        if like_a_premise and self.is_refutation and self._denies_the_goal(claim.formula):
            self._suppose(claim, reasons)
            return True
        if may_be_told and reasons:
            raise Mistake(self._not_told(claim))
        return False

    def _suppose(self, claim: Claim, reasons: tuple[Reason, ...]) -> None:
        claim.is_supposed, claim.rests_on = True, frozenset([claim])
        self.in_force.append(claim)
        is_negated_goal = Source.NEGATED_GOAL in reasons and self.goal is not None
        if is_negated_goal and not self._denies_the_goal(claim.formula):
            raise Mistake(
                f"this is not the negation of the goal, {self.goal}, nor a clause of that"
            )

    def _infer(self, claim: Claim, justification: Justification) -> None:
        """Accept a line that follows from those it cites, by the rule that it names."""
        reasons = justification.reasons
        if not reasons and (justification.name or not justification.cited):
            raise Mistake(self._unknown_reason(claim, justification))
        # In a proof by resolution, people often give just the numbers.
        rules = [reason for reason in reasons if isinstance(reason, Rule)] or [Rule.RESOLUTION]
        cited = self._cited(claim, justification)
        claim.rests_on = suppositions_under(cited)
        formulas = [line.formula for line in cited]
        if Source.CNF in reasons:
            right = is_stated_by(claim.formula, all_of(*formulas), self.normal)
        else:
            right = any(rules_giving(claim.formula, formulas, self.normal, rules))
        for rule in rules:
            if way := discharge(rule, claim.formula, cited, self.normal):
                # "By contradiction" may be a reductio, or that from false anything follows. If
                # both fit, the line is free of the supposition, which may still be used.
                if not right:
                    self.ended |= way.ended
                right, claim.rests_on = True, way.rests_on
                break
        if not right:
            raise self._why_not(claim, cited, justification)
        if gone := claim.rests_on & self.ended:
            raise Mistake(f"this rests on {_suppositions(gone)}, which is no longer in force")

    def _mend(self, claim: Claim, justification: Justification) -> Fault:
        """If a wrong line would be right with another reason, go on as if it had that one."""
        self.slips_sought += 1
        if claim.is_supposed or self.slips_sought > _MOST_SLIPS_SOUGHT:
            return Fault.GAP
        if any(self.told.sources(claim.formula)):
            claim.rests_on = frozenset()
        elif self._is_meant_as_supposition(claim, justification):
            self._suppose(claim, reasons=())
        elif (rests_on := self._by_another_rule(claim, justification)) is not None:
            claim.rests_on = rests_on
        else:
            return Fault.GAP
        return Fault.SLIP

    def _is_meant_as_supposition(self, claim: Claim, justification: Justification) -> bool:
        """Does it cite nothing, while a later line cites it as the start of a subproof?"""
        later = [line.justification for line in self.proof.lines[claim.position + 1 :]]
        ranges = [ends for reason in later if _discharges(reason) for ends in reason.cited]
        starts = [first for first, last in ranges if first != last]
        return not justification.cited and claim.label in starts

    def _by_another_rule(self, claim: Claim, justification: Justification) -> Suppositions | None:
        """The suppositions that the line rests on if some rule gives it, and otherwise None."""
        cited = []
        with suppress(Mistake):
            cited = self._cited(claim, justification)
        above = [line for line in self.claims.values() if line]
        ended = set(self.ended)
        if _discharges(justification) and claim.formula != FALSE:
            # A line that is meant to end its subproof is not taken for one more step inside it.
            ended.update(in_order(suppositions_under(cited))[-1:])
        return next(ways_to_infer(claim.formula, cited, above, ended, self.normal), None)

    def _cited(self, claim: Claim, justification: Justification) -> list[Claim]:
        """The lines cited. Of a subproof, such as 2-5, only the first and the last count."""
        discharges = _discharges(justification)
        labels = []
        for ends in justification.cited:
            first, last = (end if end in self.labels else without_letter(end) for end in ends)
            for label in first, last:
                if label not in self.claims:
                    raise Mistake(self._not_above(label, claim))
            start = self.claims[first]
            if first != last and not (discharges and start and start.is_supposed):
                above = list(self.claims)
                labels += above[above.index(first) : above.index(last)]
            labels += [first, last]
        cited = {label: self.claims[label] for label in labels}
        if unreadable := [label for label, line in cited.items() if line is None]:
            raise CitesUnreadable(f"this cannot be checked until line {unreadable[0]} can be read")
        return [line for line in cited.values() if line]

    def _why_not(self, claim: Claim, cited: list[Claim], justification: Justification) -> Mistake:
        """The mistake in a line that none of the rules with its name gives."""
        reasons = justification.reasons
        discharging = [reason for reason in reasons if reason in DISCHARGING]
        supposed = {line for line in cited if line.is_supposed}
        # A name such as ∨E stands for two rules. A cited subproof shows which is meant.
        has_subproof = supposed and any(first != last for first, last in justification.cited)
        if not discharging or not (has_subproof or len(discharging) == len(reasons)):
            return wrong_step(claim.formula, cited, next(iter(reasons), None), set())
        if supposed <= self.ended:  # none is cited, so the latest that each line needs is meant
            supposed = {in_order(line.rests_on)[-1] for line in cited if line.rests_on}
        claim.rests_on -= supposed
        return wrong_step(claim.formula, cited, discharging[0], supposed | self.ended)

    def _unknown_reason(self, claim: Claim, justification: Justification) -> str:
        if not justification.text:
            return f"no rule is named, and {self._not_told(claim)}"
        nearest = nearest_reason(justification)
        if nearest and (justification.cited or nearest in (Rule.SUPPOSITION, Source.NEGATED_GOAL)):
            return f'"{justification.text}" names no rule; did you mean {nearest}?'
        return f'"{justification.text}" names no rule, and {self._not_told(claim)}'

    def _not_told(self, claim: Claim) -> str:
        if not self.told.mentioning:
            return "this cannot be a premise, since nothing was told"
        problem = "this is not one of the sentences told, so it cannot be a premise"
        alike = list(self.told.with_symbols_of(claim.formula))
        if alike and len(claim.formula.symbols()) > 1:
            nearest = min(alike, key=lambda sentence: len(sentence.symbols))
            if len(nearest.symbols) <= _LONGEST_SUGGESTION:
                problem += f". The nearest is {nearest}"
        return problem

    def _not_above(self, label: str, claim: Claim) -> str:
        if label not in self.labels:
            return f"this cites line {label}, but there is no such line"
        if label == claim.label:
            return "this line cites itself"
        return f"this cites line {label}, which comes later; only earlier lines can be cited"

    def _misspelling(self, claim: Claim) -> str:
        """A remark on the first symbol of a wrong line that neither the base nor the goal has."""
        known = [*self.told.mentioning, *(() if self.goal is None else self.goal.symbols())]
        unknown = [name for name in claim.formula.symbols() if name not in {*known, MORE}]
        if not unknown or not self.told.mentioning:
            return ""
        spellings = {name.lower(): name for name in known[:10_000]}
        close = get_close_matches(unknown[0].lower()[:40], spellings, n=1)
        advice = f"; did you mean {quoted(spellings[close[0]])}?" if close else ""
        return f". No sentence mentions {quoted(unknown[0])}{advice}"

    def _denies_the_goal(self, formula: Formula) -> bool:
        if self.normal(formula) in self.goal_clauses:
            return True
        return self.goal is not None and is_stated_by(formula, ~self.goal, self.normal)


def _discharges(justification: Justification) -> bool:
    """Does it name a rule that can end a supposition?"""
    return not set(justification.reasons).isdisjoint(DISCHARGING)


def _suppositions(lines: Iterable[Claim]) -> str:
    return f"what was supposed in {numbers_of(in_order(lines))}"
