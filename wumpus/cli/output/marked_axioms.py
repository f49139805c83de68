"""A marked axiom file, printed in the terminal."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.segment import Segment

from wumpus.cli.output.command_lines import command_line
from wumpus.cli.output.drawing import ARROWS, draw_grid
from wumpus.cli.output.marks import marked_line
from wumpus.cli.output.terminal import Row, plain_console, print_rows, span, wrapped
from wumpus.exercises.axioms.results import Counterexample, MarkedAxioms, MissingRule, Picture
from wumpus.wording import counted
from wumpus.world.actions import Action, in_words
from wumpus.world.grid import Cell, cells

MOST_LISTED = 60  # lines; of a longer file, only the false ones are shown
MOST_DRAWN = 10  # counterexamples
_INDENT = 4
_NARROWEST_TEXT = 30  # columns; with less room beside a picture, its text goes under it

_LEGEND = {"P": "pit", "W": "wumpus", "w": "dead wumpus", "G": "gold", "b": "breeze", "s": "stench"}

Paragraph = tuple[str, str]  # a text and its style


def print_marked_axioms(marked: MarkedAxioms) -> None:
    """Each line with its mark and any counterexample, then the missing rules and the verdict."""
    console = plain_console()
    _print(console, heading(marked), "dim")
    console.print()
    pictures = _print_lines(console, marked)
    for rules in by_picture(marked.missing):
        _print_missing(console, rules)
        pictures.append(rules[0].picture)
    if pictures:
        _print(console, _legend(pictures), "dim")
    right = marked.sound and marked.complete
    _print(console, verdict(marked), "bold green" if right else "bold red")


def heading(marked: MarkedAxioms) -> str:
    """What the file was checked against."""
    games = "every game"
    if marked.length is not None:
        games += f" of up to {marked.length} actions"
    arrows = "one arrow" if marked.arrows else "no arrow"
    words = f"{marked.name}, in {games} in a {marked.size[0]}×{marked.size[1]} cave with {arrows}."
    if marked.convention.pit_is_breezy:
        words += " As in this file, a pit's own cell is taken to be breezy."
    if not marked.convention.wumpus_is_smelly:
        words += " As in this file, the wumpus's own cell is taken to have no stench."
    return words


def verdict(marked: MarkedAxioms) -> str:
    """The result in a sentence."""
    false = sum(not line.holds for line in marked.axioms)
    lines = "Every line is true"
    if false:
        lines = f"{false:,} of {counted(len(marked.axioms), 'line')} {_is(false)} false"
    missing = len(marked.missing)
    rules = "no rule is missing"
    if missing:
        rules = f"{missing} of {counted(len(marked.required), 'rule')} {_is(missing)} missing"
    return f"{lines}, {'and' if marked.sound == marked.complete else 'but'} {rules}."


def _print_lines(console: Console, marked: MarkedAxioms) -> list[Picture]:
    """Print the lines, and return the pictures that were drawn."""
    digits, pictures, spaced = len(str(marked.axioms[-1].axiom.line)), list[Picture](), True
    for line in marked.axioms:
        if line.holds and len(marked.axioms) > MOST_LISTED:
            continue
        label = f"{line.axiom.line:>{digits}}"
        print_rows(console, marked_line(console, line.holds, label, str(line.axiom)))
        spaced = False
        if line.counterexample and len(pictures) < MOST_DRAWN:
            _print_counterexample(console, line.counterexample)
            pictures.append(line.counterexample.picture)
            spaced = True
    if not spaced:
        console.print()
    return pictures


def about_false_line(found: Counterexample) -> list[Paragraph]:
    """When the line is false, its false instance, and the values of that instance's symbols."""
    text = [(f"False in this cave, {_when(found.actions)}:", "red"), (str(found.instance), "bold")]
    for value in True, False:
        if names := [name for name in found.values if found.values[name] == value]:
            text.append((f"{str(value).lower() + ':':6} {' '.join(names)}", ""))
    if found.instance.why_false_appears:
        text.append((found.instance.why_false_appears, "dim"))
    return text


def about_missing(rules: Sequence[MissingRule]) -> list[Paragraph]:
    """What is wrong with the would-be cave that these missing rules share."""
    moment = f", {_when(rules[0].actions)}" if rules[0].actions else ""
    text = [(f"The true lines allow this would-be cave{moment}:", "yellow")]
    return text + [(rule.fault, "bold") for rule in rules]


def _print_counterexample(console: Console, found: Counterexample) -> None:
    print_rows(console, _beside(console, found.picture, about_false_line(found)), _INDENT)
    if found.remark:
        _print(console, found.remark, "", _INDENT)
    # The terminal folds a long command. A line break of ours would spoil it when it is pasted.
    replay = command_line(*found.replay_arguments())
    console.print(f"{'':{_INDENT}}Replay: {replay}\n", style="cyan", soft_wrap=True)


def _print_missing(console: Console, rules: Sequence[MissingRule]) -> None:
    names = ", ".join(rule.origin for rule in rules)
    mark = [span("? ", "bold yellow")]
    for words in wrapped(console, f"Missing: {names}", console.width - 2):
        print_rows(console, [[*mark, span(words)]])
        mark = [span("  ")]
    print_rows(console, _beside(console, rules[0].picture, about_missing(rules)), _INDENT)
    console.print()


def by_picture(missing: Sequence[MissingRule]) -> list[list[MissingRule]]:
    """The rules in groups that one picture serves."""
    groups: dict[tuple[str, ...], list[MissingRule]] = {}
    for rule in missing:
        key = (
            "".join(rule.actions),
            *(_marks(rule.picture, cell) for cell in cells(rule.picture.size)),
        )
        groups.setdefault(key, []).append(rule)
    return list(groups.values())


def _beside(console: Console, picture: Picture, text: Sequence[Paragraph]) -> Iterator[Row]:
    """The picture, with the text to its right."""
    grid = draw_grid(picture.size, picture.explorer[0], lambda cell: _marks(picture, cell))
    left = Segment.get_line_length(grid[0]) + 2
    room = console.width - _INDENT - left
    if room < _NARROWEST_TEXT:
        yield from grid
        grid, left, room = [], 0, console.width - _INDENT
    lines = [span(line, style) for words, style in text for line in wrapped(console, words, room)]
    if len(lines) < len(grid):
        lines.insert(0, span(""))  # to start level with the top row of cells
    for row, line in zip_longest(grid, lines):
        row = row or []
        if line and line.text:
            row = [*row, span(" " * (left - Segment.get_line_length(row))), line]
        yield row


def _marks(picture: Picture, cell: Cell) -> str:
    """What to write in a cell, which has room for four letters."""
    marks = picture.letters(cell)
    if not picture.wumpus_alive:
        marks = marks.replace("W", "w")
    if cell == picture.explorer[0]:
        marks = ARROWS[picture.explorer[1]] + marks
    if picture.breezy(cell):
        marks += "b"
    if picture.smelly(cell):
        marks += "s"
    return marks[:4] or "·"


def _legend(pictures: Sequence[Picture]) -> str:
    drawn = "".join(_marks(one, cell) for one in pictures for cell in cells(one.size))
    return "   ".join(["→ explorer", *(f"{k} {word}" for k, word in _LEGEND.items() if k in drawn)])


def _when(actions: Sequence[Action]) -> str:
    return f"after {in_words(actions)}" if actions else "at the start"


def _is(number: int) -> str:
    return "is" if number == 1 else "are"


def _print(console: Console, text: str, style: str, indent: int = 0) -> None:
    lines = wrapped(console, text, console.width - indent)
    print_rows(console, ([span(line, style)] for line in lines), indent)
