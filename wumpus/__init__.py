"""A Wumpus World whose logical agent proves every step."""

from wumpus.agents import make_agent
from wumpus.episode.runner import Episode, run_episode
from wumpus.errors import InputError
from wumpus.world.actions import Action, Percept
from wumpus.world.cave import Cave
from wumpus.world.formats.cave_files import load_cave
from wumpus.world.game import Outcome
from wumpus.world.rules import Rules

__all__ = [
    "Action",
    "Cave",
    "Episode",
    "InputError",
    "Outcome",
    "Percept",
    "Rules",
    "load_cave",
    "make_agent",
    "run_episode",
]
