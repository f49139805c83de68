"""What a game starts from, and where the window gets new ones."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from wumpus.hosting.loading import NewAgent
from wumpus.reasoning.theory import Theory, shipped
from wumpus.session.game.recorder import Player
from wumpus.world.cave import Cave
from wumpus.world.rules import Rules

Opener = Callable[[str], AbstractContextManager[NewAgent]]  # of an agent, by its name


class Setup(NamedTuple):
    """A cave and its rules, with any recorded actions that came with them."""

    cave: Cave
    rules: Rules
    source: str  # such as "seed 7" or "book.txt"
    agent_seed: int = 0
    recording: Player | None = None
    length: int = 0  # of the recording, in steps
    remarks: Sequence[str] = ()  # about how its file was read, or its seed chosen
    axioms: Theory | None = None  # by which the game is followed, if not those of `logic`

    @property
    def own_axioms(self) -> Theory | None:
        """The axioms if they are the user's own, which only some agents can take."""
        return None if self.axioms is shipped("temporal") else self.axioms


class CaveForm(NamedTuple):
    """What was typed to get a new cave. An empty text leaves the choice to the rules."""

    size: str
    pits: str
    rules: str
    seed: str
    wumpuses: str
    golds: str
    arrows: str
    pit_count: str


class Sources(NamedTuple):
    """The command line's own ways to deal a cave, read a file and open an agent."""

    deal: Callable[[CaveForm, bool], Setup]  # the second says whether logic alone must win
    open_file: Callable[[str], Setup]
    open_agent: Opener
    agent: str  # to hand over to
