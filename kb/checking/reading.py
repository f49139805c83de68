"""A proof as someone wrote it: for each line a formula, a reason, and the lines that it cites."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from kb.checking.justification import Justification, read_justification
from kb.checking.layout import NumberedLine, numbered_lines
from kb.errors import LogicError, ParseError
from kb.proof.explanation import MORE
from kb.proof.facts import opposite
from kb.syntax.formula import FALSE, Formula, symbol
from kb.syntax.parser import parse

_MOST_CUTS = 40  # places tried, in a line, for the start of its reason
_SPACE = re.compile(r"[,;:]?\s+(?:[-–—]+\s+)?|[,;](?!\d)")  # but not the comma of P1,2
_EMPTY_CLAUSE = re.compile(
    r"(?i)[□◻☐∅]|\\?\{\s*\\?\}|\[\s*\]|\(\s*\)|\\(square|box|emptyset)"
    r"|nil|contradiction|\(?(the )?empty( clause)?\)?"
)
_THEREFORE = re.compile(r"(?i)^(therefore|hence|thus),? ")
_FILE_ORIGIN = re.compile(r"line \d")  # so that "A → E   line 2" is not read as the rule →E
_GOAL = re.compile(r"(?i)(?:goal|query|to prove|prove|to show|show)(?: that)?\b:?(.*)")
_VERDICT = re.compile(r"(.*) is (entailed|refuted)\b.*")
is_helper = re.compile(r"helper\d+").fullmatch  # a variable that conversion to CNF has added

Spelling = Callable[[Formula], Formula]


class WrittenLine(NamedTuple):
    """One line of a proof."""

    label: str  # its number
    depth: int  # how many bars are drawn beside it
    text: str  # of the formula
    formula: Formula | None  # None if the text cannot be read
    justification: Justification
    error: str = ""  # why it cannot


class WrittenProof(NamedTuple):
    """The lines of a proof, and the goal if its heading states one."""

    lines: list[WrittenLine]
    goal: Formula | None = None

    def symbols(self) -> list[str]:
        """The names in the lines, in order of first appearance."""
        formulas = [line.formula for line in self.lines if line.formula is not None]
        return list({name: None for f in formulas for name in f.symbols() if name != MORE})


def read_proof(text: str, spell: Spelling = lambda formula: formula) -> WrittenProof:
    """Read a proof, as `wumpus ask` prints it or as a person types it.

    `spell` may rename a formula's symbols, or refuse one with a `ValueError`.
    """
    heading, lines = numbered_lines(text)
    if not lines:
        found = "there are no numbered lines" if text.strip() else "the file is empty"
        raise LogicError(f"{found}; a line of a proof is like:  3. Wet   modus ponens: 1, 2")
    return WrittenProof([_read_line(line, spell) for line in lines], _goal(heading, spell))


def _read_line(line: NumberedLine, spell: Spelling) -> WrittenLine:
    text, reason = _split(line.text)
    written = WrittenLine(line.label, line.depth, text, None, read_justification(reason))
    try:
        return written._replace(formula=_spelt(_formula(text), spell))
    except ParseError as error:
        if text.endswith(MORE):
            return written._replace(error="it is cut short; `--format text` prints it whole")
        return written._replace(error=f"at column {error.column} of the formula: {error.cause}")
    except ValueError as error:
        return written._replace(error=str(error))


def _spelt(formula: Formula, spell: Spelling) -> Formula:
    """The formula with its symbols spelt out, but for the marks that our own proofs add."""
    names = [name for name in formula.symbols() if name != MORE and not is_helper(name)]
    return formula.renamed({name: spell(symbol(name)).name for name in names})


def _split(text: str) -> tuple[str, str]:
    """Split a line into its formula and its reason.

    There may be just one space between them. So the places to cut are tried from the likeliest
    down, until the text before the cut can be read as a formula.
    """
    gaps = list(re.finditer(r"\s+#\s*|\s{2,}", text))[-_MOST_CUTS:]
    spaces = list(re.finditer(_SPACE, text))[-_MOST_CUTS:]
    at_gaps = list(_cuts(text, gaps))
    for formula, reason in at_gaps:  # the usual case, which is quickly found
        is_known = read_justification(reason).reasons or _FILE_ORIGIN.match(reason)
        if is_known and _parses(formula):
            return formula, reason
    anywhere = list(_cuts(text, gaps + spaces))
    at_rules = [cut for cut in anywhere if read_justification(cut[1]).reasons]
    candidates = [(text, ""), *at_rules, *reversed(at_gaps)]
    if not at_gaps:
        candidates += [cut for cut in anywhere if re.fullmatch(r"[\d\s,+()\[\]]+", cut[1])]
    if not at_gaps and not at_rules:  # a premise's origin, perhaps, such as "the breeze rule"
        candidates += [cut for cut in reversed(anywhere) if re.match(r"[(\[]?\w", cut[1])]
    readable = (cut for cut in candidates if _parses(cut[0]))
    return next(readable, [*at_gaps, *at_rules, (text, "")][0])


def _cuts(text: str, separators: list[re.Match[str]]) -> Iterator[tuple[str, str]]:
    """The text before and after each separator, from left to right."""
    for start, end in sorted({separator.span() for separator in separators}):
        if start:
            yield text[:start].strip(), text[end:].strip()


def _parses(text: str) -> bool:
    with suppress(LogicError):
        _formula(text)
        return True
    return False


@lru_cache(maxsize=2**8)
def _formula(text: str) -> Formula:
    """A formula as proofs write it: also the empty clause, a set of literals, or abridged."""
    text = _THEREFORE.sub("", text.strip()).strip("$∴ ")
    if _EMPTY_CLAUSE.fullmatch(text):
        return FALSE
    if literals := re.fullmatch(r"\\?\{(.*?)\\?\}", text):
        with suppress(ParseError):
            return parse(f"or({literals[1]})")
    return parse(re.sub(r",\s*(…|\.\.\.|\\l?dots)\s*\)$", f', "{MORE}")', text))


def _goal(heading: list[str], spell: Spelling) -> Formula | None:
    """The goal in a heading such as "Prove: Wet" or "Wet is entailed", which may be wrapped."""
    for start in range(max(0, len(heading) - _MOST_CUTS), len(heading)):
        with suppress(ValueError):
            if verdict := _VERDICT.fullmatch(" ".join(heading[start:])):
                query = spell(_formula(verdict[1]))
                return query if verdict[2] == "entailed" else opposite(query)
            if goal := _GOAL.fullmatch(heading[start]):
                return spell(_formula(goal[1]))
    return None
