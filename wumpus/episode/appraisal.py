"""Luck and skill, in points: what each decision cost, and what chance gave or took after it."""

from typing import NamedTuple

from wumpus.episode.hindsight import decisions
from wumpus.episode.runner import Episode
from wumpus.errors import InputError
from wumpus.planning.action_values import action_values
from wumpus.planning.position import check_plannable
from wumpus.reasoning.beliefs import Beliefs
from wumpus.world.actions import WAIT, Action
from wumpus.world.rules import Rules

NOTABLE_COST = 0.5  # points; a smaller cost may be an error of the search
ROUNDING = 1e-6  # values closer than this are equal


class Decision(NamedTuple):
    """One action, and its price."""

    step: int  # from 1
    action: Action
    best: Action  # the action itself, if none was better
    cost: float  # the expected points given up by not taking the best
    luck: float  # how far the result was above what the action could expect


class Appraisal(NamedTuple):
    """A game's score, split into `expected - cost + luck + unplayed`."""

    expected: float  # by the best play, from the first percept
    decisions: list[Decision]  # from the first step, for as long as there are values
    unplayed: float  # the rest: the game was left unfinished, or came near its limit

    @property
    def cost(self) -> float:
        """The expected points that all the decisions gave up."""
        return sum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        """The points that chance gave or, if negative, took."""
        return sum(decision.luck for decision in self.decisions)


def why_unpriced(rules: Rules) -> str | None:
    """The reason, if these rules give decisions no price in a cave of any size."""
    try:
        check_plannable(rules, "the pricing of decisions")
    except InputError as error:
        return str(error)
    return None


def appraise(episode: Episode) -> Appraisal | None:
    """Price each decision of the episode against the planner's best play.

    None unless the cave is small, and known to be, and its rules are ones that the planner plays.
    """
    if why_unpriced(episode.rules):
        return None
    forecasts: list[float] = []  # before each step, the final score that the best play expects
    choices: list[tuple[Action, Action, float]] = []
    score, ended = 0, False
    beliefs = Beliefs(episode.rules)
    for action, game in decisions(episode, beliefs):
        if not (values := action_values(beliefs)):
            break
        best = max(values, key=values.__getitem__)
        cost = episode.rules.action_cost if action == WAIT else values[best] - values[action]
        choices.append((action, best, cost) if cost > ROUNDING else (action, action, 0.0))
        forecasts.append(score + values[best])
        score, ended = game.score, bool(game.outcome)
    if not choices:
        return None
    # What came of the last action that has a value is known only if it ended the game.
    forecasts.append(score if ended else forecasts[-1] - choices[-1][2])
    priced = [
        Decision(step, action, best, cost, _rounded(forecasts[step] - forecasts[step - 1] + cost))
        for step, (action, best, cost) in enumerate(choices, 1)
    ]
    return Appraisal(forecasts[0], priced, episode.score - forecasts[-1])


def _rounded(points: float) -> float:
    return points if abs(points) > ROUNDING else 0.0
