"""`wumpus quiz`: a printed sheet of puzzles for each student, and the key."""

import json
import secrets
from pathlib import Path

import click

from wumpus.cli import options
from wumpus.cli.output.terminal import progress_bar, say
from wumpus.errors import InputError
from wumpus.exercises.puzzles.puzzle import LEVELS
from wumpus.exercises.quiz import MOST_STUDENTS, Quiz, key_document, key_page, sheets_page
from wumpus.files import read_text
from wumpus.outputs import Output, check_outputs, make_folder
from wumpus.wording import counted


@click.command()
@click.option(
    "--students",
    type=click.IntRange(1, MOST_STUDENTS),
    default=30,
    show_default=True,
    metavar="N",
    help="How many sheets.",
)
@click.option(
    "--level",
    type=click.IntRange(1, len(LEVELS)),
    default=2,
    show_default=True,
    metavar="N",
    help="How hard the puzzles are.",
)
@options.seed(help="Makes the same quiz again.  [default: fresh]")
@options.out(default="quiz", show_default=True, help="Save sheets.html, key.html and key.json.")
@options.force()
def command(students: int, level: int, seed: int | None, out: str, force: bool) -> None:
    """Make a different sheet of puzzles for each student, and a key with the proofs.

    A puzzle shows the percepts of a walk, and asks what is proved about each cell beside it. Open
    the pages in a browser to print them.

    \b
    The hardest question of a puzzle needs:
      level 1  the percepts of one visited cell
      level 2  those of two cells together
      level 3  "exactly one wumpus", or the percepts of three cells or more
      level 4  the exact odds, to find the least bad gamble

    \b
    Example:
      wumpus quiz --students 30 --level 2 --out quiz
    """
    # Students have this program too, so a fresh seed has too many values to be searched for.
    quiz = Quiz(level, secrets.randbits(52) if seed is None else seed)
    folder = Path(out)
    make_folder(folder)
    names = "sheets.html", "key.html", "key.json"
    files = [Output("--out", str(folder / name), "quiz") for name in names]
    check_outputs(files, {}, force)
    if not force and any((folder / name).exists() for name in names):
        _check_same_quiz(folder, quiz, students)

    sheets = []
    with progress_bar("Sheets", students) as show:
        for sheet in quiz.sheets(students):
            sheets.append(sheet)
            show(completed=len(sheets))
    document = json.dumps(key_document(quiz, sheets), indent=2)
    contents = sheets_page(quiz, sheets), key_page(quiz, sheets), document
    for file, content in zip(files, contents, strict=True):
        file.write(content)
    say(f"Wrote {counted(students, 'sheet')} of level {level}, seed {quiz.seed}.")
    say(f"For the students: {files[0].path}")
    say(f"For you alone:    {files[1].path} and {files[2].path}")


def _check_same_quiz(folder: Path, quiz: Quiz, students: int) -> None:
    """Refuse to lose the key to sheets that may have been handed out."""
    key = folder / "key.json"
    earlier = json.loads(read_text(key) or "{}") if key.exists() else {}
    same = all(earlier.get(name) == value for name, value in quiz._asdict().items())
    if not same or len(earlier["students"]) > students:
        raise InputError(
            f"{folder} holds another quiz, whose key would be lost; "
            "give --out another name, or add --force to replace it"
        )
