"""One game in the window: its history, who is playing, and the moves still to be made."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from time import perf_counter

from kb import detached
from wumpus.episode.temporal_thoughts import observer_by
from wumpus.errors import InputError
from wumpus.session.background import Refused, Runner
from wumpus.session.game.checkpoints import Checkpoints
from wumpus.session.game.players import recording
from wumpus.session.game.recorder import Player, Recorder
from wumpus.session.game.setup import Setup
from wumpus.session.game.steps import GameStep, KnownMap

BATCH_SECONDS, BATCH_STEPS = 0.05, 250
MOST_UNDONE = 10  # moves of a person's; to drop more than these is to lose a game

Made = deque[GameStep | Refused | None]  # None ends a player's turn


class Session:
    """The steps of one game. Its players make them in a thread, and `poll` collects them."""

    def __init__(self, setup: Setup, run: Runner) -> None:
        self.setup, self.run = setup, run
        self.checkpoints = Checkpoints(partial(observer_by, setup.rules, axioms=setup.axioms))
        self._recorder = Recorder(setup, [], KnownMap(), self.checkpoints)
        self.steps = [self._recorder.write(None, None)]  # only appended to, so threads may read it
        self.theory = self._recorder.observer.beliefs.theory
        self.known = KnownMap()
        self.saved: GameStep | None = None  # the last step, when it was last saved
        self.remarks = list(setup.remarks)  # for the window to show and clear
        self._players = deque[Iterator[GameStep | Refused]]()
        self._batch: Future[None] | None = None
        self.made = Made()  # by the player's thread, and not yet collected
        self.show(0)
        if setup.recording:
            self.let(recording(*setup.recording))

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def ended(self) -> bool:
        return bool(self.steps[-1].game.outcome)

    @property
    def unfinished(self) -> bool:
        """Is there someone with moves still to make?"""
        return bool(self._players)

    @property
    def unsaved(self) -> bool:
        """Does it hold moves that a person made, and that are in no file?"""
        return self.steps[-1] is not self.saved and _own_moves(self.steps) > 0

    def would_lose_game(self, number: int) -> bool:
        """Would a cut there drop unsaved moves of a person's: many, or any of a finished game?"""
        allowed = 0 if self.ended else MOST_UNDONE
        return _own_moves(self.steps[number + 1 :]) > allowed and self.unsaved

    def copy(self) -> "Session":
        """A session with the steps made so far, and nobody playing."""
        twin = detached(self)
        twin.known, twin.checkpoints = detached(self.known), detached(self.checkpoints)
        twin._players, twin._batch, twin.made = deque(), None, Made()
        return twin

    def show(self, number: int) -> None:
        self.known.seek(self.steps, number)

    def let(self, player: Player) -> None:
        """Give the player its turn, after whoever is playing now."""
        self._players.append(player(self._recorder))

    def cut(self, number: int) -> None:
        """Forget all that follows that step, made or still to be made."""
        self.show(number)
        if number < self.last or self._players:
            from wumpus.hosting.process import kill_all  # slow to import

            kill_all()  # a user's agent may be stuck in a loop
            self.steps = steps = self.steps[: number + 1]
            self.checkpoints.cut(number)
            self._recorder = Recorder(self.setup, steps, detached(self.known), self.checkpoints)
            self._players, self._batch, self.made = deque(), None, Made()

    def poll(self, wanted: float) -> None:
        """Collect the steps that were made, and ask for more if there are not that many."""
        self._collect()
        if self._players and not self._batch and self.last < wanted:
            self._batch = self.run(partial(_make_some, self._players[0], self.made))
            self._collect()

    def _collect(self) -> None:
        if self._batch and self._batch.done():
            self._batch.result()  # raises what the thread raised
            self._batch = None
        while self.made:
            item = self.made.popleft()
            if item is None:
                self._players.popleft()
            elif isinstance(item, Refused):
                self.remarks.append(item.cause)
            else:
                self.steps.append(item)


def _own_moves(steps: list[GameStep]) -> int:
    return sum(1 for step in steps if step.action and not step.player)


def _make_some(player: Iterator[GameStep | Refused], made: Made) -> None:
    """Let the player make a batch of steps. Each is passed on at once: the next may never come."""
    deadline = perf_counter() + BATCH_SECONDS
    try:
        for count, item in enumerate(player, 1):
            made.append(item)
            if count == BATCH_STEPS or perf_counter() > deadline:
                return
    except InputError as error:
        made.append(Refused(str(error)))
    made.append(None)
