"""The picture of a cave as SVG, in black on white, for notebooks and for paper."""

from collections.abc import Callable, Collection, Iterator, Mapping
from html import escape
from typing import Protocol

from wumpus.world.grid import EAST, NORTH, SOUTH, WEST, Cell, Pose, Size

MOST_SHOWN = 32  # columns and rows; a larger cave is cropped

_SIDE = 72  # of a cell
_MARGIN = 22  # for the numbers of the columns and rows
_ANGLES = {EAST: 0, SOUTH: 90, WEST: 180, NORTH: 270}

# Each is drawn around (0, 0), and is about 40 wide.
_ICONS = {
    "P": '<ellipse rx="20" ry="13"/><text y="4" font-size="12" fill="white">PIT</text>',
    "W": (
        '<path d="M-15 16V-4L-17-17L-8-11Q0-15 8-11L17-17L15-4V16L9 11L5 16L0 11L-5 16L-9 11Z"'
        ' fill="white" stroke="black" stroke-width="2" stroke-linejoin="round"/>'
        '<circle cx="-6" cy="-4" r="2.2"/><circle cx="6" cy="-4" r="2.2"/>'
        '<path d="M-8 2L-4 8L0 3L4 8L8 2Z"/>'
    ),
    "G": (
        '<path d="M-20 10L-15-9H15L20 10Z" fill="white" stroke="black" stroke-width="2"/>'
        '<text y="5" font-size="11">gold</text>'
    ),
}


class Drawable(Protocol):
    """What the picture needs to know of a cave."""

    @property
    def size(self) -> Size: ...

    def letters(self, cell: Cell) -> str: ...

    def breezy(self, cell: Cell) -> bool: ...

    def smelly(self, cell: Cell) -> bool: ...


def cave_svg(
    cave: Drawable,
    visited: Collection[Cell] | None = None,
    explorer: Pose | None = None,
    labels: Mapping[Cell, str] | None = None,
) -> str:
    """The cave, as an `<svg>` element that also serves as a file.

    With `visited`, only what is perceived in those cells is drawn: the others are shaded, and the
    SVG holds nothing about them. `labels` are short texts to write in cells, such as "?".
    """

    def contents(cell: Cell) -> Iterator[str]:
        if visited is not None and cell not in visited:
            yield f'<rect x="-36" y="-36" width="{_SIDE}" height="{_SIDE}" fill="#ddd"/>'
            things = []
        else:
            letters = cave.letters(cell)
            shown = _ICONS if visited is None else "G"  # gold glitters; hazards are not seen
            things = [_ICONS[letter] for letter in shown if letter in letters]
            if cave.smelly(cell):
                yield '<text y="-23" font-size="12" font-style="italic">stench</text>'
            if cave.breezy(cell):
                yield '<text y="31" font-size="12" font-style="italic">breeze</text>'
        if explorer and explorer[0] == cell:
            angle = _ANGLES[explorer[1]]
            things.append(f'<path d="M14 0L-12-12L-6 0L-12 12Z" transform="rotate({angle})"/>')
        if labels and cell in labels:
            things.append(f'<text y="6" font-size="18">{escape(labels[cell])}</text>')
        yield from _side_by_side(things)

    return _grid(cave.size, explorer[0] if explorer else (1, 1), contents)


def _side_by_side(things: list[str]) -> Iterator[str]:
    """The drawings in a row, made small enough to share a cell."""
    for place, thing in enumerate(things):
        scale = min(1, 1.5 / len(things))
        x = (place - (len(things) - 1) / 2) * 44 * scale
        yield f'<g transform="translate({x:g} 0) scale({scale:g})">{thing}</g>'


def _grid(size: Size, centre: Cell, contents: Callable[[Cell], Iterator[str]]) -> str:
    """Numbered columns and rows, with the contents of each cell drawn around its middle."""
    columns, rows = (
        shown_range(side, at, MOST_SHOWN) for side, at in zip(size, centre, strict=True)
    )
    width, height = _MARGIN + _SIDE * len(columns) + 2, _MARGIN + _SIDE * len(rows) + 2
    across = {x: _MARGIN + _SIDE * place + _SIDE // 2 for place, x in enumerate(columns)}
    down = {y: 2 + _SIDE * place + _SIDE // 2 for place, y in enumerate(reversed(rows))}
    border = f'<rect x="-36" y="-36" width="{_SIDE}" height="{_SIDE}" fill="none" stroke="black"/>'

    parts = [f'<rect width="{width}" height="{height}" fill="white"/>']
    for y in rows:
        parts.append(f'<text x="10" y="{down[y] + 4}" font-size="11">{y}</text>')
        for x in columns:
            inside = "".join(contents((x, y)))
            parts.append(f'<g transform="translate({across[x]} {down[y]})">{inside}{border}</g>')
    parts += [f'<text x="{across[x]}" y="{height - 6}" font-size="11">{x}</text>' for x in columns]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle"'
        f' fill="black" role="img" aria-label="A cave of {size[0]} by {size[1]} cells">'
        f"{''.join(parts)}</svg>"
    )


def shown_range(side: int, centre: int, most: int) -> range:
    """The columns, or the rows, that a picture has room for: those nearest to the centre."""
    first = max(1, min(centre - most // 2, side - most + 1))
    return range(first, min(side, first + most - 1) + 1)
