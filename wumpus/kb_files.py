"""Knowledge bases in files: DIMACS if the name ends in .cnf, and otherwise sentences as text.

Text has one sentence on each line, or several that each end in a semicolon. Some courses put the
sentences under the heading TELL, and a question under ASK.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from kb import Cnf, KnowledgeBase, LogicError, ParseError, Sentence, read_dimacs, to_dimacs
from wumpus.errors import InputError
from wumpus.files import read_text
from wumpus.outputs import write_whole

# A # or a ; within a quoted name is part of the name, and \; is a space in LaTeX.
_LINE = re.compile(r'((?:[^"#]+|"[^"]*"?)*+)#?(.*)')
_SENTENCE = re.compile(r'(?:[^";\\]+|"[^"]*"?|\\.?)++')
_HEADING = re.compile(r'(?i)\s*(tell|ask)(?:\s*:|\s*$|\s+(?=[\w"(\[~¬!]))')


class KbFile(NamedTuple):
    """The sentences that a file tells, and the questions that it asks, if any."""

    path: str | Path
    sentences: list[Sentence]
    queries: list[Sentence]

    def base(self, engine: str = "sat") -> KnowledgeBase:
        """A base that is told the sentences. A contradiction is refused, with its lines."""
        kb = KnowledgeBase(engine)
        with _naming(self.path):
            kb.tell_all(self.sentences)
            kb.check()
        return kb


def load_kb(path: str | Path, engine: str = "sat") -> KnowledgeBase:
    """A base that is told all that the file says."""
    return read_kb_file(path).base(engine)


def read_kb_file(path: str | Path) -> KbFile:
    """The sentences in a file of either kind. Each has its line, and its comment, as its origin."""
    if is_dimacs(path):
        return KbFile(path, read_cnf(path).sentences(), [])
    text = read_text(path)
    with _naming(path):
        if re.search(r"(?im)^ *p +cnf +\d", text):
            raise LogicError("this is DIMACS, and a DIMACS file's name ends in .cnf")
        return KbFile(path, *_told_and_asked(text))


def read_cnf(path: str | Path) -> Cnf:
    """The plain clauses of a DIMACS file."""
    with _naming(path):
        return read_dimacs(read_text(path))


def save_kb(kb: KnowledgeBase, path: str | Path, comments: Iterable[str] = ()) -> None:
    """Write the base's sentences after any lines of comment, so that `load_kb` reads them back."""
    if is_dimacs(path):
        mark, body = "c", to_dimacs(kb.sentences)
    else:
        mark, body = "#", "".join(map(_line, kb.sentences))
    write_whole(path, "".join(f"{mark} {comment}\n" for comment in comments) + body)


def is_dimacs(path: str | Path) -> bool:
    """Whether the name says that the file is in DIMACS."""
    return Path(path).suffix.lower() == ".cnf"


def formula_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line that holds a formula: its number from 1, the formula's text and the comment."""
    for number, line in enumerate(text.split("\n"), 1):
        [(formula, comment), *_] = _LINE.findall(line)
        if formula.strip():
            yield number, formula, comment.strip()


def _told_and_asked(text: str) -> tuple[list[Sentence], list[Sentence]]:
    told: list[Sentence] = []
    asked: list[Sentence] = []
    heading = ""
    for number, line, comment in formula_lines(text):
        start = 0
        # In small letters, tell and ask are symbols, unless the file starts with tell.
        match = _HEADING.match(line)
        if match and (match[1].isupper() or heading or (match[1].lower() == "tell" and not told)):
            if match[1].upper() == "TELL" and (heading == "ASK" or (told and not heading)):
                raise LogicError(f"line {number}: TELL must come first; start any title with #")
            heading, start = match[1].upper(), match.end()
        if heading == "ASK":
            line = line.rstrip("? \t")
        # In Prolog, a ; between two formulas means 'or'. The parser refuses one that may be such.
        if heading or line.rstrip().endswith(";"):
            spans = [sentence.span() for sentence in _SENTENCE.finditer(line, start)]
        else:
            spans = [(0, len(line))]
        for start, end in spans:
            if line[start:end].strip():
                sentence = _sentence(line, start, end, number, comment)
                (asked if heading == "ASK" else told).append(sentence)
    return told, asked


def _sentence(line: str, start: int, end: int, number: int, comment: str) -> Sentence:
    """The sentence in a part of a line. An error shows the whole line."""
    try:
        return Sentence.of(line[start:end], f"line {number}: {comment}".removesuffix(": "))
    except LogicError as error:
        if isinstance(error, ParseError):
            error = ParseError(error.cause, line, start + error.column)
        raise LogicError(f"line {number}: {error}") from None


def _line(sentence: Sentence) -> str:
    text, origin = str(sentence), " ".join(sentence.origin.split())
    if _HEADING.match(text):
        text = f"({text})"
    return f"{text}  # {origin}\n" if origin else f"{text}\n"


@contextmanager
def _naming(path: str | Path) -> Iterator[None]:
    """Put the file's name before the message of any error in its logic."""
    try:
        yield
    except LogicError as error:
        raise InputError(f"{path}: {error}") from None
