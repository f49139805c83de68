"""Makes an action into a step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from wumpus.agents.plan import Plan
from wumpus.episode.own_agent import Turn
from wumpus.episode.runner import forfeit
from wumpus.episode.thoughts import Kind, Observer, Thought
from wumpus.session.background import Refused
from wumpus.session.game.checkpoints import SHORT_WAY, Checkpoints, Replayer
from wumpus.session.game.setup import Setup
from wumpus.session.game.steps import UNSEEN, GameStep, Known, KnownMap
from wumpus.world.actions import Action
from wumpus.world.game import Game
from wumpus.world.grid import Cell

GROWTH = 1.2  # a checkpoint is kept whenever the game has grown this many times as long


class Recorder:
    """Plays actions on from the steps that it is given, and records each as a `GameStep`."""

    def __init__(
        self, setup: Setup, steps: Sequence[GameStep], known_map: KnownMap, checkpoints: Checkpoints
    ) -> None:
        self.setup, self.steps = setup, list(steps)
        self.game = steps[-1].game if steps else Game.start(setup.cave, setup.rules)
        self._known, self._checkpoints = known_map, checkpoints
        self._observer = None if steps else checkpoints.new_observer()
        self._checkpoint_due = GROWTH * len(steps) + SHORT_WAY

    @property
    def observer(self) -> Observer:
        """What logic knows at the last step. It is rebuilt on first use, in the player's thread."""
        if not self._observer:
            self._observer = Replayer(self._checkpoints).at(self.steps, len(self.steps) - 1)
        return self._observer

    def write(
        self,
        action: Action | None,
        player: str | None,
        plan: Plan | None = None,
        turn: Turn | None = None,
    ) -> GameStep:
        """Play the action. If that shows the axioms to be contradictory, the game ends in error."""
        observer, last = self.observer, self.steps[-1] if self.steps else None
        game = self.game = self.game.after(action) if action else self.game
        dead = game.outcome and game.outcome.deadly
        thought = Thought() if dead else observer.update(action, game.percept)
        error = None if game.outcome else observer.beliefs.contradiction
        if error:
            game = self.game = forfeit(game)
        step = GameStep(
            len(self.steps),
            action,
            game,
            player,
            plan,
            last.index_in_plan + 1 if last and plan and plan is last.plan else 0,
            thought,
            last.last_told if last and not any(thought) else len(self.steps),
            self._changes(thought),
            len(observer.beliefs.kb.sentences),
            observer.beliefs.size,
            observer.reach,
            error,
            turn,
        )
        self.steps.append(step)
        if step.number > self._checkpoint_due and not dead:
            self._checkpoints.keep(step, observer)
            self._checkpoint_due = GROWTH * step.number + SHORT_WAY
        return step

    def fail(self, player: str, cause: str, turn: Turn | None = None) -> GameStep:
        """End the game in an error."""
        self.game = forfeit(self.game)
        step = self.steps[-1] = replace(self.write(None, player, turn=turn), error=cause)
        return step

    def _changes(self, thought: Thought) -> dict[Cell, tuple[Known, Known]]:
        if not any(thought):
            return {}
        self._known.seek(self.steps, len(self.steps) - 1)
        before, after = self._known.cells, dict[Cell, Known]()

        def learn(cell: Cell) -> Known:
            return after.get(cell) or before.get(cell, UNSEEN)

        # False axioms with time may have the explorer elsewhere, or nowhere.
        here = self.game.cell
        felt = self.observer.beliefs.visited.get(here, self.game.percept)
        after[here] = learn(here)._replace(felt=felt)
        for cell, answer in thought.asked:
            after[cell] = learn(cell)._replace(ok=answer)
        for kind, (cell,) in thought.proved:
            if kind is Kind.PIT:
                after[cell] = learn(cell)._replace(pit=True)
            elif kind is Kind.WUMPUS:
                after[cell] = learn(cell)._replace(wumpus=True)
        for cell in self.observer.dead:
            if not learn(cell).dead:
                after[cell] = learn(cell)._replace(dead=True)
        return {cell: (before.get(cell, UNSEEN), known) for cell, known in after.items()}


Player = Callable[[Recorder], Iterator[GameStep | Refused]]  # makes steps, and may remark on them
