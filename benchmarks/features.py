"""Each tool for learning logic on a usual input, and on one about ten times as large.

It is timed through the library, in CPU time, and through the command, by the wall clock. The window
is timed by exporting its frames, which runs the same model and the same drawing.
"""

from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import wall_time
from benchmarks.measuring import row, seconds
from benchmarks.workloads import exploration_caves
from kb import CnfWorking, Inquiry, as_formula
from wumpus import Cave, Rules, load_cave, make_agent, run_episode
from wumpus.exercises.axioms.marking import check_axioms_file
from wumpus.exercises.proofs import check_proof_file
from wumpus.exercises.puzzles.dealing import deal_puzzle
from wumpus.kb_files import load_kb
from wumpus.reasoning.questions import Questions
from wumpus.reasoning.theory import shipped
from wumpus.world.formats import picture_format

SEED = 31_000
SIDES, CHAINS = (4, 13), (100, 1000)


def write_inputs() -> None:
    for side in *SIDES, 8:
        cave = next(exploration_caves(Rules(side, side, 0.05), SEED)) if side > 4 else None
        Path(f"cave{side}.txt").write_text(picture_format.write(cave or load_cave("book")))
        sentences = shipped("classic").ground((side, side))
        Path(f"plain{side}.txt").write_text("\n".join(map(str, sentences)), encoding="utf-8")
        wall_time(f"run --cave cave{side}.txt --trace game{side}.json --quiet")
    for length in CHAINS:
        links = [f"A{n} => A{n + 1}" for n in range(length)]
        Path(f"chain{length}.txt").write_text("\n".join(["A0", *links]))
        Path(f"open{length}.txt").write_text("\n".join(links))
        proof = load_kb(f"chain{length}.txt").explain(f"A{length}")
        Path(f"proof{length}.txt").write_text(str(proof), encoding="utf-8")


def played(agent: str, side: int, axioms: str | None = None):
    cave = load_cave(f"cave{side}.txt")
    player = make_agent(agent, rules := Rules().for_cave(cave), axioms=axioms)
    run_episode(cave, player, rules)
    return player


def several(side: int) -> None:
    rules = Rules(side, side, 0.02, wumpuses=side // 3, golds=3, arrows=3)
    run_episode(Cave.random(rules, SEED), make_agent("odds", rules), rules)


def working(engine: str, length: int) -> str:
    return str(load_kb(f"chain{length}.txt").working(f"A{length}", engine))


def pairs(count: int) -> str:
    return "&".join(f"(A{n}<=>B{n}|C{n})" for n in range(count))


# The command, with {n} for the size; the same through the library; and the two sizes.
FEATURES: list[tuple[str, Callable[[int], object], tuple[int, int]]] = [
    (
        "run --cave cave{n}.txt --axioms plain{n}.txt -q",
        lambda n: played("logic", n, f"plain{n}.txt"),
        SIDES,
    ),
    ("run --cave cave{n}.txt --agent hybrid -q", partial(played, "hybrid"), (4, 8)),
    (
        "run --size {n} --wumpuses {third} --golds 3 --arrows 3 --pits 0.02"
        f" --agent odds --seed {SEED} -q",
        several,
        (10, 32),
    ),
    (
        "check axioms classic --size {n}",
        lambda n: check_axioms_file("classic", Rules(n, n)),
        (4, 8),
    ),
    (
        "check axioms temporal --size {n}",
        lambda n: check_axioms_file("temporal", Rules(n, n)),
        (4, 8),
    ),
    (
        "check proof proof{n}.txt --kb chain{n}.txt",
        lambda n: check_proof_file(f"proof{n}.txt", Inquiry(load_kb(f"chain{n}.txt"))),
        CHAINS,
    ),
    ("cnf {pairs}", lambda n: str(CnfWorking(as_formula(pairs(n)))), (10, 100)),
    ("sat --kb open{n}.txt --count", lambda n: load_kb(f"open{n}.txt").count(), CHAINS),
    ("sat --kb open{n}.txt --all", lambda n: list(load_kb(f"open{n}.txt").models()), CHAINS),
    *(
        (f"ask A{{n}} --kb chain{{n}}.txt --engine {engine}", partial(working, engine), CHAINS)
        for engine in ("truth-table", "resolution", "dpll", "forward", "backward", "walksat")
    ),
    (
        "quiz --students {n} --seed 1 --out quiz{n}",
        lambda n: [deal_puzzle(2, s) for s in range(2 * n)],
        (30, 300),
    ),
    *(
        (
            f"replay game{{n}}.json --export why{{n}}.png --ask OK[2,2] --engine {engine}",
            lambda n, engine=engine: str(
                Questions(played("logic", n).beliefs).working("OK22", engine)
            ),
            SIDES,
        )
        for engine in ("resolution", "dpll", "truth-table")
    ),
]


def main() -> None:
    row("wumpus …", "library; command", "sizes")
    with TemporaryDirectory() as folder, chdir(folder):
        write_inputs()
        for command, call, sizes in FEATURES:
            library = [seconds(partial(call, n)) for n in sizes]
            typed = [command.format(n=n, third=n // 3, pairs=pairs(n)) for n in sizes]
            figures = "{:.3f}, {:.3f} s; {:.2f}, {:.2f} s".format(*library, *map(wall_time, typed))
            row(command.replace("{n}", "N")[:62], figures, "N = {}, {}".format(*sizes))


if __name__ == "__main__":
    main()
