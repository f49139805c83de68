"""Where a user's agent is, or was when it failed, in the user's own files alone."""

from functools import cache
from pathlib import Path
from traceback import StackSummary, TracebackException, extract_stack, walk_stack
from types import FrameType

from wumpus.errors import AgentError
from wumpus.hosting.program import is_library

LONGEST_TRACEBACK = 10_000  # characters


@cache
def is_own(file: str) -> bool:
    """Whether the user wrote the file."""
    return Path(file).is_absolute() and not is_library(Path(file))


def place_of(frame: FrameType) -> str:
    """The user's own line that led to the frame, such as `mine.py, line 17`."""
    for caller, line in walk_stack(frame):
        if is_own(caller.f_code.co_filename):
            return f"{Path(caller.f_code.co_filename).name}, line {line}"
    return ""


def traceback_of(error: BaseException) -> str:
    """The traceback as Python prints it. It is empty if no line of the user's was running."""
    traceback = TracebackException.from_exception(error)
    _keep_own_frames(traceback)
    if isinstance(error, AgentError) and not traceback.stack:
        return ""
    text = "".join(traceback.format())
    return text if len(text) <= LONGEST_TRACEBACK else text[:LONGEST_TRACEBACK] + "…"


def stack_of(frame: FrameType) -> str:
    """The calls that led to a frame that is still running."""
    lines = _own_frames(extract_stack(frame)).format()
    return "".join(["It was stopped here (most recent call last):\n", *lines]) if lines else ""


def _keep_own_frames(traceback: TracebackException) -> None:
    traceback.stack = _own_frames(traceback.stack)
    for earlier in traceback.__cause__, traceback.__context__:
        if earlier:
            _keep_own_frames(earlier)


def _own_frames(stack: StackSummary) -> StackSummary:
    """The frames in the user's files, each named from the agent's folder if it is in there."""
    own = StackSummary(frame for frame in stack if is_own(frame.filename))
    for frame in own:
        if (path := Path(frame.filename)).is_relative_to(Path.cwd()):
            frame.filename = str(path.relative_to(Path.cwd()))
    return own
