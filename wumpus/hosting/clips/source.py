"""A CLIPS file, cut into its constructs and made ready to run inside another program.

Nothing can stop CLIPS from outside while a rule fires. So every loop and function is given a
call to `program-tick`, which can. Two commands are replaced: `exit` would end the whole process,
and `halt` would do nothing, because rules are fired one at a time.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from wumpus.errors import InputError

MAX_NESTING = 100
TICK = " (python-function program-tick) "
REPLACED = {"exit", "halt"}
LOOPS = {"while", "loop-for-count"}
FUNCTIONS = {"deffunction", "defmethod", "defmessage-handler"}
FACT_MAKERS = {"assert", "modify", "duplicate"}

_TOKEN = re.compile(r'\s+|;.*|"(?:[^"\\]|\\[\s\S])*+"|[^\s();"]+|[()"]')


class Construct(NamedTuple):
    """One top-level form of a CLIPS file."""

    line: int
    title: str  # such as "defrule give-up"
    text: str


@dataclass
class _List:
    head: str = ""
    in_body: bool = False  # past a function's parameters, or a rule's =>


def constructs(source: str, guarded: bool = True) -> Iterator[Construct]:
    """Split the text into constructs. If `guarded`, they get the ticks and the replacements."""
    line = first_line = 1
    tokens: list[str] = []
    open_lists: list[_List] = []
    for token in (match[0] for match in _TOKEN.finditer(source)):
        if token == '"':
            raise InputError(f"line {line}: this string is never closed")
        if token.isspace() or token[0] == ";":
            tokens.append(" ")
        elif token == "(":
            if not open_lists:
                first_line, tokens = line, []
            if len(open_lists) == MAX_NESTING:
                raise InputError(f"line {line}: parentheses nest deeper than {MAX_NESTING}")
            open_lists.append(_List())
            tokens.append(token)
        elif not open_lists:
            raise InputError(
                f"line {line}: {token[:20]!r} is outside any construct; a comment starts with ;"
            )
        elif token == ")":
            tokens.append(_closing(open_lists))
            if not open_lists:
                yield _construct(first_line, tokens)
        elif not open_lists[-1].head:
            open_lists[-1].head = token if guarded else "trusted"
            replaced = token in REPLACED and _is_call(open_lists)
            tokens.append(f"python-function program-{token}" if replaced else token)
        else:
            open_lists[-1].in_body |= token == "=>"
            tokens.append(token)
        line += token.count("\n")
    if open_lists:
        title = _construct(first_line, tokens).title
        raise InputError(f"line {first_line}: {title} is never closed: a ) is missing")


def _closing(open_lists: list[_List]) -> str:
    """Close the innermost list, with a tick at the end of a loop or the start of a function."""
    if open_lists.pop().head in LOOPS:
        return TICK + ")"
    if len(open_lists) == 1 and open_lists[0].head in FUNCTIONS and not open_lists[0].in_body:
        open_lists[0].in_body = True
        return ")" + TICK
    return ")"


def _is_call(open_lists: list[_List]) -> bool:
    """Is the innermost list a call, and not a fact or a slot of the same name?"""
    return open_lists[0].in_body and FACT_MAKERS.isdisjoint(outer.head for outer in open_lists)


def _construct(line: int, tokens: list[str]) -> Construct:
    text = "".join(tokens)
    return Construct(line, " ".join(re.findall(r"[^\s()]+", text[:200])[:2]), text)
