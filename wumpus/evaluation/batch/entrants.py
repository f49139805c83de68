"""Who plays: agents named on the command line, and those in students' hand-ins."""

import re
from pathlib import Path
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.evaluation.handins.handin import Assignment, HandIn, Warn
from wumpus.evaluation.listing import files_under, source_text
from wumpus.hosting.loading import source_of

DATA = (".txt", ".log", ".md", ".csv", ".json")  # notes, and what agents read and write
COURSE_FILES = ("Agent.py", "Action.py", "Orientation.py", "Percept.py")
USUAL_NAMES = ("myai.py", "my_agent.py", "myagent.py")


class Entrant(NamedTuple):
    """An agent in a batch."""

    name: str
    agent: str  # as `--agent` takes it
    hand_in: HandIn | None = None  # if it is a student's
    problem: str | None = None  # why no agent was found in the hand-in
    axioms: str | None = None  # as `--axioms` takes them, for a built-in agent

    @property
    def file(self) -> tuple[str, str] | None:
        """Its path and class, unless it is built in."""
        return source_of(self.agent)

    @property
    def is_single_file(self) -> bool:
        """Whether it was handed in as one file, with no folder of its own."""
        return self.hand_in is not None and self.hand_in.path == Path(self.agent)

    @property
    def home(self) -> Path:
        """The folder that holds its files."""
        if self.hand_in and self.hand_in.path.is_dir():
            return self.hand_in.path
        return Path(self.file[0]).parent if self.file else Path()


# It plays a class's caves when `logic` does not, and is left out of the tables.
REFERENCE = Entrant("logic, to compare students with", "logic")


def is_code(name: str) -> bool:
    """Whether a file of that name can hold an agent."""
    return name.lower().endswith((".py", ".clp"))


def is_shared(name: str) -> bool:
    """Whether a file of that name, at the top of a class's folder, is there for all to use."""
    return name in COURSE_FILES or name.lower().endswith(DATA)


AGENT_HOMEWORK = Assignment(is_code, is_shared, (*USUAL_NAMES, "pyagent.py"))


def entrant_of(hand_in: HandIn, warn: Warn) -> Entrant:
    """The agent in a hand-in, or the reason why there is none."""
    try:
        return Entrant(hand_in.name, str(_main_file(hand_in, warn)), hand_in)
    except InputError as error:
        return Entrant(hand_in.name, "", hand_in, str(error))


def _main_file(hand_in: HandIn, warn: Warn) -> Path:
    """The file that holds the agent: of the likeliest kind, and the nearest to the top."""
    if hand_in.problem:
        raise InputError(hand_in.problem)
    if not hand_in.path.is_dir():
        if not is_code(hand_in.path.name):
            raise InputError(f"{hand_in.path.name} is not a .py or .clp file, a folder or a zip")
        return hand_in.path
    code = [p for p in files_under(hand_in.path) if is_code(p.name) and not _is_courses(p)]
    candidates = (
        [path for path in code if path.name.lower() in USUAL_NAMES]
        or [path for path in code if path.name == "PyAgent.py"]
        or [path for path in code if path.name == "Agent.py"]
        or [path for path in code if _defines(path, "act|getAction|PyAgent_Process|Process")]
        or code
    )
    if not candidates:
        raise InputError("the hand-in holds no agent in a .py or .clp file")
    return hand_in.nearest(candidates, "call one my_agent.py or MyAI.py", warn)


def _is_courses(path: Path) -> bool:
    """Whether a course gave the file out. At Washington State, Agent.py is the student's work."""
    return path.name in COURSE_FILES and not _defines(path, "Process")


def _defines(path: Path, functions: str) -> bool:
    return bool(re.search(rf"def\s+({functions})\b", source_text(path)))
