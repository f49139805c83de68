"""The cave as the explorer knows it, with the truth on top if that is revealed."""

from collections.abc import Callable
from functools import partial
from math import ceil, pi, sin

from pygame import FRect, Vector2

from kb import Answer
from wumpus.reasoning.odds import Risk
from wumpus.session.game import players
from wumpus.session.game.playback import Phase
from wumpus.session.game.steps import UNSEEN, Known
from wumpus.session.state import State
from wumpus.view.board import annotations, explorer, marks, overview, values
from wumpus.view.board.grid import Grid
from wumpus.view.board.tiles import Look, tile
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen, Point
from wumpus.view.widgets.theme import between, ease, mix
from wumpus.wording import percent
from wumpus.world.actions import SHOOT, Percept
from wumpus.world.cave import Cave
from wumpus.world.grid import HEADINGS, MAX_SIDE, Cell, Size, ahead, inside

SMALLEST_TILE = 15  # points; below it, a cell is a speck of colour
MARGIN = 26  # for the numbers of the columns and rows


def draw(pen: Pen, state: State, area: FRect, lit: set[Cell]) -> Grid:
    """Draw the board, with a ring around each of the `lit` cells."""
    playback, camera = state.playback, state.camera
    walls = state.cave.size if state.revealed else playback.settled.walls
    extent = _extent(state)
    place = None if state.editor else state.selected or explorer.place(playback)
    inner = FRect(area.x + MARGIN, area.y + 6, area.w - MARGIN - 6, area.h - MARGIN - 2)
    camera.frame(inner.size, tuple(extent), tuple(place) if place else None, pen.scale)
    grid = Grid(inner, Vector2(camera.middle), camera.unit)
    known_walls = state.revealed or bool(state.session.setup.rules.size)
    with pen.within(inner.inflate(12, 12)):
        closed = known_walls or walls[0] < MAX_SIDE, known_walls or walls[1] < MAX_SIDE
        draw_walls(pen, grid, extent, closed)
    with pen.within(inner):
        if grid.unit < SMALLEST_TILE:
            overview.draw(pen, grid, state)
        elif editor := state.editor:
            draw_tiles(pen, grid, extent, lambda cell: true_look(editor.cave, cell))
        else:
            _knowledge(pen, grid, state, extent)
        if state.takes_notes:
            marks.draw_notes(pen, grid, state)
        if not state.editor:
            annotations.draw(pen, grid, state, lit)
            explorer.draw(pen, grid, state)
            if state.question and (moment := state.question.moment):
                values.draw(pen, grid, moment.values, state.session.known.cells)
        if state.aiming:
            _aims(pen, grid, state)
        else:
            _hover(pen, grid, state)
    draw_axes(pen, grid, state.extent)
    return grid


def true_look(cave: Cave, cell: Cell) -> Look:
    return Look(UNSEEN, cave.letters(cell), True, cell == cave.entrance, signs=_signs(cave, cell))


def _signs(cave: Cave, cell: Cell) -> Percept:
    return Percept(stench=cave.smelly(cell), breeze=cave.breezy(cell))


def _extent(state: State) -> Point:
    """The columns and the rows to draw. They grow smoothly as a step brings more into view."""
    if state.revealed:
        return state.cave.size
    before, after = Vector2(state.playback.before.extent), Vector2(state.playback.step.extent)
    return before.lerp(after, ease(between(state.playback.through(Phase.ACT), 0.5, 1)))


def draw_walls(pen: Pen, grid: Grid, extent: Point, closed: tuple[bool, bool]) -> None:
    """A side where no wall has been met is dashed."""
    (left, top), (right, bottom) = (
        grid.point((0.5, extent[1] + 0.5)),
        grid.point((extent[0] + 0.5, 0.5)),
    )
    cave = FRect(left, top, right - left, bottom - top).clip(grid.area.inflate(60, 60))
    pen.box(cave.inflate(11, 11), theme.WALL, 9)
    hollow = cave.inflate(3, 3)
    if not closed[0]:
        hollow.w += 20
    if not closed[1]:
        hollow.update(hollow.x, hollow.y - 20, hollow.w, hollow.h + 20)
    pen.box(hollow, theme.BACKGROUND, 5)
    for x in range(round(cave.left), round(cave.right), 14) if not closed[1] else ():
        pen.box(FRect(x, cave.top - 5, 7, 3), theme.WALL, 0)
    for y in range(round(cave.top), round(cave.bottom), 14) if not closed[0] else ():
        pen.box(FRect(cave.right + 2, y, 3, 7), theme.WALL, 0)


def draw_tiles(pen: Pen, grid: Grid, extent: Point, look: Callable[[Cell], Look]) -> None:
    columns, rows = grid.visible(extent)
    side, (left, top) = round(grid.unit * pen.scale), pen.pixels(grid.square((0, 0))).topleft
    pen.surface.fblits(
        [
            (tile(look((x, y)), side, pen.light), (left + x * side, top - y * side))
            for y in rows
            for x in columns
        ]
    )


def _knowledge(pen: Pen, grid: Grid, state: State, extent: Point) -> None:
    playback, cave, cells = state.playback, state.cave, state.session.known.cells
    step, blind, revealed = playback.step, state.options.blind, state.revealed
    acted, asked = playback.through(Phase.ACT), playback.through(Phase.ASK)
    game = step.game if acted > (0.1 if step.game.outcome else 0.5) else playback.before.game
    odds, earlier_odds = state.odds(step), state.odds(playback.before) if asked < 1 else {}

    def look_of(cell: Cell, known: Known, risks: dict[Cell, Risk]) -> Look:
        known = Known(known.felt) if blind else known
        holds = ""
        if revealed or (cell == game.cell and game.outcome):
            holds = game.letters(cell)
        elif known.felt and known.felt.glitter and cell not in game.grabbed:
            holds = "G"
        look = Look(known, holds, revealed, cell == cave.entrance)
        if revealed:
            fatal = cell == game.cell and game.outcome is not None and game.outcome.deadly
            look = look._replace(signs=_signs(cave, cell), fatal=fatal)
        if known.ok is Answer.UNKNOWN and (risk := risks.get(cell)):
            pit, wumpus, either = (percent(chance) if chance else "" for chance in risk)
            return look._replace(odds=(pit, wumpus, either))
        return look

    def look(cell: Cell) -> Look:
        known = step.changes[cell][0] if cell in fading else cells.get(cell, UNSEEN)
        return look_of(cell, known, odds if asked > 0.5 else earlier_odds)

    fading = {cell: fade for cell, fade in annotations.fades(playback).items() if fade < 1}
    draw_tiles(pen, grid, extent, look)
    for cell, fade in fading.items():
        if fade and cell[0] <= ceil(extent[0]) and cell[1] <= ceil(extent[1]):
            after = tile(look_of(cell, cells[cell], odds), round(grid.unit * pen.scale), pen.light)
            pen.put(after, ease(fade), topleft=grid.square(cell).topleft)
    if playback.phase is Phase.PERCEIVE and 0 < playback.progress < 1:
        _ripple(pen, grid, state)


def _ripple(pen: Pen, grid: Grid, state: State) -> None:
    """What is felt rises from the explorer."""
    game, t = state.playback.step.game, state.playback.progress
    felt = [name for name in game.percept._fields if getattr(game.percept, name)]
    for index, name in enumerate(felt):
        spread = (index - (len(felt) - 1) / 2) * 0.5 * ease(t)
        centre = grid.point(Vector2(game.cell) + Vector2(spread, 0.3 + 0.4 * ease(t)))
        pen.sprite(name, centre, grid.unit * 0.45, sin(pi * t), tint=theme.ICONS.get(name))


def _aims(pen: Pen, grid: Grid, state: State) -> None:
    """A button towards each cell beside the explorer, which shoots that way."""
    here = state.playback.settled.game.cell
    for heading, name in HEADINGS.items():
        if inside(cell := ahead(here, heading), state.extent):
            shoot = partial(state.move, players.facing(heading, SHOOT))
            target = grid.square(cell).union(grid.square(Vector2(here).lerp(cell, 0.86)))
            hovered = pen.spot(target, f"shoot {name}", shoot)
            centre, radius = grid.point(Vector2(here).lerp(cell, 0.56)), grid.unit * 0.2
            pen.dot(centre, radius, theme.GOLD)
            pen.dot(centre, radius * 0.88, mix(theme.PANEL, theme.GOLD, 0.5 if hovered else 0.1))
            angle = Vector2(1, 0).angle_to(heading)
            pen.sprite("arrow", centre, radius * 1.6, angle=angle, tint=theme.TEXT)


def _hover(pen: Pen, grid: Grid, state: State) -> None:
    if cell := grid.cell_at(Vector2(pen.mouse) / pen.scale, state.extent):
        pen.frame(grid.square(cell), mix(theme.BACKGROUND, theme.TEXT, 0.45), 1.5, grid.unit / 10)


def draw_axes(pen: Pen, grid: Grid, extent: Size) -> None:
    columns, rows = grid.visible(extent)
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200, 500) if n * grid.unit >= 28)
    corner = grid.point((0.5, 0.5))
    left, bottom = max(corner.x, grid.area.left), min(corner.y, grid.area.bottom)
    for x in columns[-columns[0] % every :: every]:
        if grid.area.left < (middle := grid.point((x, 0)).x) < grid.area.right - 8:
            pen.text(str(x), 12, theme.FAINT, True, center=(middle, bottom + 15))
    for y in rows[-rows[0] % every :: every]:
        if grid.area.top + 4 < (middle := grid.point((0, y)).y) < grid.area.bottom:
            size = 12 if rows[-1] < 100 else 9
            pen.text(str(y), size, theme.FAINT, True, midright=(left - 9, middle))
