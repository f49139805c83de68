"""What `check axioms` and `check proof` share: marking a class, or one student for points."""

import json
import os
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from wumpus.cli.output.marks import print_marks
from wumpus.cli.output.terminal import progress_bar, say, warn
from wumpus.errors import InputError
from wumpus.evaluation.handins.handin import HandIn
from wumpus.evaluation.handins.reader import HandInReader
from wumpus.evaluation.handins.unpacking import is_zip
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.evaluation.marks.folder import MarksFolder, summary_of
from wumpus.evaluation.marks.homework import Homework
from wumpus.evaluation.marks.limits import mark_within_limits
from wumpus.evaluation.marks.writing import (
    check_gradescope_file,
    check_whole_class,
    write_gradescope_file,
)


def is_class(place: str) -> bool:
    """Whether the path is that of a folder or a zip."""
    return os.path.isdir(place) or is_zip(place)


def mark_hand_ins(
    place: str,
    homework: Homework,
    out: str | None,
    points: float | None,
    gradescope: str | None,
    as_json: bool,
) -> None:
    """Mark a class, or one student: a plain file, or whatever Gradescope was handed."""
    if gradescope:
        check_gradescope_file(gradescope)
    folder = MarksFolder(out, partial(say, err=True)) if out else None
    with HandInReader(homework.assignment, warn) as reader:
        if gradescope or not is_class(place):
            hand_ins = [reader.one(place)]
        else:
            hand_ins = reader.whole_class(place, leave_out=[out, *homework.own_files])
        files, marked = {}, {}
        for hand_in in hand_ins:
            try:
                files[hand_in] = homework.file_in(hand_in, warn)
            except InputError as error:
                marked[hand_in] = homework.not_marked(hand_in, str(error))
        if homework.check_class:
            homework.check_class(list(files.values()))
        if folder:
            folder.begin(homework.settings)
            check_whole_class(folder, [hand_in.name for hand_in in hand_ins])
        marked |= _mark_all(homework, files)
    feedback = [marked[hand_in] for hand_in in hand_ins]

    results = [homework.result(one, files.get(one.hand_in), points) for one in feedback]
    summary = summary_of(homework.settings, results)
    written = folder.write_marks(feedback, points, summary) if folder else []
    if gradescope:
        write_gradescope_file(gradescope, feedback[0], points)
        written.append(Path(gradescope))
    if as_json:
        click.echo(json.dumps(summary))
    else:
        print_marks(feedback, points)
        paths = ", ".join(map(str, written))
        say(f"\nWrote {paths}" if written else "\nAdd --out DIR for grades.csv and feedback pages.")
    if not any(one.figures for one in feedback):
        raise InputError("no hand-in could be marked")


def _mark_all(homework: Homework, files: dict[HandIn, Path]) -> dict[HandIn, Feedback]:
    if len(files) <= 1:
        return {hand_in: homework.feedback(hand_in, file) for hand_in, file in files.items()}
    marked = {}
    tasks = {hand_in: partial(homework.feedback, hand_in, file) for hand_in, file in files.items()}
    with (
        progress_bar("Hand-ins", len(files)) as show,
        closing(mark_within_limits(tasks)) as results,
    ):
        for hand_in, result in results:
            if isinstance(result, str):
                result = homework.not_marked(hand_in, f"checking {files[hand_in]} {result}")
            marked[hand_in] = result
            show(completed=len(marked))
    return marked
