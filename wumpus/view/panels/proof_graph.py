"""A proof as a graph that runs down the page: a square for each premise, a disc for each step."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pygame import FRect, Surface, Vector2

from kb import Line
from wumpus.reasoning.questions import cells_of
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour, mix
from wumpus.world.grid import Cell

RADIUS, LANE = 8.5, 21
USUAL_LANES = 4
WIDEST_GRAPH = 0.3  # of the page
PADDING = 4.5  # above and below the words of a line
SUPPOSING = 9  # the indent under a supposition

_ARROW = mix(theme.PANEL, theme.FAINT, 0.75)


class Node(NamedTuple):
    """A line of the proof, and where it is drawn."""

    line: Line
    label: str
    centre: Vector2
    row: FRect  # beside it, for the words
    formula: Surface
    reason: Surface


def lanes(lines: Sequence[Line]) -> dict[int, int]:
    """A line keeps its lane until it is last cited, so no arrow runs down through a node."""
    last_cited = {parent: line.number for line in lines for parent in line.parents}
    lane_of: dict[int, int] = {}
    held: set[int] = set()
    for line in lines:
        held -= {lane_of[parent] for parent in line.parents if last_cited[parent] == line.number}
        lane_of[line.number] = next(lane for lane in count() if lane not in held)
        if line.number in last_cited:
            held.add(lane_of[line.number])
    return lane_of


@lru_cache(maxsize=256)
def cells_in(line: Line) -> Sequence[Cell]:
    """The cells that a line of a proof is about."""
    return cells_of(line.premise or line.formula)


def write(
    page: Page, lines: list[Line], shown: int, cells: Callable[[Line], Sequence[Cell]] = cells_in
) -> None:
    """Show the first so many lines. The one under the mouse has its `cells` lit on the board."""
    pen = page.pen
    nodes = _laid_out(tuple(lines), shown, page.width, pen.scale, pen.light)
    latest = nodes[lines[shown - 1].number]

    def paint(area: FRect) -> None:
        origin, current = Vector2(area.topleft), latest
        view = pen.in_view().move(-origin)
        in_view = [node for node in nodes.values() if node.row.colliderect(view)]
        for node in in_view:
            if pen.spot(node.row.move(origin), f"line {node.label}"):
                current, page.lit = node, set(cells(node.line))
        colour = theme.SAFE if current.line == lines[-1] else theme.GOLD
        for node in sorted(nodes.values(), key=lambda node: node is current):  # its arrows on top
            for parent in node.line.parents:
                start, end = nodes[parent].centre, node.centre
                if start.y < view.bottom and end.y > view.top:
                    ink = colour if node is current else _ARROW
                    _arrow(pen, start + origin, end + origin, ink)
        for node in in_view:
            lit = node is current or node.line.number in current.line.parents
            _node(pen, node, origin, colour if lit else None, node is current)

    page.add(latest.row.bottom, paint)
    page.focus = page.height


@lru_cache(maxsize=2)
def _laid_out(
    lines: tuple[Line, ...], shown: int, width: float, scale: float, light: bool
) -> dict[int, Node]:
    """The nodes, by the numbers of their lines. They are kept from one frame to the next."""
    pen = Pen(Surface((1, 1)), scale, light=light)  # which only typesets
    lane_of, nodes, top = lanes(lines), {}, 0.0
    # A wide graph narrows its lanes only as it needs them, and a small one never shifts.
    in_use = max(lane_of[line.number] for line in lines[:shown])
    widest = min(max(lane_of.values()), max(in_use, USUAL_LANES))
    pitch = min(LANE, width * WIDEST_GRAPH / max(1, widest))
    for position, line in enumerate(lines[:shown], 1):
        left = 2 * RADIUS + pitch * widest + 6 + SUPPOSING * min(line.depth, 4)
        formula = pen.typeset(_text(line), 13, theme.TEXT, False, width - left - 14, 4)
        reason = pen.typeset(line.reason, 11.5, theme.DIM, False, width - left - 14, 2)
        formula_size, reason_size = pen.size_of(formula), pen.size_of(reason)
        row = FRect(left, top, width - left, formula_size.y + 2 * PADDING)
        if formula_size.x + reason_size.x + 24 > row.w:  # the reason goes under the formula
            row.h += reason_size.y + 1
        centre = Vector2(RADIUS + pitch * lane_of[line.number], top + 13)
        nodes[line.number] = Node(line, str(position), centre, row, formula, reason)
        top = row.bottom + 3
    return nodes


@lru_cache(maxsize=256)
def _text(line: Line) -> str:
    """Kept, since all the lines are laid out again as each new one is shown."""
    return line.text()


def _node(pen: Pen, node: Node, origin: Vector2, lit: Colour | None, current: bool) -> None:
    row, centre, told = node.row.move(origin), node.centre + origin, bool(node.line.premise)
    fill = theme.BACKGROUND if told else theme.CARD
    pen.box(row, mix(fill, lit, 0.1) if lit else fill, 6, lit if current else None)
    pen.explain(row, node.line.formula)
    pen.put(node.formula, topleft=(row.x + 7, row.y + PADDING))
    pen.put(node.reason, bottomright=(row.right - 7, row.bottom - PADDING - 1))
    mark = FRect(centre - Vector2(RADIUS), Vector2(2 * RADIUS))
    pen.box(mark, lit or (theme.TEXT if told else theme.ACCENT), 3 if told else RADIUS)
    pen.text(node.label, 12 - 1.5 * len(node.label), theme.BACKGROUND, True, center=centre)


def _arrow(pen: Pen, start: Vector2, end: Vector2, colour: Colour) -> None:
    """Down the parent's lane, and then round a corner if the child is in another."""
    if start.x == end.x:
        path, towards = [start], Vector2(0, 1)
    else:
        towards = Vector2(1 if end.x > start.x else -1, 0)
        corner = Vector2(start.x, end.y) + Vector2(6 * towards.x, -6)
        path = [start, *(corner + (-6 * towards).rotate(-towards.x * a) for a in range(0, 91, 18))]
    pen.line([*path, end], colour, 1.6)
    pen.arrowhead(end - towards * RADIUS, towards, 6, colour)
