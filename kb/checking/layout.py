"""Finding the numbered lines of a proof, in plain text, a table, or a copy of the terminal."""

import csv
import re
from dataclasses import dataclass
from itertools import count, pairwise
from string import ascii_uppercase

from kb.checking.justification import LABEL, plain_label, read_justification
from kb.errors import LimitError, LogicError
from kb.syntax.tokens import SPELLINGS

MAX_LINES = 10_000
MAX_LINE_LENGTH = 100_000  # characters

GAP = "   "  # between two columns

_LONGEST_REASON = 8  # words
_CONNECTIVES = " ".join(SPELLINGS.values()).split()
_BAR = r"[|│┃┌├└]|\\vert\b"  # drawn beside the lines under a supposition
_BARS = rf"(?:(?:{_BAR})(?:\s|[─_]|\\quad\b)*+)*+"
_NUMBERED = re.compile(
    rf"""(?x) \s*+ (?P<outer_bars>{_BARS})
    (?:[\d,]+\s+(?=\(\d+\)))?                       # Lemmon's list of a line's assumptions
    (?:(?i:step|line)\s*|[(\[]|\#(?=\d))?
    (?:(?P<letter>[A-Z])_?(?=\d+(?:[.:)]|\s\s)))?     # as in the textbook's R1, R2, …
    (?P<label>(?>{LABEL})) (?P<mark>[)\]][.:]?|[.:]|(?=\s)) \s*+
    (?P<bars>{_BARS}) (?P<text>\S.*)"""
)
_QED = re.compile(r"(?i)(^|\s)\(?(q\.?e\.?d\.?|∎)\)?$")
_NO_CONTENT = re.compile(r"(?i)\s*(#(?!\d).*|%.*|//.*|\\(begin|end)\b.*|q\.?e\.?d\.?|[\W_]*)\s*")


@dataclass
class NumberedLine:
    """A line of a proof, as text. If it was wrapped over several rows, they are joined."""

    label: str  # its number
    depth: int  # how many bars are drawn beside it
    text: str  # the formula, and then the reason


def numbered_lines(text: str) -> tuple[list[str], list[NumberedLine]]:
    """The rows above the proof, such as a title, and then the lines of the proof."""
    heading: list[str] = []
    lines: list[NumberedLine] = []
    above = None  # the numbered row that the present one may continue
    items = count(1)
    has_marks = bool(re.search(rf"(?m)^\s*{LABEL}[.)]\s", text))
    for at, row in enumerate(text.splitlines(), 1):
        if len(row) > MAX_LINE_LENGTH:
            raise LimitError(f"line {at} is over the limit of {MAX_LINE_LENGTH:,} characters")
        row = re.sub(r"\x1b\[[\d;]*m", "", row)  # the terminal's colours
        row = _without_table(row, may_be_csv=not has_marks)
        row = re.sub(r"^\s*\\item\b", lambda _: f"{next(items)}.", row)
        match = _NUMBERED.match(row)
        if above and _continues(row, match, above):
            lines[-1].text = _joined(lines[-1].text, row, above)
            continue
        if match and has_marks and re.match(r"\d+ \S", row) and not _looks_like_a_step(row):
            match = None  # prose that starts with a number
        above = match
        if match:
            if len(lines) == 1 and _is_title(lines[0], match["label"]):
                lines.clear()
            label = (match["letter"] or "") + plain_label(match["label"])
            depth = len(re.findall(_BAR, match["outer_bars"] + match["bars"]))
            lines.append(NumberedLine(label, depth, match["text"].strip()))
        elif re.match(r"\s*(⋮|…\s+…)", row):
            raise LogicError(f"line {at}: lines are left out here; `--format text` prints them all")
        elif not _NO_CONTENT.fullmatch(row):
            if _looks_like_a_step(row):  # prose is skipped, but no step may go unmarked
                raise LogicError(f"line {at} of the file looks like a step, but it has no number")
            if len(lines) <= 1:
                heading.append(row.strip())
        if len(lines) > MAX_LINES:
            raise LimitError(f"the proof is over the limit of {MAX_LINES:,} lines")
    if lines:
        lines[-1].text = _QED.sub("", lines[-1].text)
        lines = [line for line in lines if line.text]
    if len({line.label.strip("0123456789.") for line in lines}) == 1:
        for line in lines:  # a letter that every label has tells nothing
            line.label = without_letter(line.label)
    return heading, lines


def without_letter(label: str) -> str:
    """The number in a label such as R3."""
    return label.lstrip(ascii_uppercase)


def _without_table(row: str, may_be_csv: bool) -> str:
    """A row of a table in LaTeX, Markdown or CSV, as plain text with gaps between the columns."""
    row = re.sub(r"^\s*\{\}|\\hline\b|\\\\\s*(\\hline\s*)?$", "", row).rstrip()
    if re.match(rf"\s*\$?\(?[A-Z]?{LABEL}[.):]?\$?\s*&", row):
        cells = re.findall(r"(?:\$[^$]*\$|\\.|[^&])+", row)
        # The dollar signs go, so that the bars of a supposition come straight after the number.
        return GAP.join(re.sub(r"\s*(?<!\\)\$\s*", " ", cell).strip() for cell in cells)
    if match := re.fullmatch(r"\s*\|([^|]*)\|(.*)\|([^|]*)\|", row):
        # A last column with only numbers means that the rule has a column of its own.
        middle = match[2] if re.search(r"[^\W\d]", match[3]) else GAP.join(match[2].rsplit("|", 1))
        cells = [match[1], middle.replace("\\|", "|"), match[3]]
        return GAP.join(cell.strip(" `*") for cell in cells)
    if may_be_csv and (match := re.match(rf'"?{LABEL}\.?"?([,;])(?![\d,]+\s+\()', row)):
        return GAP.join(next(csv.reader([row], delimiter=match[1], skipinitialspace=True)))
    return row.replace("\t", GAP).replace("\xa0", " ")


def _continues(row: str, match: re.Match[str] | None, above: re.Match[str]) -> bool:
    """Is the row the rest of the line above? Then it is indented, and has no number of its own."""
    if match and (match["mark"] == above["mark"] or "." in match["label"] + above["label"]):
        return False
    indent = len(row) - len(row.lstrip())
    return indent >= above.start("bars") and not re.fullmatch(r"(?i)[\s|│─_=-]*(q.?e.?d.?)?", row)


def _joined(text: str, row: str, above: re.Match[str]) -> str:
    """A line with a further row of it, which may continue its formula, its reason or both."""
    formula, _, reason = (part.strip() for part in text.partition("  "))
    start = len(row) - len(row.lstrip(" │"))
    more_formula, _, more_reason = row[start:].partition("  ")
    if reason and start > above.start("text") and not more_reason:
        more_formula, more_reason = "", more_formula
    # A word that is wider than its column is broken with no space.
    column = re.match(r"(.*?\S *)  \S", above["text"])
    space = "" if column and len(formula.split()[-1]) >= len(column[1]) > 9 else " "
    return f"{formula}{space}{more_formula}{GAP}{reason} {more_reason.strip()}".strip()


def _is_title(first: NumberedLine, next_label: str) -> bool:
    """Does the numbering start again after this line, as it does after "5 sentences from …"?"""
    if first.label != without_letter(first.label):
        return False
    numbers = [list(map(int, label.split("."))) for label in (first.label, next_label)]
    return numbers[0] >= numbers[1] and not read_justification(first.text.split()[-1]).reasons


def _looks_like_a_step(row: str) -> bool:
    """Is it something other than prose, and then the name of a rule with citations?"""
    words = row.split()
    for start in range(max(1, len(words) - _LONGEST_REASON), len(words)):
        ending = read_justification(" ".join(words[start:]))
        if ending.reasons and len(ending.name) > 1 and ending.cited:
            return not _is_prose(words[:start])
    return False


def _is_prose(words: list[str]) -> bool:
    """No formula has two names side by side, with no connective between them."""
    is_name = [word.strip(",").isalpha() and word.lower() not in _CONNECTIVES for word in words]
    return any(first and second for first, second in pairwise(is_name))
