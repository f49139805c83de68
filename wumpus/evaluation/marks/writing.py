"""Writes feedback: a page for each student, or Gradescope's results for one."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from wumpus.errors import InputError
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.evaluation.output_folder import OutputFolder, Record
from wumpus.files import read_text
from wumpus.outputs import Output, check_outputs, write_whole

PAGES = "feedback"  # their folder
GRADESCOPE_POINTS = 100  # unless others are given


def write_pages(
    folder: OutputFolder, feedback: Sequence[Feedback], points: float | None
) -> dict[str, Record]:
    """Write each student's page, and return by name the columns that they add to grades.csv."""
    from wumpus.templates import load_template  # slow to import

    template = load_template("feedback.html")
    pages = _page_paths([one.hand_in.name for one in feedback])
    folder.put_away_others(PAGES, pages)  # those of students who are no longer in the class
    columns = {}
    for one, page in zip(feedback, pages, strict=True):
        folder.write_text(page, template.render(feedback=one, student=one.hand_in, points=points))
        columns[one.hand_in.name] = one.to_data(points) | {"feedback": page}
    return columns


def check_whole_class(folder: OutputFolder, students: Sequence[str]) -> None:
    """Refuse to drop most of the folder's students, as marking late work on its own would."""
    earlier = {page.casefold() for page in folder.written_in(PAGES)}
    absent = earlier - {page.casefold() for page in _page_paths(students)}
    if len(absent) > max(1, len(earlier) / 2):
        raise InputError(
            f"{folder.path} holds the grades of {len(absent):,} students who are not among these; "
            "add the new work to the class and give all of it, or give another --out"
        )


def check_gradescope_file(path: str) -> None:
    """Refuse a file that cannot be written, or that holds anything but earlier results."""
    with suppress(LookupError, RecursionError, TypeError, ValueError):
        if json.loads(read_text(path))["test_output_format"]:
            return
    if Path(path).is_file() and Path(path).stat().st_size:
        raise InputError(f"{path} exists, and holds no earlier results; give --gradescope another")
    check_outputs([Output("--gradescope", path, "results")], {})


def write_gradescope_file(path: str, feedback: Feedback, points: float | None) -> None:
    """Write the results.json that Gradescope reads."""
    points = points or GRADESCOPE_POINTS
    details = [feedback.context, feedback.rule]
    details += [f"Line {line.label}: {line.remark}" for line in feedback.lines if line.remark]
    for finding in feedback.findings:
        details.append("\n".join([finding.title, *finding.paragraphs, finding.command]).strip())
    test = {
        "name": feedback.title,
        "score": feedback.mark(points),
        "max_score": points,
        "output": "\n\n".join(filter(None, details)),
    }
    results = {"score": feedback.mark(points), "output": feedback.verdict, "tests": [test]}
    results |= {"output_format": "text", "test_output_format": "text"}  # and so never HTML
    if feedback.mean is not None:
        results["leaderboard"] = [{"name": "Mean score", "value": round(feedback.mean, 2)}]
    write_whole(path, json.dumps(results, indent=2) + "\n")


def _page_paths(students: Sequence[str]) -> list[str]:
    """A path for each student's page, which every system allows and tells from the others."""
    stems = [re.sub(r"[^\w-]|^-", "_", student)[:50] for student in students]
    uses = Counter(stem.casefold() for stem in stems)
    paths = []
    for student, stem in zip(students, stems, strict=True):
        is_device = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem.lower())  # on Windows
        if uses[stem.casefold()] > 1 or is_device:
            stem += "-" + sha256(student.encode()).hexdigest()[:8]
        paths.append(f"{PAGES}/{stem}.html")
    return paths
