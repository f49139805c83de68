"""What logic knew during an episode that has been played."""

from collections.abc import Iterator

from wumpus.episode.runner import Episode
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.temporal.beliefs import beliefs_by
from wumpus.reasoning.theory import Theory
from wumpus.world.actions import Action
from wumpus.world.game import Game


def decisions(episode: Episode, beliefs: Beliefs) -> Iterator[tuple[Action, Game]]:
    """Play the episode again, and yield each action with the game after it.

    Pass new `beliefs`. At each yield they hold what was known when that action was chosen.
    """
    beliefs.update(None, Game.start(episode.cave, episode.rules).percept)
    for action, game in episode.moves():
        yield action, game
        if not (game.outcome and game.outcome.deadly):
            beliefs.update(action, game.percept)


def final_beliefs(episode: Episode, engine: str = "sat", axioms: Theory | None = None) -> Beliefs:
    """The beliefs at the end or, if the explorer died, just before."""
    beliefs = beliefs_by(episode.rules, engine, axioms)
    for _ in decisions(episode, beliefs):
        pass
    return beliefs
