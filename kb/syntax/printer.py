"""Formulas as text that parses back to the same formula."""

import re
from collections.abc import Callable, Iterator

from kb.syntax.formula import FALSE, TRUE, Formula, Op

is_plain_name = re.compile(
    r"(?!(?i:(not|and|xor|or)\b|(true|false|exactly_one|at_most_one)$))[^\W\d]\w*(\[[\w,.*+-]+\])?"
).fullmatch

_STRENGTH = {Op.IFF: 1, Op.IMPLIES: 2, Op.OR: 3, Op.XOR: 3, Op.AND: 3, Op.NOT: 4}


def quoted(name: str) -> str:
    return name if is_plain_name(name) else '"' + name.replace('"', '""') + '"'


def show(
    formula: Formula, name: Callable[[str], str] = quoted, mark: Callable[[str], str] = str
) -> str:
    """The formula as text. Another notation gives its own spelling of names and of other marks."""
    pieces = []
    stack: list[Formula | str] = [formula]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            pieces.append(mark(item))
        elif item.op is Op.SYMBOL:
            pieces.append(name(item.name))
        else:
            stack += reversed(list(_pieces(item)))
    return "".join(pieces)


def _pieces(formula: Formula) -> Iterator[Formula | str]:
    op = formula.op
    if formula in (TRUE, FALSE):
        yield "true" if formula == TRUE else "false"
    elif op in (Op.EXACTLY_ONE, Op.AT_MOST_ONE) or formula.name == "any":
        yield from (formula.name or op.value, "(")
        for index, arg in enumerate(formula.args):
            yield from (", ", arg) if index else (arg,)
        yield ")"
    else:
        for index, arg in enumerate(formula.args):
            if op is Op.NOT or index:
                yield op.value if op is Op.NOT else f" {op} "
            yield from ("(", arg, ")") if _needs_brackets(op, index, arg) else (arg,)


def _needs_brackets(op: Op, index: int, arg: Formula) -> bool:
    """∧, ⊕ and ∨ count as equally strong here, since few readers recall their order."""
    if not arg.args or arg.op not in _STRENGTH or arg.name == "any":
        return False
    if arg.op is op:
        return (op, index) not in ((Op.NOT, 0), (Op.IMPLIES, 1), (Op.IFF, 0))
    return _STRENGTH[arg.op] <= _STRENGTH[op]
