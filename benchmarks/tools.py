"""The review, dealing caves and the clips agent, each small and then large. All in CPU time."""

import gc
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from time import process_time

from benchmarks.measuring import row, timed
from benchmarks.workloads import exploration_caves
from wumpus import Cave, Episode, Rules, make_agent, run_episode
from wumpus.cli import program
from wumpus.episode.appraisal import appraise
from wumpus.episode.no_guess import no_guess_cave
from wumpus.episode.review import find_mistakes
from wumpus.episode.trace import Trace, save_trace
from wumpus.evaluation.exact import expectation

Row = tuple[str, str, str]


def episode(agent: str, rules: Rules, cave: Cave) -> Episode:
    return run_episode(cave, make_agent(agent, rules), rules)


def explored(side: int) -> Episode:
    """Logic's tour of a cave with no gold, of which it visits at least half."""
    rules = Rules(side, side, 0.05)
    tours = (episode("logic", rules, cave) for cave in exploration_caves(rules, 0))
    return next(tour for tour in tours if tour.cells_visited >= side * side / 2)


def command(*words: object) -> float:
    with redirect_stdout(StringIO()):
        return timed(lambda: program.main(list(map(str, words)), standalone_mode=False))[0]


def review(tours: list[Episode], folder: Path) -> Iterator[Row]:
    games = [episode("logic", Rules(), Cave.random(Rules(), seed)) for seed in range(60)]
    for name, job in ("mistakes", find_mistakes), ("points, from cold", appraise):
        seconds = sum(timed(job, game)[0] for game in games) / len(games)
        yield f"review, 4×4: {name}", f"{seconds * 1e3:.1f} ms a game", ""
    for tour in tours:
        name, count = f"{tour.cave.width}×{tour.cave.height}", len(tour.actions)
        seconds = timed(find_mistakes, tour)[0]
        yield f"review, {name}, {count:,} actions", f"{seconds / count * 1e6:.0f} µs each", "flat"
        save_trace(Trace(tour), folder / "tour.json")
        yield "  as a command", f"{command('review', folder / 'tour.json'):.2f} s", ""


def generate(folder: Path) -> Iterator[Row]:
    for side, count in (4, 300), (40, 50), (100, 30), (1000, 3):
        seconds = sum(timed(no_guess_cave, Rules(side, side), seed)[0] for seed in range(count))
        yield f"a no-guess cave, {side}×{side}", f"{seconds / count * 1e3:,.1f} ms", ""
    for count in 300, 3000:
        seconds = command("generate", "--count", count, "--seed", 0, "--out", folder / str(count))
        yield f"generate --count {count}", f"{seconds / count * 1e6:.0f} µs a file", "flat"


def clips(tours: list[Episode]) -> Iterator[Row]:
    rules = Rules()
    ours, logic = (expectation(partial(episode, name, rules), rules) for name in ("clips", "logic"))
    yield "clips, 4×4, exact score", f"{ours.score:.2f}", f"within 5 of {logic.score:.2f}"
    yield "  deaths", f"{ours.death_rate:g}", "0"
    for tour in tours:
        seconds, game = timed(episode, "clips", tour.rules, tour.cave)
        name = f"clips, {tour.cave.width}×{tour.cave.height}"
        yield name, f"{seconds / game.cells_visited * 1e6:.0f} µs a cell", "flat"
    for count in 1000, 10_000:
        caves = (Cave.random(rules, seed) for seed in range(count))
        start = process_time()
        for cave in caves:
            episode("clips", rules, cave)
        each = (process_time() - start) / count
        held = make_agent("clips", rules)._clips.call("mem-used")
        gc.collect()
        yield f"clips, {count:,} episodes of 4×4", f"{each * 1e3:.1f} ms each", ""
        memory = f"{int(held):,}; {sys.getallocatedblocks():,}"
        yield "  then: bytes in CLIPS; Python blocks", memory, "flat"


def main() -> None:
    tours = [explored(side) for side in (32, 100)]
    row("figure", "measured", "target")
    with tempfile.TemporaryDirectory() as folder:
        for rows in review(tours, Path(folder)), generate(Path(folder)), clips(tours):
            for figure, measured, target in rows:
                row(figure, measured, target)


if __name__ == "__main__":
    main()
