"""Model rotation: show that many formulas are all needed for a contradiction, with no solver.

A formula is needed if some model breaks it and no other. Flipping one of its symbols often mends
it and breaks just one other, which is then needed too, and so on from there.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kb.formula import Formula, Op

_HUB = 50  # a symbol in more places than this takes long to flip, and breaks much at once

# A connective's value, from the sum of its true arguments' weights and the number of arguments.
_HOLDS: dict[Op, Callable[[int, int], bool]] = {
    Op.SYMBOL: lambda true, _: true == 1,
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

    op: Op
    arguments: int
    true: int
    weight: int = 1
    whole: "_Gate | int" = 0  # at the top, the key of the formula

    @property
    def value(self) -> bool:
        return _HOLDS[self.op](self.true, self.arguments)


class Rotor:
    """Formulas by key, and which of them the present model breaks."""

    def __init__(self, formulas: Mapping[int, Formula]) -> None:
        self.flips = 0
        self._in_play = set(formulas)
        self._true: set[str] = set()
        self._broken: set[int] = set()
        self._places: defaultdict[str, list[_Gate]] = defaultdict(list)
        self._names = {key: formula.symbols() for key, formula in formulas.items()}
        for key, formula in formulas.items():
            top = formula.fold(self._gate)
            top.whole = key
            if not top.value:
                self._broken.add(key)

    def needed(self, in_play: set[int], is_true: Callable[[str], bool]) -> set[int]:
        """Start from a model that breaks just one of those in play, which only ever get fewer."""
        self._in_play = in_play
        for name in self._true ^ set(filter(is_true, self._places)):
            self._flip(name)
        broken = self._broken = self._broken & in_play
        found: set[int] = set()
        moves: list[tuple[str, bool]] = []  # a symbol to flip, and whether that is a step back
        while True:
            if len(broken) == 1 and not broken <= found:
                found |= broken
                names = self._names[min(broken)]
                moves += [(name, False) for name in names if len(self._places[name]) <= _HUB]
            if not moves:
                return found
            name, back = moves.pop()
            self._flip(name)
            if not back:
                moves.append((name, True))

    def _gate(self, formula: Formula, arguments: list[_Gate]) -> _Gate:
        gate = _Gate(formula.op, len(arguments), 0)
        if formula.op is Op.SYMBOL:
            self._places[formula.name].append(gate)
        elif formula.op is Op.IMPLIES:
            arguments[0].weight = -1
        for argument in arguments:
            argument.whole = gate
            gate.true += argument.weight * argument.value
        return gate

    def _flip(self, name: str) -> None:
        self.flips += 1
        self._true ^= {name}
        for place in self._places[name]:
            gate: _Gate | int = place
            change = 1 if name in self._true else -1
            while change and isinstance(gate, _Gate):
                before = gate.value
                gate.true += change
                gate, change = gate.whole, (gate.value - before) * gate.weight
            if change and isinstance(gate, int) and gate in self._in_play:
                self._broken ^= {gate}
