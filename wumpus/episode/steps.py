"""A game as a list of steps, each with the reasoning that it set off, to be walked both ways."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kb import Answer
from wumpus.agents.plan import Plan
from wumpus.episode.runner import Episode, Script, forfeit, run_episode
from wumpus.episode.thoughts import Claim, Kind, Observer, Thought
from wumpus.world.actions import Action, Percept
from wumpus.world.game import Game
from wumpus.world.grid import Cell, Size


class Known(NamedTuple):
    """What is known of one cell."""

    felt: Percept | None = None  # None until it is visited
    ok: Answer | None = None  # None until it is asked about
    pit: bool = False  # proved
    wumpus: bool = False  # proved


UNSEEN = Known()


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    number: int
    action: Action | None  # None at the start, and where an agent failed
    game: Game  # after the action
    player: str | None  # who chose it; None is the person at the keyboard
    plan: Plan | None
    leg: int  # how many actions of the plan came before this one
    thought: Thought
    news: int  # the latest step, up to this one, that told the base anything
    changes: Mapping[Cell, tuple[Known, Known]]  # before and after
    sentences: int  # in the base
    walls: Size  # the most that the cave can measure
    reach: Size  # the furthest column and row visited
    error: str | None = None  # why the agent failed


def episode_of(steps: Sequence[Step]) -> Episode:
    start, script = steps[0].game, Script([s.action for s in steps if s.action], steps[-1].error)
    return run_episode(start.cave, script, start.rules)


class Chart:
    """What is known at one step. Moving to another costs only the changes in between."""

    def __init__(self) -> None:
        self.number = -1
        self.cells: dict[Cell, Known] = {}
        self.open: dict[Claim, None] = {}
        self.touched: set[Cell] = set()  # for whoever draws the chart to clear

    def seek(self, steps: Sequence[Step], number: int) -> None:
        for step in steps[self.number + 1 : number + 1]:
            self._change(step, 1, step.thought.closed, step.thought.opened)
        for step in reversed(steps[number + 1 : self.number + 1]):
            self._change(step, 0, step.thought.opened, step.thought.closed)
        self.number = number

    def _change(self, step: Step, side: int, drop: Sequence[Claim], add: Sequence[Claim]) -> None:
        for cell, sides in step.changes.items():
            self.touched.add(cell)
            self.cells[cell] = sides[side]
            if sides[side] == UNSEEN:
                del self.cells[cell]
        for claim in drop:
            del self.open[claim]
        self.open.update(dict.fromkeys(add))


class Scribe:
    """Writes the steps that follow the ones it was given."""

    def __init__(self, start: Game, steps: Sequence[Step] = ()) -> None:
        self.steps = list(steps)
        self.game = steps[-1].game if steps else start
        self._observer, self._chart = Observer(start.rules), Chart()
        self._observed = 0

    @property
    def observer(self) -> Observer:
        """The base only grows, so a game that was cut short is observed again from its start."""
        for step in self.steps[self._observed :]:
            self._observer.update(step.action, step.game.percept)
        self._observed = len(self.steps)
        return self._observer

    def write(self, action: Action | None, player: str | None, plan: Plan | None = None) -> Step:
        observer, last = self.observer, self.steps[-1] if self.steps else None
        game = self.game = self.game.after(action) if action else self.game
        dead = game.outcome and game.outcome.deadly
        thought = Thought() if dead else observer.update(action, game.percept)
        x, y = game.cell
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
            (max(x, last.reach[0]), max(y, last.reach[1])) if last else game.cell,
        )
        self.steps.append(step)
        self._observed += 1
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
        after[here] = learn(here)._replace(felt=self._observer.beliefs.visited[here])
        for cell, answer in thought.asked:
            after[cell] = learn(cell)._replace(ok=answer)
        for kind, (cell,) in thought.proved:
            if kind is Kind.PIT:
                after[cell] = learn(cell)._replace(pit=True)
            elif kind is Kind.WUMPUS:
                after[cell] = learn(cell)._replace(wumpus=True)
        return {cell: (before.get(cell, UNSEEN), known) for cell, known in after.items()}
