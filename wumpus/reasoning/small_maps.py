"""Small maps of a part of the cave, side by side, as text and as HTML."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from wumpus.world.grid import Cell

LEGEND = "P pit   W wumpus   - none   b breeze   s stench   · visited   ░ left open"

_PAGE_WIDTH = 78  # characters


class SmallMap(NamedTuple):
    """A rectangle of cells, with a mark or two in some of them."""

    columns: range
    rows: range
    marks: Mapping[Cell, str]
    caption: str
    marked: bool  # to stand out from the others


def maps_as_text(maps: Sequence[SmallMap]) -> str:
    """As many to a line as fit, and then the legend."""
    pictures = [_lines(small_map) for small_map in maps]
    width = max(len(line) for picture in pictures for line in picture) + 3
    per_line = max(1, _PAGE_WIDTH // width)
    lines = []
    for start in range(0, len(pictures), per_line):
        for pieces in zip(*pictures[start : start + per_line], strict=True):
            lines.append("  " + "".join(piece.ljust(width) for piece in pieces).rstrip())
        lines.append("")
    return "\n".join([*lines, "  " + _legend(maps)])


def _legend(maps: Sequence[SmallMap]) -> str:
    any_dead = any("w" in mark for small_map in maps for mark in small_map.marks.values())
    return LEGEND.replace("W wumpus", "W wumpus  w dead") if any_dead else LEGEND


def _lines(small_map: SmallMap) -> list[str]:
    columns, rows, marks, caption, _ = small_map
    margin, wall = len(str(rows[-1])), "─" * (3 * len(columns))
    lines = [f"{'':{margin}} ┌{wall}┐"]
    for y in reversed(rows):
        cells = "".join(marks.get((x, y), "░░░").center(3) for x in columns)
        lines.append(f"{y:{margin}} │{cells}│")
    lines.append(f"{'':{margin}} └{wall}┘")
    lines.append(f"{'':{margin}}  {''.join(f'{x:^3}' for x in columns)}")
    return [*lines, f"{'':{margin}} {caption}"]


def maps_as_html(maps: Sequence[SmallMap]) -> str:
    """As grids that wrap like words, and then the legend."""
    grids = "".join(map(_html, maps))
    legend = _legend(maps).replace("░", "grey:").replace("   ", "&emsp;")
    return f'<div style="display: flex; flex-wrap: wrap; gap: 1.5em">{grids}</div><p>{legend}</p>'


def _html(small_map: SmallMap) -> str:
    columns, rows, marks, caption, marked = small_map
    caption = f"<b>{escape(caption)}</b>" if marked else escape(caption)
    boxes = []
    for y in reversed(rows):
        boxes += [f"<small>{y}</small>", *(_box(marks.get((x, y))) for x in columns)]
    boxes += ["<span></span>", *(f"<small>{x}</small>" for x in columns)]
    grid = f"display: grid; grid-template-columns: 1.5em repeat({len(columns)}, 2em)"
    return (
        f'<div style="text-align: center"><div style="{grid}; line-height: 2em">{"".join(boxes)}'
        f"</div>{caption}</div>"
    )


def _box(mark: str | None) -> str:
    if mark is None:
        colours = "background: #ddd"
    elif mark.isupper():
        colours = "background: black; color: white"
    else:
        colours = "background: white; color: black"
    return f'<span style="border: 1px solid #888; {colours}">{mark or ""}</span>'
