"""The window: frames, start-up, stalls while it thinks, and idling.

It runs on SDL's dummy screen unless SDL_VIDEODRIVER names another, such as x11, cocoa or windows.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from statistics import mean, quantiles
from threading import Timer
from time import perf_counter, process_time, thread_time

from benchmarks.measuring import row
from benchmarks.workloads import exploration_caves
from wumpus import Rules
from wumpus.cli.play import sources
from wumpus.episode.session import Setup
from wumpus.view import commands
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
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    row("figure", "measured", "target")
    for rows in start_up(), frames(), idling():
        for figure, measured, target in rows:
            row(figure, measured, target)


if __name__ == "__main__":
    main()
