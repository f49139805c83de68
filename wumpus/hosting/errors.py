"""The ways in which a user's agent fails."""

from wumpus.errors import InputError


class AgentError(Exception):
    """A user's agent failed, which ends its episode. The message is the cause."""


class AgentTimeout(AgentError):
    """A user's agent passed the time limit."""


class CannotStart(InputError):
    """This machine could not start a process for an agent. The agent is not at fault."""
