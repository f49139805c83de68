"""Makes an action into a step."""

from collections.abc import Sequence
from dataclasses import replace

from wumpus.agents.plan import Plan
from wumpus.episode.runner import forfeit
from wumpus.episode.thoughts import Kind, Observer, Thought
from wumpus.session.checkpoints import SHORT_WAY, Checkpoints, Follower
from wumpus.session.steps import UNSEEN, Chart, Known, Step
from wumpus.world.actions import Action
from wumpus.world.game import Game
from wumpus.world.grid import Cell

GROWTH = 1.2  # of a game, between one checkpoint and the next


class Scribe:
    """Writes the steps that follow the ones it was given."""

    def __init__(
        self, game: Game, steps: Sequence[Step], chart: Chart, checkpoints: Checkpoints
    ) -> None:
        self.game, self.steps = game, list(steps)
        self._chart, self._checkpoints = chart, checkpoints
        self._observer = None if steps else Observer(game.rules)
        self._checkpoint_due = GROWTH * len(steps) + SHORT_WAY

    @property
    def observer(self) -> Observer:
        """Made late, so that it is the player's thread that catches up."""
        if not self._observer:
            self._observer = Follower(self._checkpoints).at(self.steps, len(self.steps) - 1)
        return self._observer

    def write(self, action: Action | None, player: str | None, plan: Plan | None = None) -> Step:
        observer, last = self.observer, self.steps[-1] if self.steps else None
        game = self.game = self.game.after(action) if action else self.game
        dead = game.outcome and game.outcome.deadly
        thought = Thought() if dead else observer.update(action, game.percept)
        step = Step(
            len(self.steps),
            action,
            game,
            player,
            plan,
            last.leg + 1 if last and plan and plan is last.plan else 0,
            thought,
            last.news if last and not thought.told else len(self.steps),
            self._changes(thought),
            len(observer.beliefs.kb.sentences),
            observer.beliefs.size,
            observer.reach,
        )
        self.steps.append(step)
        if step.number > self._checkpoint_due and not dead:
            self._checkpoints.keep(step, observer)
            self._checkpoint_due = GROWTH * step.number + SHORT_WAY
        return step

    def fail(self, player: str, cause: str) -> Step:
        self.game = forfeit(self.game)
        step = self.steps[-1] = replace(self.write(None, player), error=cause)
        return step

    def _changes(self, thought: Thought) -> dict[Cell, tuple[Known, Known]]:
        if not thought.told:
            return {}
        self._chart.seek(self.steps, len(self.steps) - 1)
        before, after = self._chart.cells, dict[Cell, Known]()

        def learn(cell: Cell) -> Known:
            return after.get(cell) or before.get(cell, UNSEEN)

        here = self.game.cell
        after[here] = learn(here)._replace(felt=self.observer.beliefs.visited[here])
        for cell, answer in thought.asked:
            after[cell] = learn(cell)._replace(ok=answer)
        for kind, (cell,) in thought.proved:
            if kind is Kind.PIT:
                after[cell] = learn(cell)._replace(pit=True)
            elif kind is Kind.WUMPUS:
                after[cell] = learn(cell)._replace(wumpus=True)
        return {cell: (before.get(cell, UNSEEN), known) for cell, known in after.items()}
