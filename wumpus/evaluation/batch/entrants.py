"""Who plays: agents named on the command line, and a folder of students' submissions."""

import os
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.evaluation.batch.listing import entries, files_under, source_text, storable
from wumpus.hosting.loading import source_of

DATA = (".txt", ".log", ".md", ".csv", ".json")  # notes, and what agents read and write
COURSE_FILES = ("Agent.py", "Action.py", "Orientation.py", "Percept.py")
USUAL_NAMES = ("myai.py", "my_agent.py", "myagent.py")


class Entrant(NamedTuple):
    """An agent in a batch."""

    name: str
    agent: str  # as `--agent` takes it
    submission: Path | None = None  # a student's file or subfolder
    problem: str | None = None  # why no agent was found in it
    axioms: str | None = None  # as `--axioms` takes them, for a built-in agent

    @property
    def file(self) -> tuple[str, str] | None:
        """Its path and class, unless it is built in."""
        return source_of(self.agent)

    @property
    def shares_folder(self) -> bool:
        """Whether its file lies among other students' files."""
        return self.submission == Path(self.agent)


def submissions(
    folder: str, taken: Collection[str], out: str | None, warn: Callable[[str], object]
) -> list[Entrant]:
    """An entrant for each file or subfolder, named without its suffix unless that is ambiguous."""
    paths = [path for path in entries(folder) if not _is_teachers(path, out)]
    data = [path for path in paths if path.suffix.lower() in DATA and path.is_file()]
    for path in data:
        warn(f"{path} is not taken for a submission")
        paths.remove(path)
    if not paths:
        raise InputError(f"{folder} holds no submissions: give it a file or a subfolder for each")
    short = [path.name if path.is_dir() else path.stem for path in paths]
    found = []
    for name, path in zip(short, paths, strict=True):
        if name in taken or short.count(name) > 1:
            name = os.path.join(folder, path.name)  # noqa: PTH118 (keeps a leading "./")
        try:
            found.append(Entrant(storable(name), str(_main_file(path, warn)), path))
        except InputError as error:
            found.append(Entrant(storable(name), "", path, str(error)))
    return found


def is_code(name: str) -> bool:
    """Whether a file of that name can hold an agent."""
    return name.lower().endswith((".py", ".clp"))


def _is_teachers(path: Path, out: str | None) -> bool:
    if path.is_dir():
        return out is not None and Path(out).resolve().is_relative_to(path.resolve())
    return path.name in COURSE_FILES or path.stem.lower() in ("readme", "__init__")


def _is_courses(path: Path) -> bool:
    """Whether a course gave the file out. At Washington State, Agent.py is the student's work."""
    return path.name in COURSE_FILES and not _defines(path, "Process")


def _defines(path: Path, functions: str) -> bool:
    return bool(re.search(rf"def\s+({functions})\b", source_text(path)))


def _main_file(submission: Path, warn: Callable[[str], object]) -> Path:
    """The file that holds the agent: of the likeliest kind, and the nearest to the top."""
    if not submission.is_dir():
        if not is_code(submission.name):
            raise InputError(f"{submission.name} is not a .py file, a .clp file or a folder")
        return submission
    code = [p for p in files_under(submission) if is_code(p.name) and not _is_courses(p)]
    candidates = (
        [path for path in code if path.name.lower() in USUAL_NAMES]
        or [path for path in code if path.name == "PyAgent.py"]
        or [path for path in code if path.name == "Agent.py"]
        or [path for path in code if _defines(path, "act|getAction|PyAgent_Process|Process")]
        or code
    )
    if not candidates:
        raise InputError("the folder holds no agent in a .py or .clp file")
    depth = min(len(path.parts) for path in candidates)
    first, *rivals = sorted(path for path in candidates if len(path.parts) == depth)
    if rivals:
        names = ", ".join(path.relative_to(submission).as_posix() for path in (first, *rivals))
        raise InputError(f"the agent may be any of {names}; call one my_agent.py or MyAI.py")
    if others := sorted(str(path) for path in candidates if path != first):
        warn(f"{first} is played, and not {', '.join(others)}")
    return first
