"""The search for a proof by natural deduction: what to suppose when forward chaining stops.

A method here returns a fact that states its goal or, if the suppositions in force contradict the
premises, a fact that says false. One that may fail returns None when it does.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from kb.proof.chaining import ForwardChainer
from kb.proof.combining import OpenDisjunction, new_facts, open_disjunctions, shortcuts
from kb.proof.facts import Fact, ancestry, opposite
from kb.proof.rule_names import Rule
from kb.syntax.formula import FALSE, Formula, Op, signed

_MOST_SUBGOALS = 8  # one inside another
_MOST_COMPARED = 24  # symbols with no value; with more, the shortest proof is not looked for
_MOST_SHARED = 4  # formulas reached in every case, at which the cases might end

Method = Callable[[Formula], Fact | None]


class Prover:
    """Finds a proof of any goal that the chainer's premises entail."""

    def __init__(self, chainer: ForwardChainer) -> None:
        self.chainer = chainer

    def prove(self, goal: Formula, depth: int = 0) -> Fact:
        """Prove the goal in the neatest way that works. `depth` counts the goals above it."""
        chainer = self.chainer
        while not (fact := _shortest([self._directly(goal), *shortcuts(chainer, goal)])):
            if depth < _MOST_SUBGOALS and (fact := self._by_subgoals(goal, depth + 1)):
                break
            if len(chainer.suppositions) <= depth and (fact := self._by_one_supposition(goal)):
                break
            # Nothing neat works. Refuting one guess after another always does, as in DPLL.
            lemma = opposite(self._best_guess()) if goal == FALSE else goal
            fact = self._by_reductio(lemma, partial(self.prove, depth=depth))
            assert fact
            chainer.learn(fact)
        return fact

    def _directly(self, goal: Formula) -> Fact | None:
        """Prove the goal with no supposition."""
        chainer = self.chainer
        while not (fact := chainer.chain(goal)) and (found := new_facts(chainer, goal)):
            for new in found:
                chainer.learn(new)
        return fact

    def _by_subgoals(self, goal: Formula, depth: int) -> Fact | None:
        """Prove the parts of the goal, and then introduce its main connective."""
        chainer = self.chainer
        core, sign = signed(goal)
        match core.op, sign:
            case Op.IMPLIES, True:
                with chainer.supposing(core.args[0]) as supposition:
                    fact = self.prove(core.args[1], depth)
                return self._discharge(core, Rule.CONDITIONAL_PROOF, supposition, fact)
            case Op.IFF, True:
                left, right = core.args
                parts = [left.implies(right), right.implies(left)]
                rule = Rule.BICONDITIONAL_INTRODUCTION
            case Op.AND, True:
                parts, rule = list(core.args), Rule.AND_INTRODUCTION
            case Op.OR, False:
                parts, rule = list(map(opposite, core.args)), Rule.DE_MORGAN
            case _:
                return None
        # One proof of the whole may be shorter than a proof of each part by the same cases.
        whole = self._by_one_supposition(goal) if len(chainer.suppositions) < depth else None
        facts = [self._keep(self.prove(part, depth)) for part in parts]
        return _shortest([chainer.contradiction or chainer.fact(goal, rule, facts), whole])

    def _keep(self, fact: Fact) -> Fact:
        """Learn the fact, and the steps to it that need no further supposition, for later use."""
        for ancestor in ancestry(fact):
            if (
                ancestor.under == self.chainer.suppositions
                and ancestor.rule is not Rule.SUPPOSITION
            ):
                self.chainer.learn(ancestor)
        return fact

    def _by_one_supposition(self, goal: Formula) -> Fact | None:
        """The shortest of the proofs that make just one supposition at a time."""
        facts = []
        for method in self._methods():
            with self.chainer.trial():
                facts.append(method(goal))
        return _shortest(facts)

    def _methods(self) -> Iterator[Method]:
        """Each way to make one supposition. The first is preferred, of two equally short."""
        symbols = self._open_symbols()
        if len(symbols) > _MOST_COMPARED:
            return
        for disjunction in open_disjunctions(self.chainer):
            yield partial(self._by_cases, disjunction)
        for symbol in symbols:
            either = self.chainer.fact(symbol | ~symbol, Rule.EXCLUDED_MIDDLE)
            yield partial(self._by_cases, OpenDisjunction(either, [symbol, ~symbol], []))
        yield partial(self._by_reductio, method=self._directly)
        for symbol in symbols:
            yield partial(self._by_lemma, symbol)
            yield partial(self._by_lemma, ~symbol)

    def _by_reductio(self, goal: Formula, method: Method) -> Fact | None:
        """Suppose the opposite of the goal, and reach a contradiction by the method."""
        if goal == FALSE:
            return None
        with self.chainer.supposing(opposite(goal)) as supposition:
            contradiction = method(FALSE)
        return contradiction and self._discharge(goal, Rule.REDUCTIO, supposition, contradiction)

    def _by_lemma(self, lemma: Formula, goal: Formula) -> Fact | None:
        """Prove the lemma by reductio, and then the goal directly."""
        if fact := self._by_reductio(lemma, self._directly):
            self.chainer.learn(fact)
        return fact and self._directly(goal)

    def _by_cases(self, disjunction: OpenDisjunction, goal: Formula) -> Fact | None:
        """Suppose each option in turn, and reach the goal or a contradiction from each."""
        chainer = self.chainer
        narrowed = disjunction.narrowed(chainer)
        cases = []  # for each, what was derived from its supposition, by normal form
        for option in disjunction.options:
            with chainer.supposing(option) as supposition:
                end = self._directly(goal)
            if not end or not end.depends_on(supposition):
                return None
            derived = [fact for fact in ancestry(end) if fact.depends_on(supposition)]
            cases.append({chainer.normal(fact.formula): fact for fact in derived})

        # The cases may meet before the goal. What follows from there is then derived only once.
        false = chainer.normal(FALSE)
        possible = [case for case in cases if false not in case]
        shared = [key for key in next(iter(possible), ()) if all(key in c for c in possible)]
        proofs = []
        for key in shared[:_MOST_SHARED] or [false]:
            ends = [case.get(key) or case[false] for case in cases]
            formula = possible[0][key].formula if possible else FALSE
            with chainer.trial():
                chainer.learn(chainer.fact(formula, Rule.CASES, [narrowed, *ends]))
                proofs.append(self._directly(goal))
        return _shortest(proofs)

    def _discharge(self, goal: Formula, rule: Rule, supposition: Fact, end: Fact) -> Fact:
        """Conclude the goal, now that the supposition has led to `end`."""
        if end.formula == FALSE and not end.depends_on(supposition):
            return end  # the contradiction was there already
        return self.chainer.fact(goal, rule, [supposition, end])

    def _best_guess(self) -> Formula:
        """What to suppose: the option that occurs most in short disjunctions (Jeroslow-Wang)."""
        weights: Counter[Formula] = Counter()
        for _, options, _ in open_disjunctions(self.chainer):
            weights.update(dict.fromkeys(options, 4 ** max(0, 6 - len(options))))
        if not weights:
            return self._open_symbols()[0]
        return max(weights, key=lambda f: (weights[f] + 1) * (weights[opposite(f)] + 1))

    def _open_symbols(self) -> list[Formula]:
        return [symbol for symbol in self.chainer.symbols if not self.chainer.look_up(symbol)]


def _shortest(proofs: Iterable[Fact | None]) -> Fact | None:
    """The fact with the fewest lines behind it, or None if no proof was found."""
    found = [fact for fact in proofs if fact]
    if len(found) <= 1:
        return found[0] if found else None
    return min(found, key=lambda fact: len(ancestry(fact)))
