"""Whether a line may stand as a premise: it is a told sentence, or a clause of one's CNF."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from kb.errors import LimitError
from kb.proof.explanation import MORE
from kb.proof.facts import Fact, Facts, opposite
from kb.proof.normal_form import NormalForms, operands
from kb.proof.rules import introductions
from kb.sentence import Sentence
from kb.syntax.formula import COUNTING, FALSE, Formula, Op, bounds, signed
from kb.working.clauses import ClauseForm
from kb.working.rewriting import clauses_in, rewritings


class Told:
    """The sentences that a proof may start from."""

    def __init__(self, sentences: Iterable[Sentence], normal: NormalForms) -> None:
        self.normal = normal
        # By symbol. Those with no symbol, such as `true`, are under the empty name.
        self.mentioning: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            self._add(sentence)

    def _add(self, sentence: Sentence) -> None:
        for name in sentence.symbols or [""]:
            self.mentioning[name].append(sentence)

    def add_helpers(self, listed: Iterable[Formula], goal: Formula | None) -> list[Formula]:
        """Allow the clauses with helper variables that our own resolution makes of long sentences.

        It lists its sentences first, so the same clauses can be made again here. Those of the
        negated goal are returned. No helper may be a symbol that means something else.
        """
        sentences = [
            s for formula in listed for s, told in self.sources(formula) if told == s.formula
        ]
        negated_goal = None if goal is None else opposite(goal)
        form = ClauseForm.supposing(list(dict.fromkeys(sentences)), negated_goal)
        if any(helper in self.mentioning for helper in form.names[len(form.symbols) :]):
            return []
        of_the_goal = []
        for clause, source in zip(form.clauses, form.sources, strict=True):
            if source in sentences:
                self._add(Sentence.of(form.disjunction(clause)))
            else:
                of_the_goal.append(form.disjunction(clause))
        return of_the_goal

    def sources(self, formula: Formula) -> Iterable[tuple[Sentence, Formula]]:
        """Each sentence that the formula states, with the formula in full if it was abridged."""
        for sentence in self.with_symbols_of(formula):
            told = sentence.formula
            if MORE in formula.symbols() and self._abridges(formula, told):
                yield sentence, told
            elif is_stated_by(formula, told, self.normal) or self._narrows(formula, told):
                yield sentence, formula

    def with_symbols_of(self, formula: Formula) -> Iterable[Sentence]:
        """The sentences that mention every symbol of the formula."""
        names = {name for name in formula.symbols() if name != MORE}
        fewest = min((self.mentioning.get(name, []) for name in names or [""]), key=len)
        return (sentence for sentence in fewest if names.issubset(sentence.symbols))

    def _abridges(self, formula: Formula, told: Formula) -> bool:
        """Is it the told count, with … in place of some members?"""
        shown = {self.normal(member) for member in formula.args if member.name != MORE}
        same_count = told.op in COUNTING and (formula.op, formula.name) == (told.op, told.name)
        return same_count and shown <= set(self.normal(told).args)

    def _narrows(self, formula: Formula, told: Formula) -> bool:
        """Is it the told upper bound, said of only some members, as in a large cave?"""
        if formula.op not in COUNTING or told.op not in COUNTING:
            return False
        members = self.normal(formula).args
        distinct = len(set(members)) == len(members)
        upper_bound = bounds(formula) == (0, bounds(told)[1])
        return upper_bound and distinct and set(members) <= set(self.normal(told).args)


def is_stated_by(formula: Formula, sentence: Formula, normal: NormalForms) -> bool:
    """Is the formula the sentence, or made of its conjuncts and the clauses of its CNF?"""
    conjuncts = operands(normal(sentence), Op.AND)
    return all(
        part in conjuncts
        or any(_is_clause_of(part, written, normal) for written in operands(sentence, Op.AND))
        for part in operands(normal(formula), Op.AND)
    )


def _is_clause_of(clause: Formula, sentence: Formula, normal: NormalForms) -> bool:
    """Is it a clause that the textbook's conversion of the sentence to CNF gives?"""
    literals = frozenset(() if clause == FALSE else operands(clause, Op.OR))
    if any(signed(literal)[0].op is not Op.SYMBOL for literal in literals):
        return False
    if not set(clause.symbols()) <= set(sentence.symbols()):
        return False
    if (clauses := _clauses_of(sentence)) is not None:
        return literals in clauses
    # The clauses are too many to list. But to make one of them false makes the sentence false,
    # whatever its other symbols are, and the truth tables show that.
    if len(clause.symbols()) < len(literals):
        return False  # it has a symbol and its negation, and so cannot be false
    facts = Facts(normal)
    for literal in literals:
        facts.add(Fact(opposite(literal)))
    for part in reversed(list(sentence.walk())):  # each part comes after its own parts
        for inference in introductions(part, facts):
            facts.add(Fact(inference.conclusion))
    return facts.denying(sentence) is not None


@lru_cache(maxsize=2**10)
def _clauses_of(sentence: Formula) -> set[frozenset[Formula]] | None:
    """The clauses of the CNF, before and after it is simplified. None if they are too many."""
    try:
        steps = [sentence, *(result for _, result in rewritings(sentence))]
    except LimitError:
        return None
    return {frozenset(clause) for step in steps[-2:] for clause in clauses_in(step)}
