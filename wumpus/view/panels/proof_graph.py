"""A proof as a graph that runs down the page: a square for each premise, a disc for each step."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pygame import FRect, Surface, Vector2

from kb import Line
from wumpus.view.widgets import theme
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import Colour, mix

RADIUS, LANE = 8.5, 21
USUAL_LANES = 4
WIDEST_GRAPH = 0.3  # of the page
PADDING = 4.5  # above and below the words of a line
SUPPOSING = 9  # the indent under a supposition


class Node(NamedTuple):
    line: Line
    label: str
    centre: Vector2
    row: FRect  # beside it, for the words
    formula: Surface
    reason: Surface


def lanes(lines: list[Line]) -> dict[int, int]:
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


def write(page: Page, lines: list[Line], shown: int, hover: Callable[[int], object]) -> None:
    """Show the first so many lines. `hover` is given the number of the one under the mouse."""
    pen, nodes = page.pen, _laid_out(page.pen, lines, shown, page.width)
    latest = nodes[lines[shown - 1].number]

    def paint(area: FRect) -> None:
        origin, current = Vector2(area.topleft), latest
        for node in nodes.values():
            if pen.spot(node.row.move(origin), f"line {node.label}"):
                hover((current := node).line.number)
        colour = theme.SAFE if current.line is lines[-1] else theme.GOLD
        for node in sorted(nodes.values(), key=lambda node: node is current):
            for parent in node.line.parents:
                ink = colour if node is current else mix(theme.PANEL, theme.FAINT, 0.75)
                _arrow(pen, nodes[parent].centre + origin, node.centre + origin, ink)
        for node in nodes.values():
            if pen.shows(node.row.move(origin)):
                used = node.line.number in current.line.parents
                _node(
                    pen, node, origin, colour if node is current or used else None, node is current
                )

    page.add(latest.row.bottom, paint)
    page.focus = page.height


def _laid_out(pen: Pen, lines: list[Line], shown: int, width: float) -> dict[int, Node]:
    lane_of, nodes, top = lanes(lines), {}, 0.0
    # A wide graph narrows its lanes only as it needs them, and a small one never shifts.
    in_use = max(lane_of[line.number] for line in lines[:shown])
    widest = min(max(lane_of.values()), max(in_use, USUAL_LANES))
    pitch = min(LANE, width * WIDEST_GRAPH / max(1, widest))
    for position, line in enumerate(lines[:shown], 1):
        left = 2 * RADIUS + pitch * widest + 6 + SUPPOSING * min(line.depth, 4)
        formula = pen.typeset(_text(line), 13, theme.TEXT, False, width - left - 14, 4)
        reason = pen.typeset(line.reason, 11.5, theme.DIM, False, width - left - 14, 2)
        (across, height), (beside, below) = pen.size_of(formula), pen.size_of(reason)
        height += 2 * PADDING + (below + 1) * (across + beside + 24 > width - left)
        row = FRect(left, top, width - left, height)
        centre = Vector2(RADIUS + pitch * lane_of[line.number], top + 13)
        nodes[line.number] = Node(line, str(position), centre, row, formula, reason)
        top = row.bottom + 3
    return nodes


@lru_cache(maxsize=256)
def _text(line: Line) -> str:
    """Kept, since every frame lays out all the lines."""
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
    if not pen.shows(FRect(start.x, start.y, 1, end.y - start.y)):
        return
    if start.x == end.x:
        path, towards = [start], Vector2(0, 1)
    else:
        towards = Vector2(1 if end.x > start.x else -1, 0)
        corner = Vector2(start.x, end.y) + Vector2(6 * towards.x, -6)
        path = [start, *(corner + (-6 * towards).rotate(-towards.x * a) for a in range(0, 91, 18))]
    pen.line([*path, end], colour, 1.6)
    pen.arrowhead(end - towards * RADIUS, towards, 6, colour)
