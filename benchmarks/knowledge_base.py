"""Telling, asking, counting and the odds, at sizes that would show bad growth. In CPU time."""

from _thread import interrupt_main
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from statistics import mean
from threading import Timer
from time import perf_counter

from pysat.solvers import MinisatGH

from benchmarks.measuring import row, seconds
from benchmarks.workloads import exploration_caves
from kb import KnowledgeBase, from_dimacs
from wumpus import Rules, make_agent, run_episode
from wumpus.episode.runner import play
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.odds import risks
from wumpus.world.cave import Cave
from wumpus.world.game import Game

Clauses = list[list[int]]


def three_sat(variables: int, clauses: int, seed: int) -> Clauses:
    random = Random(seed)
    chosen = (random.sample(range(1, variables + 1), 3) for _ in range(clauses))
    return [[n * random.choice([1, -1]) for n in three] for three in chosen]


def dimacs(clauses: Clauses) -> str:
    header = f"p cnf {max(abs(n) for clause in clauses for n in clause)} {len(clauses)}\n"
    return header + "".join(" ".join(map(str, clause)) + " 0\n" for clause in clauses)


def loaded(text: str) -> KnowledgeBase:
    kb = KnowledgeBase()
    kb.tell_all(from_dimacs(text))
    return kb


def hard_questions() -> None:
    """Both sides start cold, and find whether each of five variables can be true and false."""

    def plain(clauses: Clauses) -> list[bool]:
        with MinisatGH(bootstrap_with=clauses) as solver:
            return [solver.solve([sign * n]) for n in range(1, 6) for sign in (1, -1)]

    def ours(kb: KnowledgeBase) -> list[str]:
        return [kb.ask(f"x{n}") for n in range(1, 6)]

    instances = (three_sat(200, 852, seed) for seed in range(16))
    satisfiable = [c for c in instances if MinisatGH(bootstrap_with=c).solve()]
    theirs = sum(seconds(partial(plain, clauses)) for clauses in satisfiable)
    mine = sum(seconds(partial(ours, loaded(dimacs(clauses)))) for clauses in satisfiable)
    figure = f"ask / plain PySAT, {len(satisfiable)} hard 3-SAT bases of 200 variables"
    row(figure, f"{mine:.2f} / {theirs:.2f} s = {mine / theirs:.2f}x", "1.5x")


def interleaved(length: int = 10_000) -> None:
    def plain() -> None:
        with MinisatGH() as solver:
            for n in range(1, length):
                solver.add_clause([-n, n + 1])
                solver.solve([n + 1]), solver.solve([-n - 1])

    def ours() -> None:
        kb = KnowledgeBase()
        for n in range(1, length):
            kb.tell(f"x{n} => x{n + 1}")
            kb.ask(f"x{n + 1}")

    mine, theirs = seconds(ours), seconds(plain)
    figure = f"tell and ask in turn / plain PySAT, a chain of {length:,}"
    row(figure, f"{mine:.1f} / {theirs:.1f} s = {mine / theirs:.2f}x", "1.5x")


def growth(figure: str, job: Callable[[int], Callable[[], object]], size: int = 100_000) -> None:
    small = min(seconds(job(size // 10)) for _ in range(2))
    large = seconds(job(size))
    measured = f"{small:.2f}, {large:.2f} s = {large / small:.1f}x"
    row(f"{figure}: {size // 10:,}, then {size:,}", measured, "about 10x")


def telling(size: int) -> Callable[[], object]:
    kb = KnowledgeBase()
    return lambda: [kb.tell(f"a{n} => b{n} | a{n + 1}") for n in range(size)]


def loading(size: int) -> Callable[[], object]:
    return partial(loaded, dimacs(three_sat(size // 2, size, 0)))


def flat_chain(connective: str, size: int) -> Callable[[], object]:
    kb, text = KnowledgeBase(), f" {connective} ".join(f"x{n}" for n in range(size))
    return lambda: (kb.tell(text), kb.ask("x7"))


def counting(size: int) -> Callable[[], object]:
    return loaded(dimacs([[n, n + 1] for n in range(1, size)])).count


def interruption() -> None:
    kb = loaded(dimacs([[*clause, 601] for clause in three_sat(600, 2700, 0)]))
    for name, job in ("ask", partial(kb.ask, "x601")), ("count", kb.count):
        Timer(1, interrupt_main).start()
        start = perf_counter()
        with suppress(KeyboardInterrupt):
            job()
        delay = perf_counter() - start - 1
        assert delay > 0 and kb.ask("x1", given="x601") == "unknown"
        row(f"Ctrl-C during a hopeless {name} (wall clock)", f"{delay:.2f} s", "1 s")


def frontier_odds(name: str, rules: Rules) -> None:
    """The risks of the whole frontier, at ten steps in a row out of every 500 that bring news."""
    cave = next(exploration_caves(Rules(100, 100, 0.05), 0))
    beliefs, game = Beliefs(rules), Game.start(cave, rules)
    beliefs.update(None, game.percept)
    cold, warm, steps = [], [], 0
    for action, after in play(game._replace(actions_left=10**6), make_agent("logic", rules)):
        if beliefs.update(action, after.percept) and (steps := steps + 1) % 500 < 10:
            (warm if steps % 500 else cold).append(seconds(partial(risks, beliefs)) * 1000)
    assert len(beliefs.visited) > 5000
    row(f"odds of a 100x100 frontier, {name}: worst", f"{max(cold + warm):.0f} ms", "100 ms")
    row("  on average, a step after the last call", f"{mean(warm):.1f} ms")


def tournament(episodes: int = 2000) -> None:
    rules = Rules.named("uci")
    caves = [Cave.random(rules, seed) for seed in range(episodes)]
    taken = seconds(lambda: [run_episode(c, make_agent("odds", rules), rules) for c in caves])
    row("an episode of odds, on the uci mix", f"{taken / episodes * 1000:.1f} ms")


def main() -> None:
    row("figure", "measured", "target")
    hard_questions()
    interleaved()
    growth("sentences told as text", telling)
    growth("DIMACS clauses read and told", loading)
    for connective in "|", "⊕":
        growth(f"terms of a chain of {connective}, told and asked", partial(flat_chain, connective))
    growth("links of a chain, counted", counting)
    interruption()
    frontier_odds("size told", Rules(100, 100, 0.05))
    frontier_odds("size hidden", Rules(None, None, 0.05))
    tournament()


if __name__ == "__main__":
    main()
