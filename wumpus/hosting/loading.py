"""Any agent, from what the user typed: a built-in's name or a file of their own."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from wumpus.agents import make_agent
from wumpus.hosting.transcript import Debugging
from wumpus.world.actions import Agent
from wumpus.world.rules import Rules

if TYPE_CHECKING:
    from wumpus.reasoning.theory import Theory

TIME_LIMIT = 10.0  # seconds that a user's agent may think in one episode

NewAgent = Callable[[Rules, int], Agent]  # given a seed, an agent for one episode


@contextmanager
def open_agent(
    name: str,
    engine: str = "sat",
    time_limit: float = TIME_LIMIT,
    debugging: Debugging | None = None,
    axioms: "Theory | None" = None,
) -> Iterator[NewAgent]:
    """Open `logic`, `odds:0.3`, `mine.py:MyAgent` or `MyAI.py`, for one episode after another.

    A Python file runs in a process of its own until the block ends. What it prints is kept
    only with `debugging`. A file that will not load is an InputError here, and any later failure
    is an AgentError from `act`. Only some built-in agents take `axioms`.
    """
    if not axioms and (file := agent_file(name)):
        from wumpus.hosting.hosted_agent import HostedAgent  # slow to import
        from wumpus.hosting.process import AgentProcess

        with AgentProcess(*file, time_limit, debugging) as process:
            yield partial(HostedAgent, process)
    else:
        yield lambda rules, seed: make_agent(name, rules, seed, engine, axioms)


def agent_file(name: str) -> tuple[str, str] | None:
    """The path and the class, which may be left out, if the name is that of a Python file."""
    match = re.fullmatch(r"(.+\.py)(?::([^:/\\]*))?", name, re.IGNORECASE | re.DOTALL)
    return (match[1], match[2] or "") if match else None


def source_of(name: str) -> tuple[str, str] | None:
    """The path and the class, if the name is that of a Python file or a CLIPS rule base."""
    return (name.removeprefix("clips:"), "") if name.lower().endswith(".clp") else agent_file(name)


def agent_seed(seed: int) -> int:
    """The agent's seed: a hash of the cave's seed, so that the agent cannot deal the cave."""
    from hashlib import sha256

    return int.from_bytes(sha256(f"agent {seed}".encode()).digest()[:4])
