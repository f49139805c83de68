"""How to go on when forward chaining is stuck: suppose something.

Every method here returns a fact that states the goal, or else an absurdity. Given a way to go
`on` that may fail, it returns None when that does.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from kb.proof.blackboard import Blackboard
from kb.proof.combining import Choice, combinations, open_choices
from kb.proof.rule_names import Rule
from kb.proof.rules import Fact, opposite
from kb.syntax.formula import FALSE, Formula, Op, signed

_MOST_SUBGOALS = 8  # one inside another
_MOST_COMPARED = 24  # open symbols; with more, the shortest way on is not looked for

Method = Callable[[Formula], Fact | None]


class Prover:
    def __init__(self, board: Blackboard) -> None:
        self.board = board

    def prove(self, goal: Formula, subgoals: int = 0) -> Fact:
        board = self.board
        while not (fact := self.at_once(goal)):
            if subgoals < _MOST_SUBGOALS and (fact := self._by_parts(goal, subgoals + 1)):
                break
            if len(board.suppositions) <= subgoals and (fact := self._shortest(goal)):
                break
            # Nothing neat is left. This much is sure to work, in the end.
            lemma = opposite(self._most_urgent()) if goal == FALSE else goal
            fact = self._by_reductio(lemma, partial(self.prove, subgoals=subgoals))
            assert fact
            board.learn(fact)
        return fact

    def at_once(self, goal: Formula) -> Fact | None:
        """With no supposition."""
        board = self.board
        while not (fact := board.chain(goal)):
            if not (news := list(combinations(board, goal))):
                break
            for new in news:
                board.learn(new)
        return fact

    def _by_parts(self, goal: Formula, subgoals: int) -> Fact | None:
        board, prove = self.board, partial(self.prove, subgoals=subgoals)
        core, sign = signed(goal)
        match core.op, sign:
            case Op.IMPLIES, True:
                with board.supposing(core.args[0]) as supposition:
                    fact = prove(core.args[1])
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
        facts = [board.learn(prove(part)) for part in parts]
        return board.absurdity or board.note(goal, rule, facts)

    def _shortest(self, goal: Formula) -> Fact | None:
        """The shortest of the proofs that need just one supposition at a time, if there is one."""
        facts = []
        for method in self._methods():
            with self.board.trial():
                facts.append(method(goal))
        return min(filter(None, facts), key=lambda fact: len(ancestry(fact)), default=None)

    def _methods(self) -> Iterator[Method]:
        names = self._open_symbols()
        if len(names) <= _MOST_COMPARED:
            for choice in open_choices(self.board):
                yield partial(self._by_cases, choice)
            yield partial(self._by_reductio, on=self.at_once)
            for name in names:
                yield from (partial(self._by_lemma, lemma) for lemma in (name, ~name))
                either = self.board.note(name | ~name, Rule.EXCLUDED_MIDDLE)
                yield partial(self._by_cases, Choice(either, [name, ~name], []))

    def _by_reductio(self, goal: Formula, on: Method) -> Fact | None:
        if goal == FALSE:
            return None
        with self.board.supposing(opposite(goal)) as supposition:
            absurdity = on(FALSE)
        return absurdity and self._discharge(goal, Rule.REDUCTIO, supposition, absurdity)

    def _by_lemma(self, lemma: Formula, goal: Formula) -> Fact | None:
        if fact := self._by_reductio(lemma, self.at_once):
            self.board.learn(fact)
        return fact and self.at_once(goal)

    def _by_cases(self, choice: Choice, goal: Formula) -> Fact | None:
        parents = [choice.narrowed(self.board)]
        for case in choice.options:
            with self.board.supposing(case) as supposition:
                fact = self.at_once(goal)
            if not fact or not fact.needs & supposition.needs:
                return None
            parents.append(fact)
        return self.board.note(goal, Rule.CASES, parents)

    def _discharge(self, goal: Formula, rule: Rule, supposition: Fact, fact: Fact) -> Fact:
        if fact.needs & supposition.needs or fact.formula != FALSE:
            return self.board.note(goal, rule, [supposition, fact])
        return fact  # an absurdity that the supposition had no part in

    def _most_urgent(self) -> Formula:
        """What to suppose: the option that features most in the shortest open disjunctions."""
        weights: Counter[Formula] = Counter()
        for choice in open_choices(self.board):
            weights.update(dict.fromkeys(choice.options, 4 ** max(0, 6 - len(choice.options))))
        if not weights:
            return self._open_symbols()[0]
        return max(weights, key=lambda f: (weights[f] + 1) * (weights[opposite(f)] + 1))

    def _open_symbols(self) -> list[Formula]:
        return [symbol for symbol in self.board.symbols if not self.board.look_up(symbol)]


def ancestry(fact: Fact) -> list[Fact]:
    """The fact and all that it rests on, each after its own parents."""
    found: dict[Fact, None] = {}
    stack = [(fact, iter(fact.parents))]
    while stack:
        parent = next((parent for parent in stack[-1][1] if parent not in found), None)
        if parent:
            stack.append((parent, iter(parent.parents)))
        else:
            found[stack.pop()[0]] = None
    return list(found)
