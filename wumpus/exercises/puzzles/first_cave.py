"""A good cave for a first game: one that logic wins, and not without some real reasoning."""

import secrets
from collections.abc import Callable
from time import process_time

from wumpus.agents.logic import LogicAgent
from wumpus.episode.hindsight import decisions
from wumpus.episode.runner import Episode, run_episode
from wumpus.exercises.puzzles.grading import MOST_CELLS, local_base, question_about
from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.actions import GRAB, SHOOT
from wumpus.world.cave import Cave
from wumpus.world.game import Outcome
from wumpus.world.rules import Rules

FRESH_SEEDS = 10**9
# One classic cave in 14 is good, but under other rules there may be none.
MOST_TRIES, MOST_SECONDS = 300, 0.5


def good_seed(rules: Rules, deal: Callable[[int], Cave]) -> int | None:
    """A fresh seed whose cave is `won_by_reasoning`, or None if none is found soon."""
    deadline = process_time() + MOST_SECONDS
    for _ in range(MOST_TRIES if _can_be_graded(rules) else 0):
        if won_by_reasoning(deal(seed := secrets.randbelow(FRESH_SEEDS)), rules):
            return seed
        if process_time() > deadline:
            break
    return None


def _can_be_graded(rules: Rules) -> bool:
    """Are caves under these rules of the kind that puzzles are set in?"""
    small = rules.size is not None and rules.size[0] * rules.size[1] <= MOST_CELLS
    return small and rules.wumpuses == 1 and not rules.beyond_classic


def won_by_reasoning(cave: Cave, rules: Rules) -> bool:
    """Does `logic` win the cave, through a cell whose safety is a question of level 2 or 3?"""
    if cave.breezy(cave.entrance) or cave.golds & cave.pits:
        return False  # most caves that logic cannot win are seen at once
    episode = run_episode(cave, LogicAgent(rules), rules)
    return episode.outcome is Outcome.GOLD and _has_hard_step(episode)


def _has_hard_step(episode: Episode) -> bool:
    """Only the steps before the gold and before any shot count, since a puzzle has neither."""
    beliefs = Beliefs(episode.rules)
    for action, game in decisions(episode, beliefs):
        if action in (GRAB, SHOOT):
            break
        is_new = game.cell not in beliefs.visited
        if is_new and question_about(game.cell, beliefs, local_base(beliefs)).level > 1:
            return True
    return False
