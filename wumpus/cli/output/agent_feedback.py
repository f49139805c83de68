"""What a student is told about their agent."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

from wumpus.cli.output import reruns
from wumpus.episode.review import MistakeKind
from wumpus.evaluation.batch.entrants import Entrant
from wumpus.evaluation.batch.request import Request
from wumpus.evaluation.batch.settings import Setting
from wumpus.evaluation.handins.handin import HandIn
from wumpus.evaluation.marks.feedback import Feedback, Finding
from wumpus.evaluation.marks.mistakes import Example
from wumpus.evaluation.marks.rules import AGENT_RULE, agent_share
from wumpus.evaluation.report.students import Performance
from wumpus.evaluation.report.table import COLUMNS, number, trouble
from wumpus.wording import counted
from wumpus.world.game import Outcome
from wumpus.world.svg import cave_svg

TITLE = "Wumpus World agent"
HEADINGS = ("Mean", "Gold", "Death", "Errors", "Actions")
KINDS: dict[str, str] = {
    MistakeKind.DEADLY: "Walked into a known danger",
    MistakeKind.UNFORCED: "Gambled without need",
    MistakeKind.LEFT_EARLY: "Left too early",
    MistakeKind.MISSED_GOLD: "Left the gold behind",
    Outcome.ERROR: "Failed with an error",
    Outcome.LIMIT: "Did not finish",
}


def agent_feedback(request: Request, entrant: Entrant, performances: list[Performance]) -> Feedback:
    """The agent's figures beside those of `logic`, and its commonest mistakes."""
    hand_in = entrant.hand_in or HandIn(entrant.name, Path(entrant.agent))
    for one in performances:
        if one.result.mean is None:
            return Feedback(hand_in, TITLE, f"Your agent was {trouble(one.result)}", AGENT_RULE)
    means = [(one.result.mean or 0, one.logic.mean or 0) for one in performances]
    mean, logic_mean = map(fmean, zip(*means, strict=True))
    verdict = f"Your agent averages {number(mean)} points, and logic {number(logic_mean)}."
    findings = [finding for one in performances for finding in _findings(request, one)]
    if not findings:
        reviewed = sum(one.reviewed for one in performances)
        verdict += f" No mistake was found in {counted(reviewed, 'game')}." if reviewed else ""
    return Feedback(
        hand_in,
        TITLE,
        verdict,
        AGENT_RULE,
        agent_share(mean, logic_mean),
        " ".join(_caves(one.setting) for one in performances),
        list(_table(performances)),
        findings=findings,
        mean=mean,
    )


def _caves(setting: Setting) -> str:
    caves = counted(setting.caves, "cave") if setting.caves else "every possible cave"
    tries = f", with {setting.tries} tries at each" if setting.tries > 1 else ""
    return f"Both played {caves}{tries}: {setting}."


def _table(performances: Sequence[Performance]) -> Iterator[list[str]]:
    columns = [column for column in COLUMNS if column.heading in HEADINGS]
    yield ["", *(column.heading for column in columns)]
    for one in performances:
        where = f" ({one.setting})" if len(performances) > 1 else ""
        for who, result in ("Your agent", one.result), ("logic", one.logic):
            yield [who + where, *(column.cell(result) or "0" for column in columns)]


def _findings(request: Request, performance: Performance) -> Iterator[Finding]:
    reviewed = counted(performance.reviewed, "game")
    for games, example in performance.mistakes:
        episode, actions = example.episode, counted(example.actions_before, "action")
        paragraphs = [
            example.reason,
            f"In the end {episode.ending}, and scored {number(episode.score, '.0f')}.",
        ]
        yield Finding(
            f"{KINDS[example.kind]}: in {games} of the {reviewed} reviewed",
            paragraphs,
            _picture(example),
            reruns.replay_anywhere(request, performance.setting, example.row, episode.cave),
            caption=f"The picture is of the moment after {actions}. "
            "The arrow is the explorer, and the numbers give the order of its first visits.",
        )


def _picture(example: Example) -> str:
    episode = example.episode
    games = [game for _, game in islice(episode.history(), example.actions_before + 1)]
    visited = dict.fromkeys(game.cell for game in games)
    labels = {cell: str(order) for order, cell in enumerate(visited, 1)}
    return cave_svg(episode.cave, explorer=(games[-1].cell, games[-1].heading), labels=labels)
