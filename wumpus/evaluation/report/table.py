"""Results in words and rounded figures, the same for the terminal and the report."""

from collections.abc import Callable
from typing import NamedTuple

from wumpus.evaluation.batch.jobs import MOST_TIMEOUTS
from wumpus.evaluation.report.results import Result, Standings
from wumpus.evaluation.statistics import Interval
from wumpus.wording import counted, figure


class Column(NamedTuple):
    """A column of the table of results."""

    heading: str
    meaning: str
    cell: Callable[[Result], str]


def number(value: float | None, form: str = ".1f") -> str:
    return "" if value is None else figure(value, f"z{form}")


def _points(result: Result, value: float | None, interval: Interval | None = None) -> str:
    margin = f" ±{(interval[1] - interval[0]) / 2:.1f}" if interval else ""
    return number(value, ".1f" if result.episodes else ".2f") + margin


def _behind(result: Result) -> str:
    return (
        "best" if result.rank == 1 else _points(result, result.difference, result.difference_ci95)
    )


def _errors(result: Result) -> str:
    if result.errors and not result.episodes:
        return number(result.outcomes["error"], ".1%")
    return f"{result.errors:,}" if result.errors else ""


def _milliseconds(result: Result) -> str:
    ms = 1000 * (result.seconds or 0)
    return f"{ms:.2f}" if ms < 10 else f"{ms:.0f}"


COLUMNS = [
    Column(
        "Mean",
        "The mean score. If caves were sampled, ± spans its 95% interval.",
        lambda r: _points(r, r.mean, r.ci95),
    ),
    Column(
        "Vs best",
        "The mean difference from the best agent, cave by cave. "
        "Both meet the same luck, so this is the figure to compare agents by.",
        _behind,
    ),
    Column(
        "Gap",
        "The optimum, as a search of the beliefs finds it, less the mean. "
        "In a sample it has the interval of the mean, and luck can make it negative.",
        lambda r: _points(r, r.gap, r.gap_ci95),
    ),
    Column("Gold", "Climbed out with gold.", lambda r: number(r.gold_rate, ".1%")),
    Column("Death", "Fell into a pit or was eaten.", lambda r: number(r.death_rate, ".1%")),
    Column("Errors", "Episodes in which the agent failed. Each costs 1,000 points.", _errors),
    Column(
        "Gambles",
        "Unforced gambles in an episode: steps into a cell not proved safe, "
        "while an unvisited one was or all the gold had been found.",
        lambda r: number(r.unforced_gambles, ".2f"),
    ),
    Column("Actions", "Actions in an episode.", lambda r: number(r.actions)),
    Column("ms", "Milliseconds for an episode.", _milliseconds),
]


def columns(standings: Standings) -> list[Column]:
    """The columns that have a figure for some agent."""
    scored = standings.scored
    return [
        column
        for column in COLUMNS
        if any(map(column.cell, scored)) and (column.cell is not _behind or len(scored) > 1)
    ]


def verdict(standings: Standings) -> str:
    """Who is best, and whether these caves are enough to tell."""
    if not standings.scored:
        return "No agent could be scored."
    best, *others = standings.scored
    if not others:
        return f"{best.agent} averages {_points(best, best.mean, best.ci95)}."
    second, interval = others[0], others[0].difference_ci95
    if len(leaders := [one.agent for one in standings.scored if one.rank == 1]) > 1:
        who = " and ".join(leaders) if len(leaders) == 2 else counted(len(leaders), "agent")
        return f"{who} tie for the lead."
    lead = _points(second, -(second.difference or 0), interval)
    luck = ", which may be luck" if best.episodes and (not interval or interval[1] >= 0) else ""
    return f"{best.agent} leads {second.agent} by {lead} points{luck}."


def about_optimum(standings: Standings) -> str:
    """The optimum, if it is known, and how far a sample's gap can be trusted."""
    if not standings.scored or (best := standings.scored[0]).optimum is None:
        return ""
    optimum = f"The optimum is about {number(best.optimum, '.2f')}."
    if best.episodes:
        return f"{optimum} A sample may pass it by luck; --exact has the true gap."
    return f"{optimum} An agent can pass it slightly, by finding a shorter way home as it goes."


def trouble(result: Result) -> str:
    """Why the agent has no score, or its first error, or else nothing."""
    if not result.problem:
        return ""
    if not result.rank:
        earlier = _points(result, result.earlier_mean)
        scored_before = f"; an earlier version scored {earlier}" if earlier else ""
        return f"not scored: {result.problem}{scored_before}"
    note = f"first error: {result.problem}"
    if result.stopped_at:
        note += (
            f"; stopped at episode {result.stopped_at:,} after {MOST_TIMEOUTS} timeouts in a row"
        )
    return note
