"""The hardest 8-puzzle, and the cost of a node as a search grows tenfold. All in CPU time."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import process_time
from typing import Any

from benchmarks.measuring import row
from wumpus.classics.and_or_graph import AndOrGraph
from wumpus.classics.nim import Nim
from wumpus.classics.puzzle import Puzzle, parse_board
from wumpus.search.and_or import least_cost
from wumpus.search.best_first import a_star
from wumpus.search.minimax import alpha_beta, sss_star
from wumpus.search.problem import SearchLimit
from wumpus.search.uninformed import breadth_first, depth_first

SMALL, LARGE = 50_000, 500_000
HARD_15_PUZZLE = Puzzle(
    parse_board("0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1"), bytes([*range(1, 16), 0])
)


def seconds(job: Callable[[], object]) -> float:
    """The better of two runs."""
    times = []
    for _ in range(2):
        start = process_time()
        with suppress(SearchLimit):
            job()
        times.append(process_time() - start)
    return min(times)


def hardest_8_puzzle() -> None:
    goal = a_star(Puzzle(parse_board("8 6 7 2 5 4 3 0 1"), parse_board("1 2 3 4 5 6 7 8 0"))).goal
    assert goal is not None and goal.path_cost == 31


def chain(goals: int) -> AndOrGraph:
    return AndOrGraph("".join(f"g{n} -> g{n + 1};" for n in range(goals)) + f"g{goals}")


def main() -> None:
    # Each search gets a problem that keeps it busy for the given number of nodes.
    searches: list[tuple[str, Callable[..., object], Callable[[int], Any]]] = [
        ("A*, 15-puzzle", a_star, lambda nodes: HARD_15_PUZZLE),
        ("breadth-first, 15-puzzle", breadth_first, lambda nodes: HARD_15_PUZZLE),
        ("depth-first, 15-puzzle", depth_first, lambda nodes: HARD_15_PUZZLE),
        ("alpha-beta, Nim with no table", alpha_beta, lambda nodes: Nim(60)),
        ("best-first, Nim with no table", sss_star, lambda nodes: Nim(60)),
        ("least-cost AND-OR, a chain", least_cost, lambda nodes: chain(nodes - 1)),
    ]
    row("figure", "measured", "target")
    row("A*, the hardest 8-puzzle (31 moves)", f"{seconds(hardest_8_puzzle):.2f} s", "0.5 s")
    print(f"A node, in a search of {SMALL:,} and then of {LARGE:,}:")
    for name, search, problem in searches:
        small, large = (seconds(partial(search, problem(n), n)) / n * 1e6 for n in (SMALL, LARGE))
        row(f"  {name}", f"{small:.1f}, {large:.1f} us ({large / small:.1f}x)", "flat")


if __name__ == "__main__":
    main()
