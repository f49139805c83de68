"""What to say when an optional library is missing."""

from pathlib import Path


def how_to_install(extra: str) -> str:
    """The advice for a user who lacks one of the extras in pyproject.toml."""
    uv = Path(".uv/bin/uv")  # which prints with backslashes on Windows, as cmd.exe needs
    return (
        f"this needs the {extra} extra. In the project's folder, start the command with "
        f'`{uv} run --extra {extra}`; or, where there is pip, run `pip install ".[{extra}]"`'
    )
