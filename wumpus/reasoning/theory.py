"""A theory: the axioms of one file. The file is parsed, never run."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import prod
from pathlib import Path

from kb import COUNTING, Formula, LogicError, Op, Sentence, with_bounds
from wumpus.errors import InputError
from wumpus.files import ASSETS, read_text
from wumpus.reasoning.axiom_reader import axiom_lines, read_axiom
from wumpus.reasoning.axioms import Axiom, Instance, Term, spread_of, spreads
from wumpus.wording import first_few
from wumpus.world.grid import Size

SHIPPED = ASSETS / "axioms"

MAX_CELLS = 400  # of a cave in which a user's theory is told
MAX_SENTENCES = 200_000  # from one file, for one moment
MAX_SYMBOLS = 1_000_000  # in all those sentences, counted each time that they appear

MOST_NAMED = 12  # lines, and pieces of evidence, that a message names
_COUNTER_CELL = 10  # "k of n" is told as a table of k × (n − k) cells, each of so many symbols


@dataclass(frozen=True, eq=False)
class Theory:
    """The axioms of a file, and the file's name for messages."""

    name: str
    axioms: tuple[Axiom, ...]
    text: str  # of the file, for a trace to keep

    @property
    def has_time(self) -> bool:
        """Does any axiom name a time?"""
        return any(axiom.times for axiom in self.axioms)

    @cached_property
    def has_dead(self) -> bool:
        """Does it say of each cell whether a wumpus lies dead there?"""
        return any(term.kind == "Dead" for axiom in self.axioms for term in axiom.terms.values())

    def ground(self, size: Size) -> Iterator[Instance]:
        """Every instance of the axioms that name no time."""
        self.check_size(size)
        for axiom in self.axioms:
            if not axiom.times:
                yield from axiom.instances(size)

    def ground_at(self, time: int, size: Size) -> Iterator[Instance]:
        """Every instance whose latest time is this one: what to tell as the game reaches it."""
        for axiom in self.axioms:
            yield from axiom.instances_ending_at(time, size)

    def blame(self, contradictory: Sequence[Sentence]) -> str:
        """Say which lines of the file are among some sentences that cannot all be true."""
        lines = sorted({one.axiom.line for one in contradictory if isinstance(one, Instance)})
        origins = (one.origin for one in contradictory if not isinstance(one, Instance))
        evidence = list(dict.fromkeys(origins))
        named = f"{'lines' if lines[1:] else 'line'} {first_few(lines, MOST_NAMED)} of {self.name}"
        if evidence:
            return f"{named} cannot be true, given the evidence: {first_few(evidence, MOST_NAMED)}"
        return f"{named} cannot {'all ' if lines[1:] else ''}be true"

    def check_size(self, size: Size) -> None:
        """Refuse a file that would expand past the limits in a cave of this size."""
        sentences = symbols = 0
        for axiom in self.axioms:
            instances = prod(n for v, n in zip("xy", size, strict=True) if v in axiom.variables)
            sentences += instances
            symbols += instances * _length(axiom, size)
            if sentences > MAX_SENTENCES or symbols > MAX_SYMBOLS:
                raise InputError(
                    f"{self.name}: line {axiom.line}: in a {size[0]}×{size[1]} cave, the file "
                    f"expands past the limit of {MAX_SENTENCES:,} sentences "
                    f"or {MAX_SYMBOLS:,} symbols"
                )


def shipped_names() -> list[str]:
    """The names of the axiom files that come with the program."""
    return sorted(path.stem for path in SHIPPED.glob("*.txt"))


@lru_cache
def shipped(name: str) -> Theory:
    """A theory that comes with the program, such as `classic`."""
    return parse_axioms(read_text(SHIPPED / f"{name}.txt"), f"{name}.txt")


def load_axioms(path: str | Path | Theory) -> Theory:
    """The theory in a file, or a shipped one by name."""
    if isinstance(path, Theory):
        return path
    if isinstance(path, str) and not os.path.isfile(path):
        if (name := path.lower().removesuffix(".txt")) in shipped_names():
            return shipped(name)
        if path.replace("-", "").isalpha():
            raise InputError(f"{path} is neither a file nor one of {', '.join(shipped_names())}")
    return parse_axioms(read_text(path), str(path))


@lru_cache(maxsize=16)
def with_counts(theory: Theory, wumpuses: int, pits: int | None) -> Theory:
    """The theory with the numbers of the rules in place of the names WUMPUSES and PITS."""
    counts = {"WUMPUSES": wumpuses} if pits is None else {"WUMPUSES": wumpuses, "PITS": pits}
    axioms = []
    for axiom in theory.axioms:
        named = [part.name for part in axiom.formula.walk() if _has_named_bound(part)]
        if unknown := [name for name in named if name not in counts]:
            raise InputError(
                f"{theory.name}: line {axiom.line}: {unknown[0]} is not a number of these rules; "
                "write a number, WUMPUSES or, where pits are counted, PITS"
            )
        filled = with_bounds(axiom.formula, counts)
        axioms.append(Axiom(axiom.line, filled, axiom.terms, axiom.origin) if named else axiom)
    return theory if tuple(axioms) == theory.axioms else replace(theory, axioms=tuple(axioms))


def _has_named_bound(formula: Formula) -> bool:
    return formula.op in COUNTING and formula.name.isidentifier()


@lru_cache(maxsize=16)
def parse_axioms(text: str, name: str) -> Theory:
    """The theory that the text states, an axiom on each line."""
    lines = axiom_lines(text)
    if not lines:
        raise InputError(f"{name}: there is no axiom in the file")
    if len(lines) > MAX_SENTENCES:
        number = lines[MAX_SENTENCES][0]
        raise InputError(f"{name}: line {number}: this passes the limit of {MAX_SENTENCES:,} lines")
    axioms = []
    for number, formula, comment in lines:
        try:
            axioms.append(read_axiom(number, formula, comment))
        except (InputError, LogicError) as error:
            raise InputError(f"{name}: line {number}: {error}") from None
    return Theory(name, tuple(axioms), text)


def _length(axiom: Axiom, size: Size) -> int:
    """How many symbols one instance has, once each * and each count is written out."""

    def measure(part: Formula, args: list[tuple[int, list[Term]]]) -> tuple[int, list[Term]]:
        if part.op is Op.SYMBOL:
            return 1, [axiom.terms[part.name]]
        if spreads(part):
            copies = [(prod(spread_of(terms, size)), length) for length, terms in args]
            members, bound = sum(n for n, _ in copies), int(part.name) if part.name.isdigit() else 0
            counter = _COUNTER_CELL * bound * max(0, members - bound)
            return sum(n * length for n, length in copies) + counter, []
        return sum(length for length, _ in args), [term for _, terms in args for term in terms]

    return axiom.formula.fold(measure)[0]
