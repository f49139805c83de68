"""The cave as the explorer knows it, with the truth on top if that is revealed."""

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
from wumpus.view.board.cave_map import draw_axes, draw_tiles, draw_walls, inside_axes
from wumpus.view.board.grid import Grid
from wumpus.view.board.tiles import Look, percentages, tile
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen, Point
from wumpus.view.widgets.theme import between, ease, mix
from wumpus.world.actions import SHOOT, Percept
from wumpus.world.cave import Cave
from wumpus.world.game import Game
from wumpus.world.grid import HEADINGS, MAX_SIDE, Cell, ahead, inside

SMALLEST_TILE = 15  # points; below it, a cell is a speck of colour


def draw(pen: Pen, state: State, area: FRect, lit: set[Cell]) -> Grid:
    """Draw the board, with a ring around each of the `lit` cells."""
    playback, camera = state.playback, state.camera
    walls = state.cave.size if state.revealed else playback.settled.walls
    extent = _extent(state)
    place = None if state.editor else state.selected or explorer.place(playback)
    inner = inside_axes(area)
    camera.frame(inner.size, tuple(extent), tuple(place) if place else None, pen.scale)
    grid = Grid(inner, Vector2(camera.middle), camera.unit)
    known_walls = state.revealed or bool(state.session.setup.rules.size)
    with pen.within(inner.inflate(12, 12)):
        east_wall, north_wall = (known_walls or side < MAX_SIDE for side in walls)
        draw_walls(pen, grid, extent, east_wall, north_wall)
    with pen.within(inner):
        if grid.unit < SMALLEST_TILE:
            overview.draw(pen, grid, state)
        elif editor := state.editor:
            draw_tiles(pen, grid, extent, lambda cell: _true_look(editor.cave, cell))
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


def _true_look(cave: Cave, cell: Cell) -> Look:
    return Look(UNSEEN, cave.letters(cell), True, cell == cave.entrance, signs=_signs(cave, cell))


def _signs(cave: Cave, cell: Cell) -> Percept:
    return Percept(stench=cave.smelly(cell), breeze=cave.breezy(cell))


def _extent(state: State) -> Point:
    """The columns and the rows to draw. They grow smoothly as a step brings more into view."""
    if state.revealed:
        return state.cave.size
    before, after = Vector2(state.playback.before.extent), Vector2(state.playback.step.extent)
    return before.lerp(after, ease(between(state.playback.through(Phase.ACT), 0.5, 1)))


def _knowledge(pen: Pen, grid: Grid, state: State, extent: Point) -> None:
    """Draw each cell as it is known. Where this step changes one, its new look fades in."""
    playback, step, known_map = state.playback, state.playback.step, state.session.known
    acted = playback.through(Phase.ACT) > (0.1 if step.game.outcome else 0.5)
    game = step.game if acted else playback.before.game
    odds = state.odds(step if playback.through(Phase.ASK) > 0.5 else playback.before)
    fading = {cell: fade for cell, fade in annotations.fades(playback).items() if fade < 1}

    def look(cell: Cell) -> Look:
        known = step.changes[cell][0] if cell in fading else known_map.at(cell)
        return _look(state, game, cell, known, odds.get(cell))

    draw_tiles(pen, grid, extent, look)
    new_odds, side = state.odds(step), round(grid.unit * pen.scale)
    for cell, fade in fading.items():
        if fade and inside(cell, (ceil(extent[0]), ceil(extent[1]))):
            new = _look(state, game, cell, known_map.at(cell), new_odds.get(cell))
            pen.put(tile(new, side, pen.light), ease(fade), topleft=grid.square(cell).topleft)
    if playback.phase is Phase.PERCEIVE and 0 < playback.progress < 1:
        _ripple(pen, grid, state)


def _look(state: State, game: Game, cell: Cell, known: Known, risk: Risk | None) -> Look:
    known = known.felt_only if state.options.blind else known
    look = Look(known, entrance=cell == game.cave.entrance)
    if risk and known.ok is Answer.UNKNOWN:
        look = look._replace(odds=percentages(risk))
    ended_here = game.outcome if cell == game.cell else None
    if state.revealed:
        fatal, signs = bool(ended_here and ended_here.deadly), _signs(game.cave, cell)
        return look._replace(holds=game.letters(cell), revealed=True, signs=signs, fatal=fatal)
    if ended_here:
        return look._replace(holds=game.letters(cell))
    if known.felt and known.felt.glitter and cell not in game.grabbed:
        return look._replace(holds="G")
    return look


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
    if cell := grid.cell_at(pen.pointer, state.extent):
        pen.frame(grid.square(cell), mix(theme.BACKGROUND, theme.TEXT, 0.45), 1.5, grid.unit / 10)
