"""A published table of wins in caves with many wumpuses, beside those of `logic`; and its speed.

Bonet and Geffner, "Belief Tracking for Planning with Sensing", JAIR 50 (2014), Table 4.

In the 5×5 row we win more: `logic` is told the counts, which clear most of so small a cave.
"""

import argparse
from math import sqrt
from random import Random
from statistics import mean

from benchmarks.measuring import row, timed
from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.reasoning.odds import risks
from wumpus.world.grid import ENTRANCE, cells

GAMES = 1000  # in each row of the paper
# The side of the cave: how many pits, and as many wumpuses; and the share of games won.
PAPER = {
    5: (1, 0.936),
    10: (2, 0.983),
    15: (4, 0.979),
    20: (8, 0.978),
    25: (16, 0.940),
    30: (32, 0.890),
    35: (64, 0.543),
    40: (128, 0.073),
    45: (256, 0.008),
    50: (512, 0.001),
}


def paper_cave(side: int, count: int, seed: int) -> Cave:
    """The hazards are in distinct cells outside the entrance's 2×2 corner, the gold in another."""
    random, everywhere = Random(seed), cells((side, side))
    hazards = random.sample([cell for cell in everywhere if max(cell) > 2], 2 * count)
    taken = {*hazards, ENTRANCE}
    gold = random.choice([cell for cell in everywhere if cell not in taken])
    return Cave(side, side, hazards[:count], wumpuses=hazards[count:], golds=[gold])


def played(cave: Cave):
    """The agent and its episode, with no arrow."""
    rules = Rules(*cave.size, wumpuses=len(cave.wumpuses), pit_count=len(cave.pits), arrows=0)
    agent = make_agent("logic", rules)
    return agent, run_episode(cave, agent, rules)


def wins(games: int) -> None:
    row(f"wins in {games:,} games", "ours, the paper's: standard errors apart; a game", "target")
    for side, (count, theirs) in PAPER.items():
        caves = [paper_cave(side, count, seed) for seed in range(games)]
        seconds, won = timed(sum, (played(cave)[1].outcome == "gold" for cave in caves))
        ours, pooled = won / games, (won + theirs * GAMES) / (games + GAMES)
        error = sqrt(pooled * (1 - pooled) * (1 / games + 1 / GAMES))
        figures = f"{ours:.1%}, {theirs:.1%}: {(ours - theirs) / error:+.1f}"
        target = "3; 40 ms" if side == 30 else "3"
        if side == 5:
            target = "none: we use the counts"
        row(f"{side}×{side}, {count} of each", f"{figures}; {seconds / games * 1e3:.1f} ms", target)


def explored(side: int, seed: int):
    """At the density of the 30×30 row, with no gold to end the search."""
    cave = paper_cave(side, round(32 * side**2 / 30**2), seed)
    return played(Cave(side, side, cave.pits, wumpuses=cave.wumpuses))


def growth() -> None:
    for side, seeds in (30, 20), (100, 5):
        runs = [timed(explored, side, seed) for seed in range(seeds)]
        cost = sum(seconds for seconds, _ in runs) / sum(run[1].cells_visited for _, run in runs)
        row(f"{side}×{side} at that density, a visited cell", f"{cost * 1e6:.0f} µs", "level")
        odds = [timed(risks, agent.beliefs)[0] * 1e3 for _, (agent, _) in runs]
        figures = f"{mean(odds):.0f}, {max(odds):.0f} ms"
        row("the odds of its whole frontier: mean, worst", figures, "100 ms" if side == 30 else "")


def main(full: bool = False) -> None:
    wins(GAMES if full else GAMES // 5)
    growth()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="play 1,000 games a row, not 200")
    main(parser.parse_args().full)
