"""Homework that is a file of text, such as axioms or a proof."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from kb import LogicError
from wumpus.errors import InputError
from wumpus.evaluation.handins.handin import Assignment, HandIn, Warn
from wumpus.evaluation.listing import files_under
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.files import read_text


class Homework(NamedTuple):
    """What a class was asked to write, and how one file of it is marked."""

    word: str  # of several files, the one with this word in its name is marked
    title: str
    rule: str
    figures: Sequence[str]  # the columns that it adds to grades.csv, from `Feedback.figures`
    mark: Callable[[HandIn, Path], Feedback]  # runs in another process, so it must be picklable
    settings: dict[str, Any]  # an output folder with other settings is refused
    own_files: Sequence[str | None] = ()  # the teacher's files, which are never marked
    check_class: Callable[[list[Path]], None] | None = None  # may refuse the class as a whole

    @property
    def assignment(self) -> Assignment:
        usual_names = f"{self.word}.txt", f"{self.word}s.txt"
        return Assignment(is_work=_is_text, is_shared=lambda _: False, usual_names=usual_names)

    def file_in(self, hand_in: HandIn, warn: Warn) -> Path:
        """The file to mark. If there is none, or it is not clear which, that is an InputError."""
        if hand_in.problem:
            raise InputError(hand_in.problem)
        if not hand_in.path.is_dir():
            return hand_in.path
        every = list(files_under(hand_in.path))
        texts = [path for path in every if _is_text(path.name)]
        if len(texts) > 1:
            texts = self._without_copies(texts) or texts
        named = [path for path in texts if self.word in path.name.lower()] or texts
        no_tables = [path for path in named if path.suffix.lower() != ".csv"] or named
        candidates = [path for path in named if path.suffix.lower() == ".txt"] or no_tables
        if not (candidates or len(every) == 1):
            raise InputError("the hand-in holds no .txt file")
        advice = f'keep "{self.word}" in the name of just one'
        return hand_in.nearest(candidates or every, advice, warn)

    def _without_copies(self, texts: list[Path]) -> list[Path]:
        """Those that are not a copy of one of the teacher's files."""
        teachers = [_words(Path(file)) for file in self.own_files if file and os.path.isfile(file)]
        return [path for path in texts if _words(path) not in teachers] if teachers else texts

    def feedback(self, hand_in: HandIn, file: Path) -> Feedback:
        """Mark the file, or say why it cannot be marked."""
        try:
            return self.mark(hand_in, file)
        except (InputError, LogicError) as error:
            return self.not_marked(hand_in, str(error))

    def not_marked(self, hand_in: HandIn, cause: str) -> Feedback:
        return Feedback(hand_in, self.title, f"Not marked: {hand_in.shown(cause)}", self.rule)

    def result(self, feedback: Feedback, file: Path | None, points: float | None) -> dict[str, Any]:
        """A student's row in grades.csv and in the summary."""
        hand_in = feedback.hand_in
        return {
            "student": hand_in.name,
            **feedback.to_data(points),
            **{key: feedback.figures.get(key) for key in self.figures},
            "verdict": feedback.verdict,
            "file": hand_in.shown(file or hand_in.path),
        }


def _words(path: Path) -> list[str] | None:
    """What a file says, whatever its spaces and line ends. None if it cannot be read."""
    with suppress(InputError):
        return read_text(path).split()
    return None


def _is_text(name: str) -> bool:
    path = Path(name.lower())
    return path.suffix in (".txt", ".md", ".tex", ".csv", "") and path.stem != "readme"
