"""A folder of its own for a student's agent to run in, where it meets no other student's files."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wumpus.errors import InputError
from wumpus.evaluation.batch.entrants import Entrant, is_shared
from wumpus.evaluation.listing import entries


@contextmanager
def working_copy(entrant: Entrant, home: Path) -> Iterator[Path]:
    """Give the folder to run in: `home` if it is the user's own, or else a temporary copy.

    The copy for a single file has that file, and those that the class shares.
    """
    if not (entrant.is_single_file or (entrant.hand_in and entrant.hand_in.unpacked)):
        yield home
        return
    with TemporaryDirectory(prefix="wumpus-", ignore_cleanup_errors=True) as temporary:
        # It lies deep enough that the search for a class's Agent.py stays in the temporary folder.
        copy = Path(temporary, "class", "hand-in").resolve()
        try:
            if entrant.is_single_file:
                copy.mkdir(parents=True)
                shared = [path for path in entries(home) if is_shared(path.name) and path.is_file()]
                for path in [*shared, home / Path(entrant.agent).name]:
                    shutil.copyfile(path, copy / path.name)
            else:
                shutil.copytree(home, copy)
        except OSError as error:
            raise InputError(f"cannot copy the hand-in: {error}") from None
        yield copy
