"""The window: frames, start-up, stalls while it thinks, idling, and moving about in a long game.

It runs on SDL's dummy screen unless SDL_VIDEODRIVER names another, such as x11, cocoa or windows.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from statistics import mean, quantiles
from threading import Timer
from time import perf_counter, process_time, thread_time

from benchmarks.measuring import row, timed
from benchmarks.workloads import exploration_caves
from wumpus import Rules, make_agent, run_episode
from wumpus.cli.setups import sources
from wumpus.session import commands
from wumpus.session.background import at_once
from wumpus.session.game.setup import Recording, Setup
from wumpus.session.panel import Tab
from wumpus.view.window import Window

Row = tuple[str, str, str]

FIRST_FRAME = """
import os
from wumpus.cli import main
from wumpus.view.window import Window
Window.run = lambda window: os._exit(0)
main()
"""


class Timed(Window):
    """Runs the real loop, and notes the CPU time and the wall time of each frame."""

    def __init__(self, side: int, pixels: tuple[int, int] = (1440, 900)) -> None:
        rules = Rules(side, side, 0.2 if side == 4 else 0.03)
        super().__init__(Setup(next(exploration_caves(rules, 0)), rules, "benchmark"), sources())
        self.native.size = pixels
        self.cpu: list[float] = []
        self.wall: list[float] = []

    def advance(self, *arguments) -> None:
        cpu, wall = thread_time(), perf_counter()
        super().advance(*arguments)
        self.cpu.append(1000 * (thread_time() - cpu))
        self.wall.append(1000 * (perf_counter() - wall))

    def run_for(self, seconds: float, *keys: str) -> None:
        for key in keys:
            commands.press(self.state, key)
        self.cpu, self.wall, self.state.closed = [], [], False
        Timer(seconds, setattr, (self.state, "closed", True)).start()
        self.run()

    def frames(self) -> str:
        return f"{mean(self.cpu):.1f} ms; 99% under {quantiles(self.cpu, n=100)[-1]:.1f}"


def frames() -> Iterator[Row]:
    for pixels, target in ((1440, 900), "8 ms"), ((3840, 2160), ""):
        with closing(Timed(4, pixels)) as window:
            window.run_for(8, "a", "]", "]")
            yield f"frame, 4×4, at {pixels[0]}×{pixels[1]}", window.frames(), target
    for side, target in (100, "16 ms"), (1000, ""):
        with closing(Timed(side)) as window:
            window.run_for(6, "a", "end")
            steps, stall = window.state.session.last, max(window.wall)
            yield (
                f"longest frame while {side}×{side} is thought out",
                f"{stall:.0f} ms",
                "no freeze",
            )
            window.state.playback.seek(steps // 2)
            window.run_for(5, "space", "]", "]")
            yield f"frame, {side}×{side}, from step {steps // 2:,}", window.frames(), target
            window.run_for(4, "-", "-", "-", "-")
            yield "  with the most tiles in view", window.frames(), target
            window.run_for(4, "0", "0", "t")
            yield "  with the whole cave in view", window.frames(), target


def waited(window: Window, act: Callable[[], object]) -> float:
    """The CPU seconds until the frame that shows all of the result, odds included."""

    def until_shown() -> None:
        act()
        window.advance([], 0)
        while window.state.playback.to_the_end:
            window.advance([], 0)

    return timed(until_shown)[0]


def replaying(rules: Rules) -> Window:
    """A window with a recording of a long game by `logic`. Nothing in it is left to threads."""
    cave = next(exploration_caves(rules, 2000))
    actions = run_episode(cave, make_agent("logic", rules), rules).actions
    setup = Setup(cave, rules, "benchmark", 0, Recording(actions, "logic"))
    window = Window(setup, sources(), at_once)
    window.native.size = 1440, 900
    return window


def long_game(side: int) -> dict[str, float]:
    """The times include the work that a user need not wait for."""
    with closing(replaying(Rules(side, side, 0.05))) as window:
        state, last = window.state, window.state.turns.length

        def key(name: str) -> float:
            return waited(window, partial(commands.press, state, name))

        def seek(number: int) -> float:
            return waited(window, partial(state.playback.seek, number))

        state.options.odds = False
        times = {"End, with the review": key("end"), "Home": key("home")}
        state.panel.open(Tab.REASONING)
        times["a frame of scrubbing"] = mean(seek(last * n // 100) for n in range(100))
        state.options.odds = True
        times["the odds at any step"] = mean(seek(last * n // 11) for n in range(10, 0, -1))
        seek(last * 3 // 4)
        times["a step back"] = mean(key("z") for _ in range(20))
        times["a hint after it"] = key("h")
        times["taking over after it"] = key("a") + key("l")
        return times


def long_games() -> Iterator[Row]:
    usual, large = long_game(100), long_game(316)
    for name in usual:
        yield (
            f"100×100, 316×316: {name}",
            f"{usual[name] * 1e3:,.0f}, {large[name] * 1e3:,.0f} ms",
            "",
        )


def workings() -> Iterator[Row]:
    """Frames while a question is worked, and a base of about 100,000 sentences."""
    with closing(Timed(4)) as window:
        window.run_for(1)
        window.state.ask("P[2,2] | W[3,3]")
        for key in "234":
            window.run_for(5, key)
            yield f"frame, 4×4, by {window.state.panel.method}", window.frames(), "8 ms"
    with closing(replaying(Rules(150, 150, 0.03))) as window:
        state = window.state
        state.options.odds = False
        waited(window, partial(commands.press, state, "end"))
        for name, act in {
            f"a base of {state.playback.step.sentences:,}: opening it": partial(
                state.show_base, None
            ),
            "  another page": partial(state.browser.turn_to, 500),
            "  filtering by a cell": partial(state.show_base, (2, 2)),
            "  a frame": lambda: None,
        }.items():
            yield name, f"{waited(window, act) * 1e3:,.0f} ms", ""


def start_up() -> Iterator[Row]:
    for side, target in (4, "1 s"), (100, "1 s"), (1000, ""):
        times = []
        for _ in range(3):
            start = perf_counter()
            words = ["play", "--size", str(side), "--agent", "logic"]
            subprocess.run(
                [sys.executable, "-c", FIRST_FRAME, *words], check=True, capture_output=True
            )
            times.append(perf_counter() - start)
        yield f"from the command to a frame, {side}×{side}", f"{sorted(times)[1]:.2f} s", target


def idling() -> Iterator[Row]:
    with closing(Timed(4)) as window:
        window.run_for(1.5)
        start = process_time()
        window.run_for(5)
        yield "idle", f"{(process_time() - start) / 5:.1%} of a core", "almost none"


def main() -> None:
    gc.set_threshold(100_000, 1_000)  # as the wumpus command does
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    row("figure", "measured", "target")
    for rows in start_up(), frames(), idling(), long_games(), workings():
        for figure, measured, target in rows:
            row(figure, measured, target)


if __name__ == "__main__":
    main()
