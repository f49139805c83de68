"""Backward chaining: to prove a goal, find a rule that concludes it, and prove its premises."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from kb.engines.forward import Rule
from kb.errors import LimitError

MAX_DEPTH = 300  # goals within goals


class Visit(NamedTuple):
    """One step through the goal tree."""

    kind: str  # "fact", "known", "loop" or "failed"; or "try", and later "proved" or "failed"
    goal: int
    depth: int
    rule: int | None = None  # the index of the fact, or of the rule that is tried or succeeds


def backward_chaining(rules: Sequence[Rule], goals: Sequence[int]) -> Iterator[Visit]:
    """Yield the steps of a depth-first AND-OR search for a proof of all the goals.

    A goal that is already being tried is not tried again, so the search never loops.
    """
    rules_for = defaultdict(list)
    for index, rule in enumerate(rules):
        rules_for[rule.conclusion].append(index)
    facts = {rule.conclusion: index for index, rule in enumerate(rules) if not rule.premises}
    proved: set[int] = set()
    failed: set[int] = set()

    def prove_all(goals: Sequence[int], above: tuple[int, ...]) -> Generator[Visit, None, bool]:
        for goal in goals:
            if not (yield from prove(goal, above)):
                return False
        return True

    def prove(goal: int, above: tuple[int, ...]) -> Generator[Visit, None, bool]:
        depth = len(above)
        if depth > MAX_DEPTH:
            raise LimitError(f"backward chaining passed the limit of {MAX_DEPTH} nested goals")
        if goal in facts or goal in proved:
            yield Visit("fact" if goal in facts else "known", goal, depth, facts.get(goal))
            return True
        if goal in above or goal in failed:
            yield Visit("loop" if goal in above else "failed", goal, depth)
            return False
        for index in rules_for[goal]:
            yield Visit("try", goal, depth, index)
            if (yield from prove_all(rules[index].premises, (*above, goal))):
                proved.add(goal)
                failed.clear()  # some may have failed only because they needed this goal
                yield Visit("proved", goal, depth, index)
                return True
        failed.add(goal)
        yield Visit("failed", goal, depth)
        return False

    return prove_all(goals, ())
