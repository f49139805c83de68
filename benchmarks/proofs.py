"""Proofs, counter-examples, counts and odds: in caves small and large, and on hard formulas."""

from collections.abc import Iterator
from itertools import combinations, islice
from random import Random
from statistics import mean

from pysat.examples.optux import OptUx
from pysat.formula import WCNF

from benchmarks.knowledge_base import three_sat
from benchmarks.measuring import row, timed
from benchmarks.tools import explored
from kb import Answer, KnowledgeBase, Sentence, as_formula, to_sympy
from kb.proof import Explanation
from kb.sentence import Numbers, clauses_of
from wumpus import Cave, Episode, Rules, make_agent, run_episode
from wumpus.agents.logic import LogicAgent
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.questions import Questions
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.game import Game
from wumpus.world.grid import cells, neighbours


def beliefs_along(episode: Episode) -> Iterator[Beliefs]:
    beliefs = Beliefs(episode.rules)
    beliefs.update(None, Game.start(episode.cave, episode.rules).percept)
    yield beliefs
    yield from (beliefs for action, game in episode.moves() if beliefs.update(action, game.percept))


def report(figure: str, times: list[float], target: str = "") -> None:
    measured = f"{mean(times) * 1e3:.1f} / {max(times) * 1e3:.1f} ms"
    row(f"{figure} ({len(times):,}): mean / worst", measured, target)


def fewest_premises(questions: Questions, why: Explanation) -> int:
    """The true minimum, by PySAT's own search."""
    numbers, problem = Numbers(), WCNF()
    denial = Sentence.of(~why.query if why.answer else why.query)
    problem.extend(list(map(list, clauses_of([denial], numbers))))
    for sentence in questions.kb.sentences + questions.beliefs.given_for(why.query):
        switch = numbers[object()]
        problem.extend([[-switch, *clause] for clause in clauses_of([sentence], numbers)])
        problem.append([switch], weight=1)
    with OptUx(problem) as search:
        return len(search.compute())


def small_caves() -> None:
    rules, random = Rules(), Random(0)
    proofs, examples, excess = [], [], []
    names = [name for cell in cells((4, 4)) for name in symbols(cell)[:5]]
    for seed in range(30):
        episode = run_episode(Cave.random(rules, seed), make_agent("logic", rules), rules)
        for questions in map(Questions, beliefs_along(episode)):
            for name in random.sample(names, 20):
                seconds, why = timed(questions.explain, name)
                (examples if why.answer is Answer.UNKNOWN else proofs).append(seconds)
                if 2 < len(why.premises) < 10 and random.random() < 0.1:
                    excess.append(len(why.premises) - fewest_premises(questions, why))
    report("4×4, a proof", proofs, "20 ms")
    report("4×4, two models", examples)
    row("4×4, proofs with the fewest premises possible", f"{excess.count(0)} of {len(excess)}")


def large_cave(side: int, target: str) -> None:
    tour, random = explored(side), Random(0)
    along = beliefs_along(tour)
    beliefs = next(islice(along, tour.cells_visited * 9 // 10, None))
    questions, name = Questions(beliefs), f"{side}×{side}"
    first = timed(questions.explain_cell, beliefs.cell)[0]
    figure = f"{name}, {len(beliefs.kb.sentences):,} sentences: first proof"
    row(figure, f"{first * 1e3:.0f} ms", target)
    proofs, examples, odds = [], [], []
    for _ in islice(along, 12):
        places = [*beliefs.asked, *random.sample(list(beliefs.unproved.values()), 2)]
        places.append((random.randint(1, side), random.randint(1, side)))
        for query in (random.choice(symbols(cell)[:5]) for cell in places):
            seconds, why = timed(questions.explain, query)
            if why.answer is Answer.UNKNOWN:
                examples.append(seconds + timed(questions.caves, why)[0])
                odds.append(timed(questions.odds, query)[0])
            else:
                proofs.append(seconds)
    report(f"{name}, later proofs", proofs, target)
    report(f"{name}, two caves", examples)
    report(f"{name}, odds", odds)
    unseen = [symbols(cell) for cell in cells((side, side)) if cell not in beliefs.way.in_view]
    queries = [random.choice(cell[:5]) for cell in random.sample(unseen, 10)]
    report(f"{name}, ask about an unseen cell", [timed(questions.ask, q)[0] for q in queries])
    questions.tell(unseen[0].pit)
    report(f"{name}, ask after a tell", [timed(questions.ask, q)[0] for q in queries])
    report(f"{name}, count", [timed(questions.count, q)[0] for q in queries[:3]])


def whole_cave(side: int) -> None:
    """The wumpus is walled in by pits, so it is placed only by clearing every other cell."""
    rules, corner = Rules(side, side), (side, side)
    pits = {(x, y) for x in range(5, side - 3, 5) for y in range(5, side - 3, 5)}
    cave = Cave(side, side, pits | set(neighbours(corner, corner)), corner)
    run_episode(cave, agent := LogicAgent(rules), rules)
    explained(
        f"{side}×{side}, the wumpus by elimination", Questions(agent.beliefs), f"W{[*corner]}"
    )


def explained(figure: str, base: KnowledgeBase | Questions, query: str) -> None:
    seconds, why = timed(base.explain, query)
    outcome = f"{len(why.steps):,} steps" if why.steps else why.answer
    outcome += ", at a limit" if why.limit else ""
    row(figure, f"{seconds * 1e3:,.0f} ms, {outcome}")


def hard(figure: str, sentences: list[str], query: str) -> None:
    kb = KnowledgeBase()
    for sentence in sentences:
        kb.tell(sentence)
    explained(figure, kb, query)


def long_formulas(size: int) -> None:
    chain = ["X0", *(f"X{n} => X{n + 1}" for n in range(size))]
    hard(f"a chain of {size:,} implications", chain, f"X{size}")
    names = [f"X{n}" for n in range(size)]
    one, figure = f"exactly_one({', '.join(names)})", f"exactly one of {size:,}"
    hard(f"{figure}: not two", [one], "X1 => ~X2")
    hard(f"{figure}: the last one left", [one, *(f"~{name}" for name in names[1:])], "X0")
    row(f"{figure}: to sympy", f"{timed(to_sympy, as_formula(one))[0] * 1e3:,.0f} ms")


def hard_formulas() -> None:
    hard("a chain of 101 exclusive ors", [f"X{n} ⊕ X{n + 1}" for n in range(101)], "X0 ⊕ X101")
    for holes in 3, 5, 7:
        perches = [" | ".join(f"p{p}h{h}" for h in range(holes)) for p in range(holes + 1)]
        pairs = combinations(range(holes + 1), 2)
        apart = [f"~p{a}h{h} | ~p{b}h{h}" for a, b in pairs for h in range(holes)]
        hard(f"{holes + 1} pigeons, {holes} holes", perches[1:] + apart, perches[0])
    for variables in 20, 50, 150:
        clauses = three_sat(variables, variables * 5, 0)
        texts = [" | ".join(["Q", *(f"{'~' * (n < 0)}x{abs(n)}" for n in c)]) for c in clauses]
        hard(f"random 3-SAT, {variables} variables", texts, "Q")


def main() -> None:
    row("figure (CPU time)", "measured", "target")
    Questions(Beliefs(Rules())).explain("P22 | ~P22")  # loads the parser
    to_sympy("A")
    small_caves()
    large_cave(100, "100 ms")
    large_cave(316, "")
    whole_cave(32)
    whole_cave(100)
    long_formulas(1000)
    long_formulas(10_000)
    hard_formulas()


if __name__ == "__main__":
    main()
