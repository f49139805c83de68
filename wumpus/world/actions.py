"""All that passes between an agent and the world: percepts one way, actions the other."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple, Protocol

from wumpus.errors import InputError


class Percept(NamedTuple):
    """What the explorer senses before it chooses an action."""

    stench: bool = False
    breeze: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False

    def __str__(self) -> str:
        return ", ".join(name for name in self._fields if getattr(self, name)) or "nothing"


class Action(StrEnum):
    """What the explorer can do. Each is a letter, so `"".join(actions)` spells a game."""

    FORWARD = "f"
    TURN_LEFT = "l"
    TURN_RIGHT = "r"
    GRAB = "g"
    SHOOT = "s"
    CLIMB = "c"

    @property
    def words(self) -> str:
        """Its name for a person to read, such as "turn left"."""
        return self.name.lower().replace("_", " ")

    @classmethod
    def _missing_(cls, value: object) -> "Action | None":
        return WAIT if value == WAIT else None


FORWARD, TURN_LEFT, TURN_RIGHT, GRAB, SHOOT, CLIMB = Action

# A wasted action: it costs a point and changes nothing, as `None` does in UC Irvine's course.
# It is made outside the class so that `list(Action)` stays the textbook's six.
WAIT = str.__new__(Action, "w")
WAIT._name_, WAIT._value_ = "WAIT", "w"


class Agent(Protocol):
    """Anything that answers each percept with an action."""

    def act(self, percept: Percept, /) -> Action:
        """Choose the next action."""


class HearsScore:
    """The base of an agent that is told its score when a game ends."""

    def game_over(self, score: int) -> None:
        """Take note of the final score."""
        raise NotImplementedError


def parse_actions(letters: str) -> list[Action]:
    """The actions that the letters spell, in either case. Spaces and commas are skipped."""
    known = {action.value: action for action in (*Action, WAIT)}
    try:
        return [known[letter] for letter in "".join(letters.lower().replace(",", "").split())]
    except KeyError as error:
        choices = ", ".join(f"{action} ({action.words})" for action in known.values())
        raise InputError(f"{error} is not an action; the letters are {choices}") from None


def in_words(actions: Sequence[Action]) -> str:
    """The actions for a person to read, such as "turn left, forward ×2"."""
    runs = [(action, len(list(run))) for action, run in groupby(actions)]
    return ", ".join(f"{a.words} ×{times}" if times > 1 else a.words for a, times in runs)
