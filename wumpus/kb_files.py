"""Knowledge bases in files: DIMACS if the name ends in .cnf, otherwise one sentence a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from kb import KnowledgeBase, LogicError, Sentence, from_dimacs, to_dimacs
from wumpus.errors import InputError
from wumpus.files import read_text
from wumpus.outputs import write_whole

_LINE = re.compile(r'((?:[^"#]+|"[^"]*"?)*+)#?(.*)')  # a # within a quoted name starts no comment


def load_kb(path: str | Path, engine: str = "sat") -> KnowledgeBase:
    """All that the file says. One that contradicts itself is refused, with the lines to blame."""
    kb, text = KnowledgeBase(engine), read_text(path)
    try:
        kb.tell_all(from_dimacs(text) if _is_dimacs(path) else _sentences(text))
        kb.check()
    except LogicError as error:
        raise InputError(f"{path}: {error}") from None
    return kb


def save_kb(kb: KnowledgeBase, path: str | Path) -> None:
    if _is_dimacs(path):
        write_whole(path, to_dimacs(kb.sentences))
    else:
        write_whole(path, "".join(map(_line, kb.sentences)))


def _is_dimacs(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".cnf"


def formula_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line that holds a formula: its number from 1, the formula's text and the comment."""
    for number, line in enumerate(text.split("\n"), 1):
        [(formula, comment), *_] = _LINE.findall(line)
        if formula.strip():
            yield number, formula, comment.strip()


def _sentences(text: str) -> Iterator[Sentence]:
    """A sentence's origin is its line, and the comment beside it."""
    for number, formula, comment in formula_lines(text):
        try:
            yield Sentence.of(formula, f"line {number}: {comment}".removesuffix(": "))
        except LogicError as error:
            hint = "\na DIMACS file's name ends in .cnf" if "p cnf " in text else ""
            raise LogicError(f"line {number}: {error}{hint}") from None


def _line(sentence: Sentence) -> str:
    origin = " ".join(sentence.origin.split())
    return f"{sentence}  # {origin}\n" if origin else f"{sentence}\n"
