"""An AND-OR graph written as rules: "a -> b c : 2 | d; b; c : 3".

So a is solved by both b and c at a further cost of 2, or else by d; b and c are solved outright;
and d, which has no rule, is a dead end. Unless it is given, a cost is 1 after an arrow, else 0.
"""

import re
from collections.abc import Iterator

from wumpus.classics.classic import words
from wumpus.errors import InputError
from wumpus.search.and_or import Alternative, AndOrProblem, Solution

RULE = re.compile(r"(\w+)\s*(->|(?=:|$))(.*)")
AND, OR = re.compile(r"(?i)&|\band\b"), re.compile(r"(?i)\||\bor\b")
ALTERNATIVE = re.compile(r"([\w\s,&]*)(?::\s*(\d{1,15})\s*)?")


class AndOrGraph(AndOrProblem[str]):
    """An AND-OR problem that is read from rules."""

    def __init__(self, rules: str, goal: str | None = None) -> None:
        """The goal is that of the first rule, unless another is given."""
        self.rules: dict[str, list[Alternative[str]]] = {}
        for rule in filter(None, map(str.strip, re.split(r"[;\r\n]", rules))):
            name, ways = _parse_rule(rule)
            self.rules.setdefault(name, []).extend(ways)
        if not self.rules:
            raise InputError("the graph has no rules")
        self.initial = goal or next(iter(self.rules))
        if self.initial not in self.rules:
            raise InputError(f"the graph has no rule for the goal {goal!r}")

    def alternatives(self, goal: str) -> list[Alternative[str]]:
        return self.rules.get(goal, [])

    def dead_ends(self) -> list[str]:
        """The subgoals that have no rule."""
        needed = {goal for ways in self.rules.values() for way in ways for goal in way.subgoals}
        return sorted(needed - self.rules.keys())


def _parse_rule(rule: str) -> tuple[str, list[Alternative[str]]]:
    malformed = InputError(
        f"{rule!r} is not a rule like 'a -> b c : 2 | d' or 'b', with whole costs"
    )
    if not (match := RULE.fullmatch(rule)):
        raise malformed
    goal, arrow, alternatives = match.groups()
    ways = []
    for text in OR.split(alternatives):
        way = ALTERNATIVE.fullmatch(text)
        if not way:
            raise malformed
        subgoals = tuple(words(AND.sub(" ", way[1])))
        if bool(subgoals) != bool(arrow):
            raise malformed
        ways.append(Alternative(subgoals, int(way[2] or (1 if arrow else 0))))
    return goal, ways


def outline(solution: Solution[str]) -> Iterator[Solution[str]]:
    """The goals of a solution from the top down, each once however often it is needed."""
    seen = set()
    stack = [solution]
    while stack:
        part = stack.pop()
        if part.goal not in seen:
            seen.add(part.goal)
            yield part
            stack += reversed(part.parts)
