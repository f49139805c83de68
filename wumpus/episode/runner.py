"""Let an agent play a cave."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wumpus.errors import AgentError
from wumpus.wording import ending
from wumpus.world.actions import Action, Agent, HearsScore, Percept
from wumpus.world.cave import Cave
from wumpus.world.game import Game, Outcome
from wumpus.world.rules import Rules

ERROR_COST = 1000


class OutOfActions(Exception):
    """An agent raises this to stop playing, which leaves the game unfinished."""


class Script:
    """An agent that plays the actions it was given. Then it stops, or fails with the `error`."""

    def __init__(self, actions: Iterable[Action], error: str | None = None) -> None:
        self._actions, self._error = iter(actions), error

    def act(self, percept: Percept) -> Action:
        try:
            return next(self._actions)
        except StopIteration:
            if self._error:
                raise AgentError(self._error) from None
            raise OutOfActions from None


@dataclass(frozen=True)
class Episode:
    """The record of one game."""

    cave: Cave
    rules: Rules
    actions: tuple[Action, ...]
    score: int
    outcome: Outcome
    cells_visited: int
    error: str | None = None  # the cause, when that is the outcome
    golds_held: int = 0  # at the end

    @staticmethod
    def of(game: Game, moves: Iterable[tuple[Action, Game]]) -> "Episode":
        """The record of the moves made from the start of a game."""
        actions, visited, cause = [], {game.cell}, None
        try:
            for action, game in moves:
                actions.append(action)
                visited.add(game.cell)
        except AgentError as error:
            game, cause = forfeit(game), str(error)
        outcome, golds = game.outcome or Outcome.UNFINISHED, len(game.grabbed)
        return Episode(
            game.cave, game.rules, tuple(actions), game.score, outcome, len(visited), cause, golds
        )

    @property
    def ending(self) -> str:
        """In words, such as "the explorer climbed out with 2 of 3 golds"."""
        words = ending(self.outcome, self.golds_held, self.rules.golds, self.rules.wumpuses)
        return f"the explorer {words}"

    def moves(self) -> Iterator[tuple[Action, Game]]:
        """Play it again: each action, with the game after it."""
        return play(Game.start(self.cave, self.rules), Script(self.actions))

    def history(self) -> Iterator[tuple[Action | None, Game]]:
        """The game at its start, which no action led to, and then the `moves`."""
        yield None, Game.start(self.cave, self.rules)
        yield from self.moves()


def play(game: Game, agent: Agent) -> Iterator[tuple[Action, Game]]:
    """Each action that the agent takes, with the game after it."""
    while not game.outcome:
        try:
            action = agent.act(game.percept)
        except OutOfActions:
            return
        game = game.after(action)
        yield action, game
    if isinstance(agent, HearsScore):
        agent.game_over(game.score)


def forfeit(game: Game) -> Game:
    """The game once its agent has failed with an AgentError."""
    return game._replace(score=game.score - ERROR_COST, outcome=Outcome.ERROR)


def run_episode(cave: Cave, agent: Agent, rules: Rules | None = None) -> Episode:
    """Play to the end, by the classic rules unless others are given."""
    game = Game.start(cave, rules or Rules().for_cave(cave))
    return Episode.of(game, play(game, agent))
