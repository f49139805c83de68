"""What `check axioms` and `check proof` share: marking a class, or one student for points."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from kb import LogicError
from wumpus.cli.output.marks import print_marks
from wumpus.cli.output.terminal import progress_bar, say, warn
from wumpus.errors import InputError
from wumpus.evaluation.handins.handin import Assignment, HandIn
from wumpus.evaluation.handins.reader import HandInReader
from wumpus.evaluation.handins.unpacking import is_zip
from wumpus.evaluation.listing import files_under
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.evaluation.marks.folder import MarksFolder, summary_of
from wumpus.evaluation.marks.limits import mark_within_limits
from wumpus.evaluation.marks.writing import check_gradescope_file, write_gradescope_file


class Homework(NamedTuple):
    """What a class was asked to write, and how one file of it is marked."""

    word: str  # that the name of the right file is likely to hold
    title: str
    rule: str
    figures: Sequence[str]  # the keys of its feedback's `figures`
    mark: Callable[[HandIn, Path], Feedback]  # it is sent to another process
    settings: dict[str, Any]  # that tell it from other homework
    own_files: Sequence[str | None] = ()  # the teacher's, which may lie among the hand-ins
    check_class: Callable[[list[Path]], None] | None = None  # it may refuse the files as a whole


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
    usual_names = f"{homework.word}.txt", f"{homework.word}s.txt"
    with HandInReader(Assignment(_is_text, lambda _: False, usual_names), warn) as reader:
        if gradescope or not is_class(place):
            hand_ins = [reader.one(place)]
        else:
            hand_ins = reader.whole_class(place, leave_out=[out, *homework.own_files])
        files, problems = _files_to_mark(hand_ins, homework.word)
        if homework.check_class:
            homework.check_class(list(files.values()))
        if folder:
            folder.begin(homework.settings)
        marked = _mark_all(homework, files)
    marked |= {one: _unmarked(homework, one, cause) for one, cause in problems.items()}
    feedback = [marked[hand_in] for hand_in in hand_ins]

    results = [_result(homework, one, files.get(one.hand_in), points) for one in feedback]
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


def _is_text(name: str) -> bool:
    path = Path(name.lower())
    return path.suffix in (".txt", ".md", ".tex", "") and path.stem != "readme"


def _files_to_mark(
    hand_ins: Sequence[HandIn], word: str
) -> tuple[dict[HandIn, Path], dict[HandIn, str]]:
    """The file to mark in each hand-in that has one, and the problem with each of the others."""
    files, problems = {}, {}
    for hand_in in hand_ins:
        try:
            files[hand_in] = _file_to_mark(hand_in, word)
        except InputError as error:
            problems[hand_in] = str(error)
    return files, problems


def _file_to_mark(hand_in: HandIn, word: str) -> Path:
    if hand_in.problem:
        raise InputError(hand_in.problem)
    if not hand_in.path.is_dir():
        return hand_in.path
    every = list(files_under(hand_in.path))
    texts = [path for path in every if _is_text(path.name)]
    named = [path for path in texts if word in path.name.lower()] or texts
    candidates = [path for path in named if path.suffix.lower() == ".txt"] or named
    if not (candidates or len(every) == 1):
        raise InputError("the hand-in holds no .txt file")
    return hand_in.nearest(candidates or every, f'put "{word}" in the name of one', warn)


def _mark_all(homework: Homework, files: dict[HandIn, Path]) -> dict[HandIn, Feedback]:
    if len(files) <= 1:
        return {hand_in: _mark(homework, hand_in, file) for hand_in, file in files.items()}
    marked = {}
    tasks = {hand_in: partial(_mark, homework, hand_in, file) for hand_in, file in files.items()}
    with (
        progress_bar("Hand-ins", len(files)) as show,
        closing(mark_within_limits(tasks)) as results,
    ):
        for hand_in, result in results:
            if isinstance(result, str):
                result = _unmarked(homework, hand_in, f"checking {files[hand_in]} {result}")
            marked[hand_in] = result
            show(completed=len(marked))
    return marked


def _mark(homework: Homework, hand_in: HandIn, file: Path) -> Feedback:
    try:
        return homework.mark(hand_in, file)
    except (InputError, LogicError) as error:
        return _unmarked(homework, hand_in, str(error))


def _unmarked(homework: Homework, hand_in: HandIn, cause: str) -> Feedback:
    return Feedback(hand_in, homework.title, f"Not marked: {hand_in.shown(cause)}", homework.rule)


def _result(
    homework: Homework, feedback: Feedback, file: Path | None, points: float | None
) -> dict[str, Any]:
    hand_in = feedback.hand_in
    return {
        "student": hand_in.name,
        **feedback.to_data(points),
        **{key: feedback.figures.get(key) for key in homework.figures},
        "verdict": feedback.verdict,
        "file": hand_in.shown(file or hand_in.path),
    }
