"""The one kind of error that is the user's to fix."""


class InputError(ValueError):
    """Bad input, or input past a stated limit. The message names the cause."""
