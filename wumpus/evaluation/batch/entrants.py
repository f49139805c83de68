"""Who plays: agents named on the command line, and a folder of students' submissions."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.evaluation.batch.listing import entries, is_litter, storable
from wumpus.hosting.loading import NewAgent, open_agent, open_file, source_of
from wumpus.hosting.uci import shared_base

DATA = (".txt", ".log", ".md", ".csv", ".json")  # notes, and what agents read and write
USUAL_NAMES = ("myai.py", "my_agent.py", "myagent.py")


class Entrant(NamedTuple):
    name: str
    agent: str  # as `--agent` takes it
    submission: Path | None = None  # a student's file or subfolder
    problem: str | None = None  # why no agent was found in it

    @property
    def file(self) -> tuple[str, str] | None:
        """Its path and class, unless it is built in. Rule bases too are kept at a distance."""
        return source_of(self.agent)

    def open(self, time_limit: float) -> AbstractContextManager[NewAgent]:
        return open_file(*self.file, time_limit) if self.file else open_agent(self.agent)

    def fingerprint(self) -> dict[str, str]:
        """A hash of each file that it is made of."""
        if self.submission and self.submission.is_dir():
            home, paths = self.submission, list(_walk(self.submission))
        elif self.file:
            home, paths = Path(self.file[0]).parent, _with_imports(Path(self.file[0]))
        else:
            return {}
        hashes = {path.relative_to(home).as_posix(): _hash(path) for path in sorted(paths)}
        if self.file and (base := shared_base(Path(self.file[0]).resolve())):
            hashes["../Agent.py"] = _hash(base)
        return hashes


def submissions(
    folder: str, taken: Collection[str], out: str | None, warn: Callable[[str], object]
) -> list[Entrant]:
    """One for each file or subfolder, named without its suffix unless that name is ambiguous."""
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
            found.append(Entrant(storable(name), str(_main_file(path)), path))
        except InputError as error:
            found.append(Entrant(storable(name), "", path, str(error)))
    return found


def is_code(name: str) -> bool:
    return name.lower().endswith((".py", ".clp"))


def _is_teachers(path: Path, out: str | None) -> bool:
    if path.is_dir():
        return out is not None and Path(out).resolve().is_relative_to(path.resolve())
    return path.name == "Agent.py" or path.stem.lower() in ("readme", "__init__")


def _main_file(submission: Path) -> Path:
    if not submission.is_dir():
        if not is_code(submission.name):
            raise InputError(f"{submission.name} is not a .py file, a .clp file or a folder")
        return submission
    code = [path for path in _walk(submission) if is_code(path.name) and path.name != "Agent.py"]
    candidates = (
        [path for path in code if path.name.lower() in USUAL_NAMES]
        or [path for path in code if re.search(r"def\s+(act|getAction)\b", _text(path))]
        or code
    )
    if not candidates:
        raise InputError("the folder holds no agent in a .py or .clp file")
    depth = min(len(path.parts) for path in candidates)
    first, *rivals = sorted(path for path in candidates if len(path.parts) == depth)
    if rivals:
        names = ", ".join(path.relative_to(submission).as_posix() for path in (first, *rivals))
        raise InputError(f"the agent may be any of {names}; call one my_agent.py or MyAI.py")
    return first


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_litter(name)]
        yield from filter(Path.is_file, (Path(parent, n) for n in names if not is_litter(n)))


def _with_imports(file: Path) -> list[Path]:
    """The file, and the modules and packages beside it that its imports reach."""
    found = [file]
    for path in found:
        for line in re.findall(r"\b(?:import|from)\s+(.*)", _text(path)):
            for name in re.findall(r"\w{1,100}", line.partition("#")[0]):
                nearby = [file.with_name(f"{name}.py"), *_walk(file.with_name(name))]
                found += [p for p in nearby if p.suffix == ".py" and p.is_file() and p not in found]
    return found


def _text(path: Path) -> str:
    with suppress(OSError):  # reported when it is loaded
        return path.read_text(encoding="utf-8", errors="replace")
    return ""


def _hash(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:16]
    return "unreadable"
