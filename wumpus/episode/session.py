"""One game in the window: its history, who is playing, and the moves still to be made."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager
from functools import partial
from time import perf_counter
from typing import NamedTuple

from wumpus.agents.opening import NewAgent
from wumpus.episode.background import Refused, Runner
from wumpus.episode.steps import Chart, Scribe, Step
from wumpus.errors import InputError
from wumpus.world.cave import Cave
from wumpus.world.game import Game
from wumpus.world.rules import Rules

BATCH_SECONDS, BATCH_STEPS = 0.05, 250

Player = Callable[[Scribe], Iterator[Step | Refused]]  # makes steps, and may remark on them
Made = deque[Step | Refused | None]  # None ends a player's turn
Opener = Callable[[str], AbstractContextManager[NewAgent]]


class Setup(NamedTuple):
    cave: Cave
    rules: Rules
    source: str  # such as "seed 7" or "book.txt"
    agent_seed: int = 0
    recording: Player | None = None  # plays the actions that came with the cave


class Sources(NamedTuple):
    """Where new games come from."""

    deal: Callable[[str, str, str, str, bool], Setup]  # rules, size, pits, seed; no guessing?
    open_file: Callable[[str], Setup]
    open_agent: Opener
    agent: str  # to hand over to


class Session:
    def __init__(self, setup: Setup, run: Runner) -> None:
        self.setup, self._run = setup, run
        self._scribe = Scribe(Game.start(setup.cave, setup.rules))
        self.steps = [self._scribe.write(None, None)]
        self.chart = Chart()
        self.remarks: list[str] = []  # for the window to show and clear
        self._players = deque[Iterator[Step | Refused]]()
        self._batch: Future[None] | None = None
        self.made = Made()  # by the player's thread, and not yet collected
        self.show(0)
        if setup.recording:
            self.let(setup.recording)

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def unfinished(self) -> bool:
        """Is there someone with moves still to make?"""
        return bool(self._players)

    def show(self, number: int) -> None:
        self.chart.seek(self.steps, number)

    def let(self, player: Player) -> None:
        """Give the player its turn, after whoever is playing now."""
        self._players.append(player(self._scribe))

    def cut(self, number: int) -> None:
        """Forget all that follows that step, made or still to be made."""
        self.show(number)
        if number < self.last or self._players:
            del self.steps[number + 1 :]
            self._scribe = Scribe(self.steps[0].game, self.steps)
            self._players, self._batch, self.made = deque(), None, Made()

    def poll(self, wanted: float) -> None:
        """Collect the steps that were made, and ask for more if there are not that many."""
        self._collect()
        if self._players and not self._batch and self.last < wanted:
            self._batch = self._run(partial(_make_some, self._players[0], self.made))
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


def _make_some(player: Iterator[Step | Refused], made: Made) -> None:
    """Each step is handed over as it is made, since an agent may never make the next."""
    deadline = perf_counter() + BATCH_SECONDS
    try:
        for count, item in enumerate(player, 1):
            made.append(item)
            if count == BATCH_STEPS or perf_counter() > deadline:
                return
    except InputError as error:
        made.append(Refused(str(error)))
    made.append(None)
