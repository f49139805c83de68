"""Formulas as text that parses back to the same formula."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from kb.syntax.connectives import Op
from kb.syntax.names import RESERVED, SUBSCRIPTS, SUPERSCRIPTS
from kb.syntax.typesetting import STYLED

# Few readers recall the order of ∧, ⊕ and ∨, or of → and ↔. Equal strengths get brackets.
_STRENGTH = {Op.IFF: 1, Op.IMPLIES: 1, Op.OR: 2, Op.XOR: 2, Op.AND: 2, Op.NOT: 3}
_LONG_CHAIN = 10  # arrows


class Tree(Protocol):
    """All that the printer needs to know of a Formula."""

    @property
    def op(self) -> Op: ...
    @property
    def name(self) -> str: ...
    @property
    def args(self) -> Sequence["Tree"]: ...


_PLAIN = re.compile(r"([^\W\d]\w*)(?:\[[\w,.*+-]+\])?")


def is_plain_name(name: str) -> bool:
    """Whether the name, with no quotes, would be read as just that symbol."""
    match = _PLAIN.fullmatch(name)
    if not match or match[1].lower() in RESERVED:
        return False
    return name.isascii() or not re.search(f"[{SUBSCRIPTS}{SUPERSCRIPTS}{STYLED}]", name)


def quoted(name: str) -> str:
    """The name as it is typed: in double quotes, unless it is plain."""
    return name if is_plain_name(name) else '"' + name.replace('"', '""') + '"'


def show(
    formula: Tree, name: Callable[[str], str] = quoted, mark: Callable[[str], str] = str
) -> str:
    """The formula as text.

    For another notation, such as LaTeX, `name` spells each symbol and `mark` all else.
    """
    pieces = []
    stack: list[Tree | str] = [formula]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            pieces.append(mark(item))
        elif item.op is Op.SYMBOL:
            pieces.append(name(item.name))
        else:
            stack += reversed(list(_pieces(item)))
    return "".join(pieces)


def _pieces(formula: Tree) -> Iterator[Tree | str]:
    """The arguments of the formula, and the marks around them, from left to right."""
    op = formula.op
    if _is_function(formula):
        arguments: list[Tree | str] = list(formula.args)
        if op in (Op.EXACTLY, Op.AT_MOST):
            arguments.insert(0, formula.name)  # the bound
        yield from ("any" if op is Op.OR else op.value, "(")
        for index, argument in enumerate(arguments):
            yield from (", ", argument) if index else (argument,)
        yield ")"
    elif not formula.args:
        yield "true" if op is Op.AND else "false"
    else:
        for index, arg in enumerate(formula.args):
            if op is Op.NOT or index:
                yield op.value if op is Op.NOT else f" {op} "
            yield from ("(", arg, ")") if _needs_brackets(formula, index) else (arg,)


def _is_function(formula: Tree) -> bool:
    return formula.op not in _STRENGTH or formula.name == "any"


def _needs_brackets(formula: Tree, index: int) -> bool:
    arg = formula.args[index]
    if not arg.args or _is_function(arg) or arg.op is Op.NOT:
        return False
    return _STRENGTH[arg.op] <= _STRENGTH[formula.op] and not _is_long_chain(formula, index)


def _is_long_chain(formula: Tree, index: int) -> bool:
    """Whether this argument goes on as A → B → C → … does, or A ↔ B ↔ C ↔ ….

    With a bracket for each arrow, a long chain would pass the parser's limit on nesting.
    """
    op = formula.op
    if (op, index) not in ((Op.IMPLIES, 1), (Op.IFF, 0)):
        return False
    for _ in range(_LONG_CHAIN):
        formula = formula.args[index]
        if formula.op is not op:
            return False
    return True
