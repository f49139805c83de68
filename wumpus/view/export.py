"""The window's frames as a GIF or a PNG, drawn with no display."""

from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import chain
from math import ceil, inf
from pathlib import Path
from typing import cast

import pygame
from PIL import Image

from wumpus.errors import InputError
from wumpus.outputs import write_whole
from wumpus.session.background import Refused, at_once
from wumpus.session.game.playback import Phase
from wumpus.session.game.setup import Setup, Sources
from wumpus.session.game.walkthrough import Method
from wumpus.session.panel import Tab
from wumpus.session.state import FASTEST_WITH_ODDS, State
from wumpus.view import screen
from wumpus.view.widgets.theme import RGB

WIDTH, HEIGHT = screen.WIDE[0], 700  # in points
FRAME_SECONDS = 0.08
LONGEST_SECONDS = 45  # a longer game is sped up to fit
FAST_SECONDS = 15  # for one that would even then be too fast to read
FINAL_PAUSE = 3
WIDEST_GIF = 1920
COLOURS, EXACT_COLOURS = 255, 40  # the last of 256 stands for an unchanged pixel
SAMPLES = 10  # frames that the GIF's one palette is chosen from


def write(
    setup: Setup,
    sources: Sources,
    path: str,
    step: int | None = None,
    question: str | None = None,
    width: int | None = None,
    speed: float = 1,
    light: bool = False,
    method: Method = Method.PROOF,
) -> list[str]:
    """Export the game to the path, and return any remarks for the user."""
    kind = Path(path).suffix.lower()
    if kind not in (".gif", ".png"):
        raise InputError(f"cannot export to {path}: the name must end in .gif or .png")
    width = width or WIDTH * (1 if kind == ".gif" else 2)
    if kind == ".gif" and width > WIDEST_GIF:
        raise InputError(f"a GIF is at most {WIDEST_GIF:,} pixels wide")
    state = State(setup, sources, at_once)
    state.options.light, state.panel.method = light, method
    height = round(width * HEIGHT / WIDTH)
    last = _record(state, step, question)
    file, remarks = BytesIO(), []
    if kind == ".png":
        _finish(state, last, question)
        hidden = screen.draw(pygame.Surface((width, height)), state, export=True).page.overflow
        height += ceil(hidden * width / WIDTH)  # so that the whole panel shows
        _renderer(state, (width, height))().save(file, "PNG")
    else:
        usual = state.playback.seconds_until(last)
        longest = LONGEST_SECONDS if usual / LONGEST_SECONDS <= FASTEST_WITH_ODDS else FAST_SECONDS
        if (needed := usual / longest) > speed:
            remarks.append(f"the game is shown at {needed:.1f}× to fit in {longest} s")
        state.playback.speed = max(speed, needed)
        if _too_fast_to_read(state):
            state.options.odds = False
            state.camera.reset()
        picture = _renderer(state, (width, height))
        palette = _palette(picture, state, last, question)
        frames = (
            picture().quantize(palette=palette, dither=Image.Dither.NONE)
            for _ in _moments(state, last, question)
        )
        timing = {"duration": round(1000 * FRAME_SECONDS), "loop": 0}
        next(frames).save(file, "GIF", save_all=True, append_images=frames, **timing)
    write_whole(path, file.getvalue())
    return remarks


def _record(state: State, step: int | None, question: str | None) -> int:
    """Make the steps up to the last one to show, and return its number."""
    session, length = state.session, state.session.setup.length
    if step is not None and step > length:
        raise InputError(f"there is no step {step:,}: the game has {length:,}")
    last = length if step is None else step
    while session.unfinished and session.last < last:
        session.poll(inf)
    last = min(last, session.last)  # the user's axioms may end the game early
    session.cut(last)
    if question and isinstance(why := state.adviser.why(session.steps[last], question), Refused):
        raise InputError(why.cause)
    return last


def _too_fast_to_read(state: State) -> bool:
    """If so, the whole cave is shown, beside the review."""
    return state.playback.speed > FASTEST_WITH_ODDS


def _finish(state: State, last: int, question: str | None) -> None:
    state.playback.seek(last)
    state.panel.open(Tab.REVIEW if state.playback.over else Tab.REASONING)
    if question:
        state.ask(question, whole=True)


def _moments(state: State, last: int, question: str | None) -> Iterator[None]:
    """Moves the state on by a frame at a time."""
    state.panel.open(Tab.REVIEW if _too_fast_to_read(state) else Tab.REASONING)
    state.playback.seek(0, Phase.PERCEIVE)
    state.playback.goal = last
    yield from _until_still(state)
    if question:
        state.ask(question)
        yield from _until_still(state)
    for _ in range(round(FINAL_PAUSE / FRAME_SECONDS)):
        yield


def _until_still(state: State) -> Iterator[None]:
    yield
    while state.moving:
        state.tick(FRAME_SECONDS)
        yield


def _palette(
    picture: Callable[[], Image.Image], state: State, last: int, question: str | None
) -> Image.Image:
    """Choose one palette for all frames, so that the GIF stores only the pixels that change."""
    width, height = picture().size
    sheet = Image.new("RGB", (width, height * SAMPLES))
    for index in range(SAMPLES):
        _finish(state, last * index // (SAMPLES - 1), question if index == SAMPLES - 1 else None)
        sheet.paste(picture(), (0, height * index))
    # The commonest colours are kept exact, or whole panels would change their tint.
    counts = sorted(sheet.getcolors(width * height * SAMPLES) or [], reverse=True)
    spread = sheet.quantize(COLOURS - EXACT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(
        [*chain.from_iterable(cast(RGB, c) for _, c in counts[:EXACT_COLOURS]), *spread]
    )
    return palette


def _renderer(state: State, size: tuple[int, int]) -> Callable[[], Image.Image]:
    """A function that draws the state. For speed, it draws over the same image every time."""
    surface = pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))
    image = Image.new("RGB", size)

    def picture() -> Image.Image:
        screen.draw(surface, state, export=True)
        image.frombytes(surface.get_buffer(), "raw", "BGRX")
        return image

    return picture
