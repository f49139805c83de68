"""The window. It draws the reasoning that it is handed, and does none."""

import os

from wumpus.errors import InputError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs the text
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # Ctrl-C is Python's to handle
# Without this, a Ctrl-click on a Mac to ask about a pit would walk into it.
os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")


def _check_pygame() -> None:
    """Plain pygame and pygame-ce install into one folder, so either can overwrite the other."""
    try:
        from pygame import IS_CE  # noqa: F401
    except ImportError as error:
        raise InputError(
            "the window needs pygame-ce, which is missing or was overwritten by plain pygame. "
            "Run `pip uninstall -y pygame pygame-ce` and then `pip install pygame-ce`; "
            f"with uv, run `uv sync --reinstall-package pygame-ce`\n({error})"
        ) from None


_check_pygame()
