"""What a base is told: formulas with their origins and their clauses."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Any

from kb.components.constraint import Constraint, Literal, Variable, compact, pattern, unit
from kb.errors import ParseError
from kb.syntax.cnf import to_cnf
from kb.syntax.formula import Formula, Op, exactly_one, signed, symbol
from kb.syntax.printer import is_plain_name

Statement = Any  # text, a Formula or a sympy expression

_MOST_PLACES = 8  # in a pattern of several clauses; a wider sentence is stored clause by clause
_SHORT = 200  # characters; such a text may well recur with other names, and fits in a message


def as_formula(statement: Statement) -> Formula:
    """The parser and sympy are slow to import, so they are loaded only for what needs them."""
    if isinstance(statement, Formula):
        return statement
    if isinstance(statement, Sentence):
        return statement.formula
    if not isinstance(statement, str):
        from kb.syntax.sympy_bridge import from_sympy

        return from_sympy(statement)
    if is_plain_name(statement):
        return symbol(statement)
    from kb.syntax.parser import parse

    return parse(statement)


def several(statements: Iterable[Statement]) -> Sequence[Statement]:
    """The statements as a sequence. One on its own will do as well."""
    if isinstance(statements, tuple):
        return statements
    alone = isinstance(statements, str) or not hasattr(statements, "__iter__")
    return [statements] if alone else list(statements)


def as_literal(statement: Statement, definitions: list[Constraint]) -> Literal:
    """A literal that is true just when the statement is. A new variable adds its definition."""
    if isinstance(statement, str) and is_plain_name(statement):
        return statement, True
    formula, sign = signed(as_formula(statement))
    if formula.op is Op.SYMBOL:
        return formula.name, sign
    schema, variable = Schema(symbol("").iff(formula)), object()
    definitions += schema.constraints((variable, *schema.places[1:]))
    return variable, sign


def to_sympy(statement: Statement) -> Any:
    """The statement as a sympy expression. sympy simplifies a little as it builds one."""
    from kb.syntax import sympy_bridge

    return sympy_bridge.to_sympy(as_formula(statement))


class Schema:
    """A formula put into CNF once, to be told about any symbols: a stand-in for a quantifier.

    With `rule = Schema(a.implies(b))`, the sentence `rule(("Rain", "Wet"))` is Rain → Wet.
    """

    def __init__(self, formula: Formula, origin: str = "") -> None:
        self.formula, self.origin = formula, origin
        self.places = formula.symbols()
        clauses, variables = to_cnf(formula, self.places)
        self.helpers = variables - len(self.places)
        narrow = not self.helpers and variables <= _MOST_PLACES
        self.whole = pattern(tuple(clauses)) if narrow else None
        self.pieces = () if narrow else [compact([clause]) for clause in clauses]

    def __call__(self, symbols: tuple[str, ...], about: tuple[Any, ...] = ()) -> "Sentence":
        """`symbols` are distinct, one for each place; `about` fills the {} in the origin."""
        return Sentence(self, symbols, about)

    def constraints(self, variables: tuple[Variable, ...]) -> Sequence[Constraint]:
        if self.whole:
            return ((self.whole, variables),)
        variables += tuple(object() for _ in range(self.helpers))
        return [(shape, tuple([variables[i] for i in places])) for shape, places in self.pieces]


class Sentence:
    __slots__ = ("about", "schema", "symbols")

    def __init__(self, schema: Schema, symbols: Sequence[str], about: tuple[Any, ...] = ()) -> None:
        self.schema, self.symbols, self.about = schema, symbols, about

    @staticmethod
    def of(statement: Statement, origin: str = "") -> "Sentence":
        if isinstance(statement, Sentence):
            return statement
        if isinstance(statement, str) and len(statement) <= _SHORT and not is_plain_name(statement):
            from kb.syntax.parser import shape_of

            with suppress(ParseError):  # it is raised below, about the text as it was typed
                if shaped := shape_of(statement):
                    return _schema_of(shaped[0])(shaped[1], (origin,))
        schema = Schema(as_formula(statement), origin)
        return schema(schema.places)

    @property
    def formula(self) -> Formula:
        if self.symbols == self.schema.places:
            return self.schema.formula
        return self.schema.formula.renamed(dict(zip(self.schema.places, self.symbols, strict=True)))

    @property
    def origin(self) -> str:
        """Where the sentence comes from, in words. It may be empty."""
        return self.schema.origin.format(*self.about) if self.about else self.schema.origin

    def constraints(self) -> Sequence[Constraint]:
        """Its clauses, with helper variables that are new on each call."""
        whole, variables = self.schema.whole, tuple(self.symbols)
        return ((whole, variables),) if whole else self.schema.constraints(variables)

    def as_it_stands(self) -> "Sentence":
        """The sentence, safe from being widened later."""
        return self

    def cited(self) -> str:
        """With its origin, for a message. A long one is cut short."""
        text = str(self)
        text = text if len(text) <= _SHORT else text[:_SHORT] + "…"
        return f"{text}   ({self.origin})" if self.origin else text

    def __str__(self) -> str:
        return str(self.formula)

    def __repr__(self) -> str:
        return f"Sentence({str(self)!r})"


@lru_cache(maxsize=2**8)
def _schema_of(shape: str) -> Schema:
    """Texts that differ only in their names are parsed and put into CNF once."""
    return Schema(as_formula(shape), "{}")


def constraints_of(sentences: Iterable[Sentence]) -> list[Constraint]:
    constraints: list[Constraint] = []
    for sentence in sentences:
        constraints += sentence.constraints()
    return constraints


_whole, _one, _rest = symbol("whole"), symbol("one"), symbol("rest")
SPLIT = Schema(_whole.iff(_one | _rest) & ~(_one & _rest))


class OneOf(Sentence):
    """`exactly_one(a, b, …, rest)`, where `rest` stands for the members not yet named.

    `KnowledgeBase.widen` names one more. This is how a sentence about a million symbols can be
    told without listing them.
    """

    __slots__ = ("_places", "candidates", "members", "rest")

    def __init__(self, rest: str, origin: str) -> None:
        self.members: list[str] = []
        self.candidates: list[str] = []  # those not plainly false when they were named
        self.rest, self.about = rest, (origin,)
        self._places: dict[str, int] = {}

    def places(self) -> dict[str, int]:
        """Where each member stands. Only proofs need that, so it is brought up to date here."""
        known = len(self._places)
        self._places.update(zip(self.members[known:], count(known)))
        return self._places

    def names(self, name: str) -> bool:
        return name in self.places() or name == self.rest

    def as_it_stands(self) -> "OneOf":
        twin = OneOf(self.rest, self.origin)
        twin.members, twin.candidates = self.members.copy(), self.candidates.copy()
        twin._places = self._places.copy()
        return twin

    @property
    def symbols(self) -> Sequence[str]:  # type: ignore[override]
        return (*self.members, self.rest)

    @property
    def formula(self) -> Formula:
        return exactly_one(*map(symbol, self.symbols))

    @property
    def origin(self) -> str:
        return str(self.about[0])

    def constraints(self) -> Sequence[Constraint]:
        """A chain: each link splits what is left into one member and the rest."""
        links: list[Constraint] = []
        rest: Variable = self.rest
        for member in reversed(self.members):
            whole = object()
            links += SPLIT.constraints((whole, member, rest))
            rest = whole
        return [unit(rest, True), *reversed(links)]
