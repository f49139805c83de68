"""Any agent, from what the user typed: a built-in's name or a file of their own."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from wumpus.agents import make_agent
from wumpus.world.actions import Agent
from wumpus.world.rules import Rules

TIME_LIMIT = 10.0  # seconds that a user's agent may think in one episode

NewAgent = Callable[[Rules, int], Agent]  # given a seed, an agent for one episode


@contextmanager
def open_agent(
    name: str, engine: str = "sat", time_limit: float = TIME_LIMIT, log: str | None = None
) -> Iterator[NewAgent]:
    """Open `logic`, `odds:0.3`, `mine.py:MyAgent` or `MyAI.py`, for one episode after another.

    A Python file runs in a process of its own until the block ends, and prints to `log` or nowhere.
    A file that will not load is an InputError here; any later failure is an AgentError from `act`.
    """
    if file := agent_file(name):
        with open_file(*file, time_limit, log) as new_agent:
            yield new_agent
    else:
        yield lambda rules, seed: make_agent(name, rules, seed, engine)


@contextmanager
def open_file(
    path: str, class_name: str, time_limit: float, log: str | None = None
) -> Iterator[NewAgent]:
    from wumpus.hosting.process import Host

    with closing(Host(path, class_name, time_limit, log)) as host:
        host.start()
        yield host.new_agent


def agent_file(name: str) -> tuple[str, str] | None:
    """The path and the class, which may be left out, if the name is that of a Python file."""
    match = re.fullmatch(r"(.+\.py)(?::([^:/\\]*))?", name, re.IGNORECASE | re.DOTALL)
    return (match[1], match[2] or "") if match else None


def source_of(name: str) -> tuple[str, str] | None:
    """As `agent_file`, but a rule base counts too."""
    return (name.removeprefix("clips:"), "") if name.lower().endswith(".clp") else agent_file(name)


def agent_seed(seed: int) -> int:
    """Repeats with the seed that deals a cave, but cannot be used to deal it."""
    from hashlib import sha256

    return int.from_bytes(sha256(f"agent {seed}".encode()).digest()[:4])
