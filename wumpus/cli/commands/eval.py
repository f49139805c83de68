"""`wumpus eval`: many episodes."""

import json
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from wumpus.cli import options
from wumpus.cli.output import reruns
from wumpus.cli.output.standings import print_results
from wumpus.cli.output.terminal import progress_bar, say, warn
from wumpus.errors import InputError
from wumpus.evaluation.batch.database import open_database
from wumpus.evaluation.batch.request import EPISODES, FIRST_LOOK, Lineup, Request, in_brief, line_up
from wumpus.evaluation.batch.schedule import Batch
from wumpus.evaluation.batch.workers import (
    MOST_JOBS,
    Workers,
    all_cores,
    cluster_workers,
    local_workers,
)
from wumpus.evaluation.optimum import optimum
from wumpus.evaluation.report.folder import DATABASE, FORMAT, VERSION, Folder
from wumpus.evaluation.report.results import Standings, compare

MOST_EPISODES = 1_000_000_000
MOST_TRIES = 100
SEED_BITS = 64  # too many seeds for an agent to search for the one that deals its caves


@click.command()
@options.agent(multiple=True, help="A built-in agent or FILE.py:CLASS. Repeat it to compare.")
@click.option(
    "--agents",
    type=options.parse_path,
    metavar="DIR",
    help="Grade a class: a file or subfolder for each student.",
)
@click.option(
    "--episodes",
    type=click.IntRange(1, MOST_EPISODES),
    metavar="N",
    help=f"How many caves.  [default: {EPISODES}; {FIRST_LOOK} with no agent; all of --caves]",
)
@click.option(
    "--tries",
    type=click.IntRange(1, MOST_TRIES),
    metavar="N",
    callback=lambda _context, _option, tries: None if tries == 1 else tries,
    help="Average N tries at each cave. A Washington State agent learns from them.",
)
@click.option("--exact", is_flag=True, help="The true expectation, on caves of up to 16 cells.")
@click.option(
    "--caves", type=options.parse_path, metavar="DIR", help="Play the cave files in this folder."
)
@options.size(multiple=True, help="Cave size, like 6 or 6x4. Repeat it to sweep.  [default: 4]")
@options.pits(multiple=True, help="Chance of a pit. Repeat it to sweep.  [default: 0.2]")
@options.count_options
@options.seed(help="Deals the same caves again.  [default: that of --out, or fresh]")
@options.rules()
@options.axioms()
@options.time_limit()
@click.option(
    "--out",
    type=options.parse_path,
    metavar="DIR",
    help="Save every episode and a report; go on if stopped.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help="How many processes play.  [default: all cores]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster instead.")
@options.as_json()
def command(
    seed: int | None,
    out: str | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **asked: Any,
) -> None:
    """Compare agents on the same caves, or grade a class.

    With no options it compares the built-in agents.

    \b
    Examples:
      wumpus eval --agent logic --agent my_agent.py:MyAgent
      wumpus eval --agent odds --exact
      wumpus eval --size 4 --size 6 --size 8 --out sweep
      wumpus eval --agents submissions --caves caves --out graded
    """
    folder = Folder(out, partial(say, err=True)) if out else None
    earlier = folder.earlier if folder else {}
    if seed is None:
        seed = earlier["settings"]["seed"] if earlier else secrets.randbits(SEED_BITS)
    lineup = line_up(Request(seed, **asked), out, earlier)
    for warning in lineup.warnings + [f"skipped {cause}" for cause in in_brief(lineup.skipped)]:
        warn(warning)
    summary = _summary(lineup)
    if folder and not earlier:
        folder.write_summary(summary)

    with open_database(folder.path / DATABASE if folder else None) as database:
        batch = Batch(database, lineup.entrants, lineup.settings, lineup.request.time_limit)
        jobs = min(jobs or all_cores(), batch.size + 1)  # one more finds the optimum
        with cluster_workers(scheduler) if scheduler else local_workers(jobs) as workers:
            batch.check_stored_results(workers)
            if folder and earlier:
                _announce_resumption(batch, folder, summary)
            optima = _play(batch, workers)
        standings = compare(batch, optima, partial(reruns.replay, lineup.request, folder))
        summary |= _findings(standings)
        written = folder.write_results(batch, standings, summary) if folder else []

    if as_json:
        click.echo(json.dumps(summary))
    else:
        print_results(lineup, standings, written, summary["command"])
    if not any(one.scored for one in standings):
        raise InputError("no agent could be scored")


def _play(batch: Batch, workers: Workers) -> list[float | None]:
    """Play the batch, and return the optimum of each setting with one try at dealt caves."""
    optima = [
        None if one.files or one.tries > 1 else workers.submit(optimum, one.rules)
        for one in batch.settings
    ]
    with progress_bar(
        "Episodes" if batch.settings[0].count else "Expectations", batch.size
    ) as show:
        batch.play(workers, lambda: show(completed=batch.size - batch.remaining))
    return [future.result() if future else None for future in optima]


def _announce_resumption(batch: Batch, folder: Folder, summary: dict[str, Any]) -> None:
    names = ", ".join(entrant.name for entrant in batch.unfinished)
    if names:
        folder.write_summary(summary)
    news = f"still to play: {names}" if names else "nothing is left to play"
    say(f"Going on with {folder.path}; {news}.", err=True)


def _summary(lineup: Lineup) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "complete": False,
        "description": str(lineup),
        "command": reruns.repeat(lineup.request),
        "seed": lineup.request.seed,
        "settings": lineup.identity(),
        "skipped": lineup.skipped,
        "warnings": lineup.warnings,
    }


def _findings(standings: Sequence[Standings]) -> dict[str, Any]:
    results = [result for one in standings for result in one.results]
    return {
        "complete": True,
        "results": [result.as_json() for result in results],
        "seconds_per_episode": [result.seconds for result in results],
    }
