"""An axiom is a formula with index variables. Grounding it gives a sentence for each cell and time.

Propositional logic has no "for all", so `B[x,y] <=> …` must be told once for every x and y.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from kb import COUNTING, FALSE, TRUE, Formula, Op, Schema, Sentence, any_of, symbol
from wumpus.world.grid import Cell, Size, inside

EVERY = "*"  # an index that spreads over the whole cave

_schema = lru_cache(maxsize=2**10)(Schema)  # so that the four corners, say, share one


class Index(NamedTuple):
    """A variable with a number added, such as x-1. A constant has the variable ""."""

    variable: str
    offset: int = 0

    def __str__(self) -> str:
        if not self.variable:
            return str(self.offset)
        return f"{self.variable}{self.offset:+}" if self.offset else self.variable


class Term(NamedTuple):
    """A symbol whose indices may have variables, such as P[x-1,y]."""

    kind: str
    indices: tuple[Index, ...]

    @property
    def time(self) -> Index | None:
        """The index that is a time, as in L[x,y,t] and Shoot[t], if there is one."""
        return self.indices[-1] if len(self.indices) in (1, 3) else None

    def ground(self, values: Mapping[str, int], size: Size) -> str | bool:
        """Its name for these values of the variables, or else its fixed truth value."""
        at = [values.get(variable, 0) + offset for variable, offset in self.indices]
        if len(at) > 1 and not inside((at[0], at[1]), size):
            return False
        if self.kind == "In":
            return True
        return f"{self.kind}[{','.join(map(str, at))}]" if at else self.kind

    def __str__(self) -> str:
        return f"{self.kind}[{','.join(map(str, self.indices))}]" if self.indices else self.kind


class Instance(Sentence):
    """A sentence that was made by grounding an axiom."""

    __slots__ = ("axiom",)

    def __init__(
        self, axiom: "Axiom", schema: Schema, symbols: tuple[str, ...], at: tuple[int, ...]
    ) -> None:
        self.axiom, self.schema, self.symbols, self.about = axiom, schema, symbols, at

    @property
    def why_false_appears(self) -> str:
        """A sentence to explain a `false` that stands where the axiom has a symbol, if one does."""
        if FALSE not in self.formula.walk() or FALSE in self.axiom.formula.walk():
            return ""
        values = zip("xy", self.about, strict=False)
        chosen = ", ".join(f"{name}={n}" for name, n in values if name in self.axiom.variables)
        words = "cell is outside the cave, so its symbol is false."
        return f"With {chosen}, a {words}" if chosen else f"A {words}"


class Axiom:
    """One line of an axiom file. `terms` says what each symbol of the formula stands for."""

    def __init__(self, line: int, formula: Formula, terms: dict[str, Term], comment: str) -> None:
        self.line, self.formula, self.terms = line, formula, terms
        self.origin = comment or f"line {line}"
        self.variables = {index.variable for term in terms.values() for index in term.indices}
        self.times = [term.time for term in terms.values() if term.time]
        self._schemas: dict[tuple[object, ...], Schema] = {}
        self._spread_out: dict[Size, tuple[Formula, dict[str, Term]]] = {}

    def instances(self, size: Size, t: int = 0) -> Iterator[Instance]:
        """The instances for every cell, with the variable t at the given time."""
        columns = range(1, size[0] + 1) if "x" in self.variables else [0]
        rows = range(1, size[1] + 1) if "y" in self.variables else [0]
        return (self.instance((x, y), size, t) for y, x in product(rows, columns))

    def instances_ending_at(self, time: int, size: Size) -> Iterator[Instance]:
        """The instances whose latest time is this one. None of them names a time before 0."""
        offsets = [offset for variable, offset in self.times if variable]
        constants = [offset for variable, offset in self.times if not variable]
        for t in range(time - min(offsets, default=0) + 1) if offsets else [0]:
            named = constants + [t + offset for offset in offsets]
            if named and min(named) >= 0 and max(named) == time:
                yield from self.instances(size, t)

    def instance(self, cell: Cell, size: Size, t: int = 0) -> Instance:
        """One instance. Those that differ only in their names share a schema, and so their CNF."""
        if EVERY in self.variables and size not in self._spread_out:
            self._spread_out[size] = self._spread(size)
        formula, terms = self._spread_out.get(size, (self.formula, self.terms))
        values = {"x": cell[0], "y": cell[1], "t": t}
        grounded = {name: term.ground(values, size) for name, term in terms.items()}
        places: dict[str, str] = {}  # each ground symbol, and the place that it has in the schema
        for ground in grounded.values():
            if isinstance(ground, str):
                places.setdefault(ground, str(len(places)))
        meanings = {n: places[g] if isinstance(g, str) else g for n, g in grounded.items()}
        key = (formula, *meanings.values())
        if key not in self._schemas:
            shape = _substituted(formula, meanings)
            self._schemas[key] = _schema(shape, self._origin_of_instance())
        return Instance(self, self._schemas[key], tuple(places), (*cell, t))

    def _origin_of_instance(self) -> str:
        """The origin, with {0}, {1} and {2} for the values of x, y and t."""
        origin = self.origin.replace("{", "{{").replace("}", "}}")
        if {"x", "y"} <= self.variables:
            origin += " for ({0},{1})"
        elif "x" in self.variables:
            origin += " for column {0}"
        elif "y" in self.variables:
            origin += " for row {1}"
        return origin + " at time {2}" if "t" in self.variables else origin

    def _spread(self, size: Size) -> tuple[Formula, dict[str, Term]]:
        """The formula with each * written out for a cave of this size, and its terms."""
        terms = dict(self.terms)

        def copies(part: Formula) -> Iterator[Formula]:
            own = {name: terms[name] for name in part.symbols()}
            columns, rows = (range(1, n + 1) for n in spread_of(own.values(), size))
            for y, x in product(rows, columns):
                fixed = {name: _fixed(term, x, y) for name, term in own.items()}
                terms.update({str(term): term for term in fixed.values()})
                yield part.renamed({name: str(term) for name, term in fixed.items()})

        def spread(part: Formula, args: list[Formula]) -> Formula:
            if not spreads(part):
                return part.with_args(args)
            members = [copy for arg in args for copy in copies(arg)]
            return any_of(*members) if part.op is Op.OR else part.with_args(members)

        formula = self.formula.fold(spread)
        return formula, {name: terms[name] for name in formula.symbols()}

    def __str__(self) -> str:
        return str(self.formula)


def spreads(formula: Formula) -> bool:
    """Is this `any(…)` or a counting connective, inside which * spreads over the cave?"""
    return formula.op in COUNTING or (formula.op is Op.OR and formula.name == "any")


def spread_of(terms: Iterable[Term], size: Size) -> Size:
    """Over how many columns and rows a formula with these terms spreads."""
    starred = {at for term in terms for at, i in enumerate(term.indices) if i.variable == EVERY}
    return (size[0] if 0 in starred else 1), (size[1] if 1 in starred else 1)


def _fixed(term: Term, x: int, y: int) -> Term:
    """The term with x for a * in its first index, and y for a * in its second."""
    indices = [
        Index("", value + index.offset) if index.variable == EVERY else index
        for index, value in zip(term.indices, (x, y, 0), strict=False)
    ]
    return Term(term.kind, tuple(indices))


def _substituted(formula: Formula, meanings: Mapping[str, str | bool]) -> Formula:
    """Put another symbol or a truth value for each symbol. A false one is left out of a list."""

    def substitute(part: Formula, args: list[Formula]) -> Formula:
        if part.op is Op.SYMBOL:
            meaning = meanings[part.name]
            return symbol(meaning) if isinstance(meaning, str) else TRUE if meaning else FALSE
        if part.op is Op.OR:
            return any_of(*(arg for arg in args if arg != FALSE))
        if part.op in COUNTING:
            args = [arg for arg in args if arg != FALSE]
        return part.with_args(args)

    return formula.fold(substitute)
