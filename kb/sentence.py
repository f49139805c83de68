"""What a base is told: formulas, each with its origin and its clauses."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from kb.errors import LogicError, ParseError
from kb.syntax.cnf import Clause, to_cnf
from kb.syntax.formula import Formula, Op, literal, signed, symbol
from kb.syntax.printer import is_plain_name

Statement = Any  # text, a Formula, a Sentence or a sympy expression
Variable = Hashable  # a symbol's name; anything else is a helper variable, which no user sees
Literal = tuple[Variable, bool]
Model = dict[str, bool]

_SHORT = 200  # characters: a text that is worth caching, and that a message shows whole


class Schema:
    """A formula that is put into CNF once, and can then be told about any symbols.

    With `rule = Schema(a.implies(b))`, the sentence `rule(("Rain", "Wet"))` is Rain → Wet.
    The formula's own symbols, here a and b, are its `places`.
    """

    def __init__(self, formula: Formula, origin: str = "") -> None:
        self.formula, self.origin = formula, origin
        self.places = formula.symbols()

    def __call__(self, symbols: tuple[str, ...], about: tuple[Any, ...] = ()) -> "Sentence":
        """`symbols` are distinct, one for each place; `about` fills the {} in the origin."""
        return Sentence(self, symbols, about)

    @cached_property
    def clauses(self) -> list[Clause]:
        """The formula in CNF. The places are numbered from 1, and any helper variables follow."""
        return to_cnf(self.formula, self.places)[0]

    @cached_property
    def sign(self) -> bool | None:
        """True if the formula is a symbol, False if it is a negated one, and otherwise None."""
        inner, sign = signed(self.formula)
        return sign if inner.op is Op.SYMBOL else None

    @cached_property
    def helpers(self) -> int:
        """How many helper variables the clauses have."""
        highest = max((abs(n) for clause in self.clauses for n in clause), default=0)
        return max(0, highest - len(self.places))


class Sentence:
    """A formula that can be told: a schema, with a symbol in each of its places."""

    __slots__ = ("about", "schema", "symbols")

    def __init__(self, schema: Schema, symbols: tuple[str, ...], about: tuple[Any, ...] = ()):
        self.schema, self.symbols, self.about = schema, symbols, about

    @staticmethod
    def of(statement: Statement, origin: str = "") -> "Sentence":
        """Any statement as a sentence."""
        if isinstance(statement, Sentence):
            return statement
        if isinstance(statement, str) and len(statement) <= _SHORT and not is_plain_name(statement):
            from kb.syntax.parser import shape_of

            # Texts that differ only in their names are parsed and put into CNF once.
            with suppress(ParseError):  # it is raised below, about the text as it was typed
                if shaped := shape_of(statement):
                    shape, symbols = shaped
                    return Sentence(_schema_of(shape), symbols, (origin,))
        schema = _schema_of(as_formula(statement))
        return Sentence(schema, schema.places, (origin,))

    @property
    def formula(self) -> Formula:
        """The schema's formula, with this sentence's symbols in its places."""
        if self.symbols == self.schema.places:
            return self.schema.formula
        return self.schema.formula.renamed(dict(zip(self.schema.places, self.symbols, strict=True)))

    @property
    def origin(self) -> str:
        """Where the sentence comes from, in words. It may be empty."""
        return self.schema.origin.format(*self.about) if self.about else self.schema.origin

    def variables(self) -> tuple[Variable, ...]:
        """What the numbers in the schema's clauses stand for: the symbols, then new helpers."""
        if not self.schema.helpers:
            return self.symbols
        return (*self.symbols, *(object() for _ in range(self.schema.helpers)))

    def cited(self) -> str:
        """The sentence with its origin, for a message. A long one is cut short."""
        text = str(self)
        text = text if len(text) <= _SHORT else text[:_SHORT] + "…"
        return f"{text}   ({self.origin})" if self.origin else text

    def __str__(self) -> str:
        return str(self.formula)

    def __repr__(self) -> str:
        return f"Sentence({str(self)!r})"


_FACTS = {value: Schema(literal("A", value), "{}") for value in (True, False)}


def fact(name: str, value: bool = True, origin: str = "") -> Sentence:
    """The sentence that gives a symbol this value."""
    return _FACTS[value]((name,), (origin,))


def as_formula(statement: Statement) -> Formula:
    """Any statement as a formula. The parser and sympy are imported only if they are needed."""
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


def to_sympy(statement: Statement) -> Any:
    """Any statement as a sympy expression. sympy simplifies a little as it builds one."""
    from kb.syntax import sympy_bridge

    return sympy_bridge.to_sympy(as_formula(statement))


def as_statements(statements: Iterable[Statement]) -> Sequence[Statement]:
    """The statements as a sequence. One on its own will do, and so will a model's dict."""
    if isinstance(statements, (tuple, list)):
        return statements
    if isinstance(statements, Mapping):
        return [_with_value(key, value) for key, value in statements.items()]
    alone = isinstance(statements, str) or not hasattr(statements, "__iter__")
    return [statements] if alone else list(statements)


def _with_value(key: Statement, value: object) -> Formula:
    """The literal for one entry of a model. A text is a symbol's name, as `model` returns it."""
    if value not in (True, False):
        raise LogicError(f"{key} can be given as True or False, not as {value!r:.40}")
    formula = symbol(key) if isinstance(key, str) else as_formula(key)
    return formula if value else ~formula


def as_literal(statement: Statement, definitions: list[Sentence]) -> Literal:
    """A literal that is true just when the statement is, since a solver can assume only literals.

    A compound statement gets a helper variable, and `helper ↔ statement` is added to `definitions`.
    """
    if isinstance(statement, str) and is_plain_name(statement):
        return statement, True
    sentence = Sentence.of(statement)
    if sentence.schema.sign is not None:
        return sentence.symbols[0], sentence.schema.sign
    helper: Any = sentence.schema, sentence.symbols  # the same statement gets the same helper
    definitions.append(Sentence(_definition_of(sentence.schema), (helper, *sentence.symbols)))
    return helper, True


class Numbers(dict[Variable, int]):
    """The number by which the solver knows each variable. A new one gets the next."""

    def __missing__(self, variable: Variable) -> int:
        number = self[variable] = len(self) + 1
        return number


def clauses_of(sentences: Iterable[Sentence], numbers: Mapping[Variable, int]) -> list[Clause]:
    """The sentences as clauses for a solver, in which each variable is its number."""
    clauses = []
    for sentence in sentences:
        clauses += renumbered(sentence.schema.clauses, [numbers[v] for v in sentence.variables()])
    return clauses


def renumbered(clauses: Iterable[Clause], numbers: Sequence[int]) -> list[Clause]:
    """The clauses with the first of the numbers for variable 1, the second for 2, and so on."""
    return [tuple([numbers[n - 1] if n > 0 else -numbers[-n - 1] for n in c]) for c in clauses]


@lru_cache(maxsize=2**8)
def _schema_of(statement: str | Formula) -> Schema:
    """The schema of a statement. Each sentence made from it fills in its own origin."""
    return Schema(as_formula(statement), "{}")


@lru_cache(maxsize=2**8)
def _definition_of(schema: Schema) -> Schema:
    """The schema of `helper ↔ formula`. The helper's place has a name that no symbol can have."""
    return Schema(symbol("").iff(schema.formula))
