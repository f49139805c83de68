"""`wumpus sat` beside plain PySAT, and how long the workings take in a 4×4 cave."""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from itertools import islice, product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from pysat.formula import CNF
from pysat.solvers import MinisatGH

from benchmarks.knowledge_base import Clauses, dimacs, three_sat
from benchmarks.measuring import row, seconds, timed
from kb import WORKINGS, KnowledgeBase, LogicError, from_dimacs
from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.cli.commands import sat
from wumpus.reasoning.questions import Questions
from wumpus.world.grid import cells


def plain_pysat(path: Path) -> bool:
    with MinisatGH(bootstrap_with=CNF(from_file=str(path)).clauses) as solver:
        return solver.solve()


def wumpus_sat(path: Path) -> None:
    with redirect_stdout(io.StringIO()):
        sat.command.main(["--kb", str(path)], standalone_mode=False)


def ratios(path: Path, satisfiable: bool) -> Iterator[float]:
    """Our time over PySAT's, on random 3-SAT at the threshold that takes PySAT 0.1 s or more."""
    for seed in range(100):
        path.write_text(dimacs(three_sat(200, 852, seed)))
        theirs, answer = timed(plain_pysat, path)
        if answer == satisfiable and theirs >= 0.1:
            yield timed(wumpus_sat, path)[0] / theirs


def long_clauses(length: int) -> Clauses:
    """300,000 literals in all."""
    random = Random(length)
    return [
        [random.choice([n, -n]) for n in random.sample(range(1, 1001), length)]
        for _ in range(300_000 // length)
    ]


def loading(path: Path, length: int) -> str:
    """Microseconds for each literal: by `wumpus sat`, into a base, and by plain PySAT."""
    path.write_text(text := dimacs(long_clauses(length)))
    jobs = (
        lambda: wumpus_sat(path),
        lambda: KnowledgeBase(strict=False).tell_all(from_dimacs(text)),
        lambda: plain_pysat(path),
    )
    return ", ".join(f"{seconds(job) / 0.3:.2f}" for job in jobs) + " µs"


def working_times(engine: str) -> Iterator[float]:
    """Four questions about each cell, at the end of each of 25 games, with the text written."""

    def shown(questions: Questions, query: str) -> str:
        return str(questions.working(query, engine))

    for seed in range(25):
        agent = make_agent("logic", Rules())
        run_episode(Cave.random(Rules(), seed), agent)
        for kind, (x, y) in product(["P", "W", "OK", "B"], cells((4, 4))):
            with suppress(LogicError):  # chaining refuses the sentences that are not Horn
                yield timed(shown, Questions(agent.beliefs), f"{kind}[{x},{y}]")[0]


def main() -> None:
    row("", "measured", "target")
    with TemporaryDirectory() as folder:
        path = Path(folder, "problem.cnf")
        for satisfiable, kind in (True, "satisfiable"), (False, "unsatisfiable"):
            found = list(islice(ratios(path, satisfiable), 5))
            measured = f"{median(found):.2f}×, at most {max(found):.2f}×"
            row(f"sat over PySAT, 5 {kind} files of 200 variables", measured, "1.5×")
        for length in 3, 100:
            figure = f"a literal in clauses of {length}: sat, a base, PySAT"
            row(figure, loading(path, length), "no slower in long ones")
    for engine in WORKINGS:
        times = [1000 * time for time in working_times(engine)]
        measured = f"{median(times):.1f} ms, at most {max(times):.0f} ms"
        row(f"{engine}: {len(times):,} workings on 4×4", measured, "100 ms")


if __name__ == "__main__":
    main()
