"""What an entrant's results depend on: a hash of each of its files and libraries.

The fingerprint starts with the files that were handed in. Each file that the agent then opens and
each library that it imports is added, found or not. Stored results hold while no hash changes.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from wumpus.evaluation.batch.entrants import Entrant, is_code
from wumpus.evaluation.listing import checksum, files_under, source_text
from wumpus.hosting.protocol import IMPORTED, WRITTEN
from wumpus.hosting.uci import shared_base

Fingerprint = dict[str, str]  # the keys are paths from the entrant's folder, and `import NAME`
Use = tuple[str, str]  # as in `AgentProcess.used`

MISSING = "unreadable"


def fingerprint(entrant: Entrant, earlier: Iterable[str] = ()) -> Fingerprint:
    """The hashes of the files that were handed in, and of what the earlier keys name."""
    home = entrant.home
    if entrant.hand_in and entrant.hand_in.path.is_dir():
        paths = list(files_under(home))
    else:
        paths = _with_neighbours(Path(entrant.file[0])) if entrant.file else []
    keys = {*earlier, *(path.relative_to(home).as_posix() for path in paths)}
    hashes = {key: _hash_of_key(key, home) for key in sorted(keys)}
    if entrant.axioms:
        hashes[entrant.axioms] = _hash(Path(entrant.axioms))
    if entrant.file and (base := shared_base(Path(entrant.file[0]).resolve())):
        hashes["../Agent.py"] = _hash(base)
    return hashes


def with_inputs(entrant: Entrant, known: Fingerprint, uses: Iterable[Use]) -> Fingerprint:
    """The fingerprint with what the agent has read or imported."""
    keys = {_key(use, entrant) for use in uses if use[0] != WRITTEN}
    return known | {key: _hash_of_key(key, entrant.home) for key in keys - known.keys()}


def with_outputs(entrant: Entrant, known: Fingerprint, uses: Iterable[Use]) -> Fingerprint:
    """The fingerprint with the data that the agent itself wrote, such as a log, as it is now."""
    written = {_key(use, entrant) for use in uses if use[0] == WRITTEN}
    now = fingerprint(entrant, known) if written else {}
    return known | {key: now[key] for key in written & now.keys() if not is_code(key)}


def _key(use: Use, entrant: Entrant) -> str:
    kind, name = use
    if kind == IMPORTED:
        return f"import {name}"
    home = entrant.home.resolve()
    # A zip is unpacked in a new place in each run, so a relative path out of it would change.
    if Path(name).is_relative_to(home) or not (entrant.hand_in and entrant.hand_in.unpacked):
        with suppress(ValueError):  # on Windows no path leads from one drive to another
            name = os.path.relpath(name, home)
    return Path(name).as_posix()


def _with_neighbours(file: Path) -> list[Path]:
    """The file, the modules beside it that its imports reach, and the files that these name."""
    found = [file]
    for path in found:
        text = source_text(path) if is_code(path.name) else ""
        near = [file.parent / name for name in re.findall(r"""["']([\w./-]{1,100})["']""", text)]
        near = [one for one in near if ".." not in one.parts and one.is_relative_to(file.parent)]
        for line in re.findall(r"\b(?:import|from)\s+(.*)", text):
            for name in re.findall(r"\w{1,100}", line.partition("#")[0]):
                package = files_under(file.with_name(name))
                near += [file.with_name(f"{name}.py"), *(p for p in package if p.suffix == ".py")]
        found += [one for one in dict.fromkeys(near) if one not in found and os.path.isfile(one)]
    return found


def _hash_of_key(key: str, home: Path) -> str:
    if not key.startswith("import "):
        return _hash(home / key)
    with suppress(ImportError, ValueError):
        if spec := find_spec(key.removeprefix("import ")):
            return _hash(Path(spec.origin)) if spec.origin else "a folder"
    return MISSING


def _hash(path: Path) -> str:
    if os.path.isfile(path):  # a device or a pipe may never end
        with suppress(OSError):
            return checksum(path)
    return MISSING
