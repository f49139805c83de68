"""Forward chaining: from the facts, apply each rule whose premises are all known."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Rule(NamedTuple):
    """A definite clause: if all the premises are true, so is the conclusion. A fact has none."""

    premises: tuple[int, ...]  # distinct
    conclusion: int


class Turn(NamedTuple):
    """What follows when one symbol is taken from the agenda."""

    symbol: int
    counts: dict[int, int]  # for each rule that needs it, by index: the premises still unknown
    derived: dict[int, int]  # each new symbol, and the index of the rule that gives it
    agenda: deque[int]  # what is waiting now; the next turn changes it


def forward_chaining(rules: Sequence[Rule], goals: Sequence[int]) -> Iterator[Turn]:
    """Yield the turns of the textbook's PL-FC-ENTAILS, until all the goals have had theirs."""
    count = [len(rule.premises) for rule in rules]
    rules_needing = defaultdict(list)
    for index, rule in enumerate(rules):
        for premise in rule.premises:
            rules_needing[premise].append(index)
    agenda = deque(dict.fromkeys(rule.conclusion for rule in rules if not rule.premises))
    known, wanted = set(agenda), set(goals)

    while agenda and wanted:
        symbol = agenda.popleft()
        wanted.discard(symbol)
        counts, derived = {}, {}
        for index in rules_needing[symbol]:
            count[index] -= 1
            counts[index] = count[index]
            conclusion = rules[index].conclusion
            if count[index] == 0 and conclusion not in known:
                known.add(conclusion)
                agenda.append(conclusion)
                derived[conclusion] = index
        yield Turn(symbol, counts, derived, agenda)
