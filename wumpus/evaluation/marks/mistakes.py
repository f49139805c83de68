"""An agent's commonest mistakes, each with the shortest game that shows it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from wumpus.episode.review import find_mistakes
from wumpus.episode.runner import Episode, Script, run_episode
from wumpus.errors import InputError
from wumpus.evaluation.batch.jobs import Row
from wumpus.evaluation.batch.settings import Setting
from wumpus.world.actions import parse_actions
from wumpus.world.formats.cave_files import load_cave
from wumpus.world.game import Outcome

MOST_REVIEWED = 100  # games of one agent in one setting


class Example(NamedTuple):
    """A mistake in one game."""

    kind: str  # a `MistakeKind`, or the outcome `error` or `limit`
    reason: str
    actions_before: int
    row: Row
    episode: Episode


class CommonMistake(NamedTuple):
    """A kind of mistake that an agent makes."""

    games: int  # in which it was made
    example: Example


def common_mistakes(setting: Setting, rows: Sequence[Row]) -> list[CommonMistake]:
    """Each kind of mistake in the episodes, the commonest first."""
    found: dict[str, list[Example]] = defaultdict(list)
    for row in rows:
        first_of_kind: dict[str, Example] = {}
        for example in _mistakes(setting, row):
            first_of_kind.setdefault(example.kind, example)
        for kind, example in first_of_kind.items():
            found[kind].append(example)
    length = attrgetter("actions_before")
    common = [CommonMistake(len(some), min(some, key=length)) for some in found.values()]
    return sorted(common, key=lambda mistake: -mistake.games)


def _mistakes(setting: Setting, row: Row) -> Iterator[Example]:
    if setting.exact:  # the row has the cave's picture
        cave, rules = load_cave(row.cave or ""), setting.rules
    else:
        cave, rules, _ = setting.trial(row.episode)
    episode = run_episode(cave, Script(parse_actions(row.actions), row.error), rules)
    # In a later try an agent may know more than the review, which sees one game.
    if setting.cave_and_try(row.episode)[1] == 1:
        with suppress(InputError):  # under rules that the review cannot follow
            for mistake in find_mistakes(episode):
                yield Example(mistake.kind, mistake.reason, mistake.step - 1, row, episode)
    if row.error:
        yield Example(Outcome.ERROR, f"The cause: {row.error}", len(row.actions), row, episode)
    elif row.outcome == Outcome.LIMIT:
        reason = "The agent was still in the cave when the game reached its limit."
        yield Example(Outcome.LIMIT, reason, len(row.actions), row, episode)
