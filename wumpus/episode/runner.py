"""Let an agent play a cave."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wumpus.world.actions import Action, Agent, Percept
from wumpus.world.cave import Cave
from wumpus.world.game import Game, Outcome
from wumpus.world.rules import Rules


class OutOfActions(Exception):
    """An agent raises this to stop playing, which leaves the game unfinished."""


class Script:
    """An agent that plays the actions it was given."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self._actions = iter(actions)

    def act(self, percept: Percept) -> Action:
        for action in self._actions:
            return action
        raise OutOfActions


@dataclass(frozen=True)
class Episode:
    cave: Cave
    rules: Rules
    actions: tuple[Action, ...]
    score: int
    outcome: Outcome
    cells_visited: int

    @staticmethod
    def of(game: Game, moves: Iterable[tuple[Action, Game]]) -> "Episode":
        """The record of the moves made from the start of a game."""
        actions, visited = [], {game.cell}
        for action, game in moves:
            actions.append(action)
            visited.add(game.cell)
        outcome = game.outcome or Outcome.UNFINISHED
        return Episode(game.cave, game.rules, tuple(actions), game.score, outcome, len(visited))

    def moves(self) -> Iterator[tuple[Action, Game]]:
        return play(Game.start(self.cave, self.rules), Script(self.actions))


def play(game: Game, agent: Agent) -> Iterator[tuple[Action, Game]]:
    """Each action that the agent takes, with the game after it."""
    while not game.outcome:
        try:
            action = agent.act(game.percept)
        except OutOfActions:
            return
        game = game.after(action)
        yield action, game


def run_episode(cave: Cave, agent: Agent, rules: Rules | None = None) -> Episode:
    """Play to the end, by the classic rules unless others are given."""
    game = Game.start(cave, rules or Rules().for_cave(cave))
    return Episode.of(game, play(game, agent))
