"""What a game starts from, and where the window gets new ones."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from wumpus.hosting.loading import NewAgent
from wumpus.reasoning.temporal.beliefs import beliefs_by
from wumpus.reasoning.theory import Theory, load_axioms, shipped
from wumpus.reasoning.ways import built_in
from wumpus.world.actions import Action
from wumpus.world.cave import Cave
from wumpus.world.rules import Rules

Opener = Callable[..., AbstractContextManager[NewAgent]]  # `open_agent`, given a name and axioms


class Recording(NamedTuple):
    """Actions to be played again."""

    actions: Sequence[Action]
    player: str  # who chose them
    error: str | None = None  # if the player failed after the last action, the cause


class Setup(NamedTuple):
    """A cave and its rules, with any recorded actions that came with them."""

    cave: Cave
    rules: Rules
    source: str  # such as "seed 7" or "book.txt"
    agent_seed: int = 0
    recording: Recording | None = None
    remarks: Sequence[str] = ()  # about how its file was read, or its seed chosen
    axioms: Theory | None = None  # by which the game is followed, if not those of `logic`

    @property
    def length(self) -> int:
        """How many steps the recording has. A failure is a step of its own."""
        return len(self.recording.actions) + bool(self.recording.error) if self.recording else 0

    @property
    def own_axioms(self) -> Theory | None:
        """The axioms if they are the user's own, which only some agents can take."""
        return None if self.axioms is shipped("temporal") else self.axioms

    def with_axioms(self, axioms: str | Theory | None) -> "Setup":
        """The game with those axioms, if any are given. Refuses any that its cave cannot use."""
        if axioms is None:
            return self
        theory = load_axioms(axioms)
        is_built_in = beliefs_by(self.rules, axioms=theory).theory is built_in(self.rules)
        return self._replace(axioms=None if is_built_in else theory)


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
