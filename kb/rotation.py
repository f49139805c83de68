"""Model rotation: show that many sentences are all needed for a contradiction, with no solver.

A sentence is needed if some model breaks it and no other. Flipping one of its symbols often mends
it and breaks just one other, which is then needed too, and so on from there.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kb.sentence import Sentence
from kb.syntax.formula import Formula, Op

_HUB = 50  # a symbol in more places than this takes long to flip, and breaks much at once

# A connective's value, from the sum of its true arguments' weights and the number of arguments.
_HOLDS: dict[Op, Callable[[int, int], bool]] = {
    Op.SYMBOL: lambda *_: False,  # to begin with
    Op.NOT: lambda true, _: true == 0,
    Op.AND: lambda true, every: true == every,
    Op.XOR: lambda true, _: true % 2 == 1,
    Op.OR: lambda true, _: true > 0,
    Op.IMPLIES: lambda true, _: true >= 0,  # its antecedent weighs −1
    Op.IFF: lambda true, _: true != 1,
    Op.EXACTLY_ONE: lambda true, _: true == 1,
    Op.AT_MOST_ONE: lambda true, _: true <= 1,
}


@dataclass(slots=True, eq=False)
class _Gate:
    """A subformula that keeps count of its true arguments, so a flip is quick however wide."""

    holds: Callable[[int, int], bool]
    true: int
    arguments: int
    value: bool
    weight: int = 1
    whole: "_Gate | None" = None


class Rotor:
    """Sentences, and which of them the present model breaks."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.flips = 0
        self._true: set[str] = set()
        self._places: defaultdict[str, list[_Gate]] = defaultdict(list)
        self._in_play = {sentence.formula.fold(self._gate): sentence for sentence in sentences}
        self._broken: set[Sentence] = set()

    def needed(self, in_play: set[Sentence], is_true: Callable[[str], bool]) -> set[Sentence]:
        """Start from a model that breaks just one of those in play, which only ever get fewer."""
        for name in self._true ^ set(filter(is_true, self._places)):
            self._flip(name)
        self._in_play = {top: s for top, s in self._in_play.items() if s in in_play}
        broken = self._broken = {s for top, s in self._in_play.items() if not top.value}
        found: set[Sentence] = set()
        moves: list[tuple[str, bool]] = []  # a symbol to flip, and whether that is a step back
        while True:
            if len(broken) == 1 and not broken <= found:
                (sentence,) = broken
                found.add(sentence)
                moves += [(n, False) for n in sentence.symbols if len(self._places[n]) <= _HUB]
            if not moves:
                return found
            name, back = moves.pop()
            self._flip(name)
            if not back:
                moves.append((name, True))

    def _gate(self, formula: Formula, arguments: list[_Gate]) -> _Gate:
        if formula.op is Op.IMPLIES:
            arguments[0].weight = -1
        holds, true = _HOLDS[formula.op], sum([a.weight for a in arguments if a.value])
        gate = _Gate(holds, true, len(arguments), holds(true, len(arguments)))
        for argument in arguments:
            argument.whole = gate
        if formula.op is Op.SYMBOL:
            self._places[formula.name].append(gate)
        return gate

    def _flip(self, name: str) -> None:
        self.flips += 1
        self._true ^= {name}
        for gate in self._places[name]:
            gate.value = not gate.value
            while whole := gate.whole:
                whole.true += gate.weight if gate.value else -gate.weight
                if whole.holds(whole.true, whole.arguments) == whole.value:
                    break
                gate, whole.value = whole, not whole.value
            else:
                if gate in self._in_play:
                    self._broken ^= {self._in_play[gate]}
