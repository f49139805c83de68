"""The blocks world: one arm moves one clear block at a time."""

import re
from collections.abc import Iterator
from itertools import pairwise

from wumpus.classics.classic import Classic, words
from wumpus.errors import InputError
from wumpus.search.strips import Facts, Operator, Planning, operator

TABLE, ARM_EMPTY = "table", "arm empty"

Pairs = list[tuple[str, str]]  # blocks, each with what it stands on


class Blocks(Planning, Classic[Facts, Operator]):
    """The blocks world as a STRIPS problem."""

    def __init__(self, start: str, goal: str, park_anywhere: bool = False) -> None:
        """The start is stacks, top first, like "CA B". So is the goal, or like "A on B, B on C".

        A block is put only on the table or where the goal wants it, unless `park_anywhere`.
        That makes a search much smaller, and no best plan longer.
        """
        self._as_typed = start, goal
        standing, wanted = dict(parse_stacks(start)), parse_goal(goal)
        for block in (name for pair in wanted for name in pair):
            if block not in standing and block != TABLE:
                raise InputError(f"the goal names block {block}, which is not in the start")
        self.target = dict(wanted)
        self.beneath = {block: _beneath(block, self.target) for block in standing}
        self.why_unsolvable = next(self._contradictions(wanted), None)

        operators = []
        self.placings = {}
        for block, origin in standing.items():
            destinations = dict.fromkeys([TABLE, self.target.get(block, TABLE)])
            if park_anywhere:
                destinations |= dict.fromkeys(other for other in standing if other != block)
            operators += [put_on(block, place) for place in destinations]
            for place in dict.fromkeys([origin, *destinations]):
                operators.append(pick_up(block, place))
                self.placings[on(block, place)] = (block, place)

        clear = [f"clear {block}" for block in standing if block not in standing.values()]
        bottom_up = sorted(wanted, key=lambda pair: len(self.beneath[pair[0]]))
        super().__init__(
            initial=frozenset([ARM_EMPTY, *clear, *(on(*pair) for pair in standing.items())]),
            goal=tuple(on(*pair) for pair in bottom_up),
            operators=operators,
            criticality=dict.fromkeys(self.placings, 2)
            | {f"{fact} {block}": 1 for block in standing for fact in ("clear", "holding")},
        )

    def with_every_action(self) -> "Blocks":
        return Blocks(*self._as_typed, park_anywhere=True)

    def _contradictions(self, wanted: Pairs) -> Iterator[str]:
        for block, place in wanted:
            if place != self.target[block]:
                yield f"{block} cannot be on both {place} and {self.target[block]}"
            if block in self.beneath[block]:
                yield f"{block} would have to be above itself"
            for other, its_place in wanted:
                if other != block and its_place == place != TABLE:
                    yield f"{block} and {other} cannot both be on {place}"

    def stacks(self, state: Facts) -> list[list[str]]:
        """The stacks in the state, each from the bottom up. A block in the arm is in none."""
        pairs = [self.placings[fact] for fact in state if fact in self.placings]
        above = {place: block for block, place in pairs}
        stacks = [[block] for block, place in pairs if place == TABLE]
        for stack in stacks:
            while stack[-1] in above:
                stack.append(above[stack[-1]])
        return stacks

    def heuristic(self, state: Facts) -> float:
        """Two actions for each block that must move, and four if it must first step aside."""
        actions = sum(f"holding {block}" in state for block in self.target)
        reserved = set(self.target.values()) - {TABLE}
        for stack in self.stacks(state):
            must_move = False
            for height, (place, block) in enumerate(pairwise([TABLE, *stack])):
                must_move |= (
                    self.target[block] != place if block in self.target else place in reserved
                )
                if must_move:
                    actions += 2 if self.beneath[block].isdisjoint(stack[:height]) else 4
        return actions

    def describe(self, state: Facts) -> str:
        stacks = sorted("".join(reversed(stack)) for stack in self.stacks(state))
        return ", ".join([" ".join(stacks), *(f for f in state if f.startswith("holding"))])


def on(block: str, place: str) -> str:
    """The fact that the block stands on another, or on the table."""
    return f"{block} on {place}"


def _room_on(place: str) -> list[str]:
    return [] if place == TABLE else [f"clear {place}"]


def pick_up(block: str, place: str) -> Operator:
    """The operator that lifts the block off the place."""
    return operator(
        f"PICKUP({block})",
        needs=[on(block, place), f"clear {block}", ARM_EMPTY],
        adds=[f"holding {block}", *_room_on(place)],
        deletes=[on(block, place), ARM_EMPTY],
    )


def put_on(block: str, place: str) -> Operator:
    """The operator that sets the block in the arm down on the place."""
    needs = [f"holding {block}", *_room_on(place)]
    return operator(f"PUTON({block},{place})", needs, [on(block, place), ARM_EMPTY], deletes=needs)


def _beneath(block: str, places: dict[str, str]) -> set[str]:
    """All that is under the block, if each block stands on its place."""
    lower = set()
    while block in places and places[block] not in lower:
        lower.add(block := places[block])
    return lower


def parse_stacks(text: str) -> Pairs:
    """What each block stands on, in stacks like "CA B"."""
    stacks = words(text.upper())
    blocks = "".join(stacks)
    if "ON" in stacks[1:-1] or not re.fullmatch("[A-Z0-9]+", blocks):
        raise InputError(f"{text!r} is not stacks like 'CA B', with a letter or digit for a block")
    for block in blocks:
        if blocks.count(block) > 1:
            raise InputError(f"block {block} is in {text!r} more than once")
    return [pair for stack in stacks for pair in pairwise([*stack, TABLE])]


def parse_goal(text: str) -> Pairs:
    """What each block should stand on, from stacks or from facts like "A on B"."""
    if not re.search(r"\son\b|\bon\s", text, re.IGNORECASE):
        return parse_stacks(text)
    pairs: Pairs = []
    for part in filter(None, map(str.strip, re.split(r"[,;&]|\bAND\b", text.upper()))):
        if not re.fullmatch(r"(\w\s+ON\s+)+(\w|(THE\s+)?TABLE)", part):
            raise InputError(f"{part!r} is not a goal like 'A on B' or 'A on table'")
        names = [word for word in part.split() if word not in ("ON", "THE")]
        pairs += pairwise(TABLE if name == "TABLE" else name for name in names)
    return list(dict.fromkeys(pairs))
