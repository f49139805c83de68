"""The ways in which a user's agent fails."""


class AgentError(Exception):
    """A user's agent failed, which ends its episode. The message is the cause."""


class AgentTimeout(AgentError):
    """A user's agent passed the time limit."""
