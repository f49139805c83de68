"""The failures that only an agent in a process of its own can have."""

from wumpus.errors import AgentError, InputError


class AgentTimeout(AgentError):
    """A user's agent passed the time limit."""


class CannotStart(InputError):
    """This machine could not start a process for an agent. The agent is not at fault."""
