"""The window on the desktop, and its loop."""

import gc
import os
import sys
from collections.abc import Iterable
from threading import Event
from time import perf_counter, sleep

import pygame

from wumpus.errors import InputError
from wumpus.session.background import Runner, in_threads
from wumpus.session.dialogs import switching
from wumpus.session.game.setup import Setup, Sources
from wumpus.session.state import State
from wumpus.view import screen
from wumpus.view.controls import Controls
from wumpus.view.widgets import art

SMALLEST = (600, 500)
FRAME, NAP = 1 / 60, 1 / 40  # seconds
LONGEST_TICK = 0.1  # so that a stall does not skip an animation


class Window:
    """A window on the desktop, which shows a `State` and passes events to it."""

    def __init__(self, setup: Setup, sources: Sources, run: Runner | None = None) -> None:
        self.native = _open()
        self._woken = Event()
        self.state = State(setup, sources, run or in_threads(self._woken.set))
        self._controls = Controls(self.state)
        self._full_screen = False
        self._draw()

    def run(self) -> None:
        """Show the state until the window is closed."""
        interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
        sys.setswitchinterval(0.001)  # thinking gives way to drawing sooner
        # No frame is drawn while Python searches for garbage. So it searches the new objects in
        # small batches, and hardly ever the old ones, of which a large base has millions.
        gc.set_threshold(20_000, 5_000)
        try:
            self._loop()
        finally:
            sys.setswitchinterval(interval)
            gc.set_threshold(*thresholds)

    def _loop(self) -> None:
        """Frames are drawn only while something moves, or after an event or a finished thought."""
        then = perf_counter()
        self._woken.set()
        while not self.state.closed:
            events, moving, now = pygame.event.get(), self.state.moving, perf_counter()
            if events or moving or self._woken.is_set() or self.state.session.made:
                self._woken.clear()
                self.advance(events, min(now - then, LONGEST_TICK) if moving else 0)
                sleep(max(0, FRAME - (perf_counter() - now)))
            else:
                self._woken.wait(NAP)
            then = now

    def advance(self, events: Iterable[pygame.Event], seconds: float) -> None:
        for event in events:
            self._controls.handle(event, self.frame, self._density)
        switching.finish_loading(self.state)
        self.state.tick(seconds)
        self._draw()

    def close(self) -> None:
        self.state.session.cut(self.state.session.last)  # which ends a user's own agent
        self.native.destroy()
        pygame.display.quit()

    def _draw(self) -> None:
        if self._full_screen != self.state.options.full_screen:
            self._full_screen = self.state.options.full_screen
            if self._full_screen:
                self.native.set_fullscreen(desktop=True)
            else:
                self.native.set_windowed()
        surface = self.native.get_surface()
        self._density = surface.width / self.native.size[0]
        self.frame = screen.draw(surface, self.state, self._controls.mouse)
        self.native.flip()


def check_display() -> None:
    """With no display, SDL would draw to nowhere and seem to hang."""
    try:
        pygame.display.init()
        found = pygame.display.get_driver() not in ("offscreen", "dummy")
    except pygame.error:
        found = False
    if not (found or (pygame.display.get_init() and os.environ.get("SDL_VIDEODRIVER"))):
        raise InputError(
            "there is no display to open a window on; `wumpus run` plays in the terminal, "
            "and `wumpus replay TRACE --export FILE.gif` draws without one"
        )


def _open() -> pygame.Window:
    check_display()
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = 0.87 * min(width / screen.WIDE[0], height / screen.WIDE[1])
    size = max(SMALLEST, (round(screen.WIDE[0] * scale), round(screen.WIDE[1] * scale)))
    window = pygame.Window("Wumpus World", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    window.set_icon(art.sprite("wumpus", 128))
    pygame.key.set_repeat(400, 120)
    pygame.key.start_text_input()
    return window
