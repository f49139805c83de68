"""The simulator as a Gymnasium environment: `gymnasium.make("wumpus.gym:WumpusWorld-v0")`."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wumpus.extras import how_to_install
from wumpus.world.actions import Action, Percept
from wumpus.world.cave import Cave
from wumpus.world.formats.rules_files import load_rules, rules_for_cave
from wumpus.world.game import Game, Outcome
from wumpus.world.grid import EAST, HEADINGS, NORTH, SOUTH, WEST, Cell, cells
from wumpus.world.rules import Rules

try:
    import gymnasium
except ImportError as error:
    error.add_note(how_to_install("gym"))
    raise

ACTIONS = list(Action)
PICTURE_SIDE = 384  # pixels, along the cave's longer side

Observation = NDArray[np.int8]


class WumpusEnv(gymnasium.Env[Observation, np.int64]):
    """An observation is the five percepts, and the rewards add up to the score."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | Path = "classic",
        cave: Cave | None = None,
        render_mode: str | None = None,
    ) -> None:
        """`rules` may also be a course's name, or the path of a .toml file."""
        if not isinstance(rules, Rules):
            source = str(rules)
            rules = rules_for_cave(cave, "the cave", source, None) if cave else load_rules(source)
        self.rules = rules.for_cave(cave) if cave else rules
        self._cave, self.render_mode = cave, render_mode
        self.observation_space = gymnasium.spaces.MultiBinary(len(Percept._fields))
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed deals the cave that it deals everywhere else."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**48)) if seed is None else seed
        self._game = Game.start(self._cave or Cave.random(self.rules, seed), self.rules)
        return np.array(self._game.percept, np.int8), {}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(ACTIONS):
            raise gymnasium.error.InvalidAction(f"an action is from 0 to 5, not {action}")
        before, game = self._game, self._game.after(ACTIONS[action])
        self._game, truncated = game, game.outcome == Outcome.LIMIT
        terminated = bool(game.outcome) and not truncated
        info = {"score": game.score, "outcome": game.outcome.value} if game.outcome else {}
        return (
            np.array(game.percept, np.int8),
            game.score - before.score,
            terminated,
            truncated,
            info,
        )

    def render(self) -> Any:
        """The cave as it is, for a person to look at."""
        game = self._game
        if self.render_mode == "ansi":
            columns, rows = range(1, game.cave.width + 1), range(game.cave.height, 0, -1)
            return "\n".join(" ".join(f"{_marks(game, (x, y)):3}" for x in columns) for y in rows)
        return _picture(game) if self.render_mode == "rgb_array" else None


def _marks(game: Game, cell: Cell) -> str:
    explorer = {EAST: ">", NORTH: "^", WEST: "<", SOUTH: "v"}[game.heading]
    return (explorer if cell == game.cell else "") + game.letters(cell) or "."


def _picture(game: Game) -> NDArray[np.uint8]:
    from wumpus.view.widgets import art

    sprites = {"P": "pit", "W": "wumpus", "w": "wumpus-dead", "G": "gold"}
    side = max(1, PICTURE_SIDE // max(game.cave.size))
    image = art.blank(side * game.cave.width, side * game.cave.height)
    for x, y in cells(game.cave.size):
        corner = (x - 1) * side, (game.cave.height - y) * side
        for name in "floor", *(sprites[letter] for letter in game.letters((x, y))):
            image.blit(art.sprite(name, side), corner)
        if (x, y) == game.cell:
            west = game.heading == WEST
            name = f"explorer-{HEADINGS[EAST if west else game.heading]}"
            image.blit(art.sprite(name, side, mirrored=west), corner)
    return np.array(image.get_view("3"), np.uint8).swapaxes(0, 1).copy()


gymnasium.register("WumpusWorld-v0", entry_point="wumpus.gym:WumpusEnv")
