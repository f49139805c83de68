"""`wumpus eval`: many episodes."""

import json
import secrets
from functools import partial
from pathlib import Path
from typing import Any

import click

from wumpus.cli import options
from wumpus.cli.output import reruns
from wumpus.cli.output.agent_feedback import agent_feedback
from wumpus.cli.output.marks import print_marks
from wumpus.cli.output.standings import print_results
from wumpus.cli.output.terminal import progress_bar, say, warn
from wumpus.errors import InputError
from wumpus.evaluation.batch.database import open_database
from wumpus.evaluation.batch.entrants import AGENT_HOMEWORK, Entrant, entrant_of
from wumpus.evaluation.batch.request import EPISODES, FIRST_LOOK, Lineup, Request, in_brief, line_up
from wumpus.evaluation.batch.schedule import Batch
from wumpus.evaluation.batch.workers import (
    MOST_JOBS,
    Workers,
    all_cores,
    cluster_workers,
    local_workers,
)
from wumpus.evaluation.handins.reader import HandInReader
from wumpus.evaluation.marks.writing import (
    check_gradescope_file,
    check_whole_class,
    write_gradescope_file,
)
from wumpus.evaluation.optimum import optimum
from wumpus.evaluation.report.folder import DATABASE, Folder
from wumpus.evaluation.report.results import compare
from wumpus.evaluation.report.students import assess

MOST_EPISODES = 1_000_000_000
MOST_TRIES = 100
SEED_BITS = 64  # too many seeds for an agent to search for the one that deals its caves


@click.command()
@options.agent(multiple=True, help="A built-in agent or FILE.py:CLASS. Repeat it to compare.")
@click.option(
    "--agents",
    type=options.parse_path,
    metavar="DIR|ZIP",
    help="Grade a class: a file, subfolder or zip for each student, or Canvas's download.",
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
@options.out(help="Save every episode, a report and feedback pages; go on if stopped.")
@options.points()
@options.gradescope()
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
    points: float | None,
    gradescope: str | None,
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
      wumpus eval --agents submissions.zip --points 10 --out graded
    """
    folder = Folder(out, partial(say, err=True)) if out else None
    earlier = folder.earlier if folder else {}
    if seed is None:
        seed = earlier["settings"]["seed"] if earlier else secrets.randbits(SEED_BITS)
    lineup = line_up(Request(seed, **asked), earlier)
    # A cluster's workers cannot see this machine's own temporary folder.
    reader = HandInReader(AGENT_HOMEWORK, lineup.warnings.append, "." if scheduler else None)
    click.get_current_context().with_resource(reader)
    if (place := lineup.request.agents) is not None:
        taken = [entrant.agent for entrant in lineup.entrants]
        if gradescope:
            hand_ins = [reader.one(place, taken)]
        else:
            hand_ins = reader.whole_class(place, taken, leave_out=[out])
        lineup.entrants += [entrant_of(one, lineup.warnings.append) for one in hand_ins]
    if folder:
        folder.check_settings(lineup.identity(), lineup.may_change)
    students = _students(lineup, bool(out), points, gradescope)
    if folder and place is not None:
        check_whole_class(folder, [student.name for student in students])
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
                _go_on(batch, folder, summary)
            optima = _play(batch, workers)
            assessed = assess(batch, students, workers) if students else {}
        feedback = [agent_feedback(lineup.request, *one) for one in assessed.items()]
        standings = compare(batch, optima, partial(reruns.replay, lineup.request, folder))
        results = [result for one in standings for result in one.results]
        summary["complete"] = True
        summary["results"] = [result.as_json() for result in results]
        summary["seconds_per_episode"] = [result.seconds for result in results]
        if points:
            summary["marks"] = [{"agent": f.hand_in.name} | f.to_data(points) for f in feedback]
        written = []
        if folder:
            written = folder.write_results(batch, standings, summary, feedback, points)
    if gradescope:
        write_gradescope_file(gradescope, feedback[0], points)
        written.append(Path(gradescope))

    if as_json:
        click.echo(json.dumps(summary))
    else:
        print_results(lineup, standings, written, summary["command"])
        if points:
            say("")
            print_marks(feedback, points, verdicts=False)
    if not any(one.scored for one in standings):
        raise InputError("no agent could be scored")


def _students(
    lineup: Lineup, has_folder: bool, points: float | None, gradescope: str | None
) -> list[Entrant]:
    """Who is to get feedback. With no class, marks are for the files that `--agent` names."""
    students = [entrant for entrant in lineup.entrants if entrant.hand_in]
    if not (points or gradescope):
        return students if has_folder else []
    students = students or list(dict.fromkeys(one for one in lineup.entrants if one.file))
    if not students:
        raise InputError("there is nobody to mark: give --agents, or --agent with a file")
    if gradescope:
        if len(students) > 1:
            raise InputError("--gradescope is for one student: give just one file as --agent")
        check_gradescope_file(gradescope)
    return students


def _play(batch: Batch, workers: Workers) -> list[float | None]:
    """Play the batch, and return the optimum of each setting with one try at dealt caves."""
    optima = [
        None if one.files or one.tries > 1 else workers.submit(optimum, one.rules)
        for one in batch.settings
    ]
    unit = "Expectations" if batch.settings[0].exact else "Episodes"
    with progress_bar(unit, batch.size) as show:
        batch.play(workers, lambda: show(completed=batch.size - batch.remaining))
    return [future.result() if future else None for future in optima]


def _go_on(batch: Batch, folder: Folder, summary: dict[str, Any]) -> None:
    """Say who is still to play. No agent's score may mix the play of two versions of ours."""
    if folder.earlier["settings"].get("wumpus_version") != summary["settings"]["wumpus_version"]:
        batch.start_afresh(batch.unfinished)
    names = ", ".join(entrant.name for entrant in batch.unfinished)
    if names:
        folder.write_summary(summary)
    news = f"still to play: {names}" if names else "nothing is left to play"
    say(f"Going on with {folder.path}; {news}.", err=True)


def _summary(lineup: Lineup) -> dict[str, Any]:
    return {
        "format": Folder.FORMAT,
        "version": Folder.VERSION,
        "complete": False,
        "description": str(lineup),
        "command": reruns.repeat(lineup.request),
        "seed": lineup.request.seed,
        "settings": lineup.identity(),
        "skipped": lineup.skipped,
        "warnings": lineup.warnings,
    }
