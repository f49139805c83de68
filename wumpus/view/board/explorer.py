"""The explorer in motion: walking, turning, shooting, grabbing, falling and winning."""

from math import cos, pi, sin

from pygame import FRect, Vector2

from wumpus.session.game.playback import Phase, Playback
from wumpus.session.state import State
from wumpus.view.bars.caption import ending as ending_of
from wumpus.view.board.grid import Grid
from wumpus.view.widgets import art, theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import between, ease
from wumpus.world.actions import FORWARD, GRAB, SHOOT
from wumpus.world.game import Game, Outcome
from wumpus.world.grid import HEADINGS, WEST

SIZE = 0.62  # of a cell
ARRIVAL = 0.17  # the share of a fatal step that is spent walking
SMALLEST_FIGURE = 15  # points to a cell; below it the explorer is a dot


def place(playback: Playback) -> Vector2:
    before, game, t = playback.before.game, playback.step.game, playback.through(Phase.ACT)
    if game.percept.bump:
        return Vector2(game.cell) + Vector2(game.heading) * 0.25 * sin(pi * t)
    arrival = ARRIVAL if game.outcome else 1
    return Vector2(before.cell).lerp(game.cell, ease(t / arrival))


def draw(pen: Pen, grid: Grid, state: State) -> None:
    playback, unit = state.playback, grid.unit
    step, before, t = playback.step, playback.before.game, playback.through(Phase.ACT)
    game, centre = step.game, grid.point(place(playback))
    if unit < SMALLEST_FIGURE:
        pen.dot(centre, 7, theme.BACKGROUND)
        pen.dot(centre, 5, theme.TEXT)
        return
    start, end = Vector2(before.heading), Vector2(game.heading)
    angle = Vector2(1, 0).angle_to(start) + 90 * start.cross(end) * ease(t)
    heading = game.heading if t > 0.5 else before.heading
    ending = between(t, ARRIVAL, 0.7) if game.outcome else 0
    size, opacity, spin = unit * SIZE, 1.0, 0.0

    if game.outcome is Outcome.PIT:
        size, spin = size * (1 - ease(ending)), 540 * ending
    elif game.outcome is Outcome.EATEN:
        size *= 1 - ease(ending * 2)
    elif game.outcome in (Outcome.GOLD, Outcome.LEFT):
        centre.y -= unit * 0.5 * ease(ending)
        opacity = 1 - between(ending, 0.5, 1)
    elif step.action == FORWARD:
        centre.y -= unit * 0.05 * abs(sin(2 * pi * t))
    if not (game.outcome and ending):
        pen.sprite("beam", centre, unit * 1.35, angle=angle)
    if size >= 1 and opacity:
        name = f"explorer-{'east' if heading == WEST else HEADINGS[heading]}"
        figure = art.sprite(name, max(1, round(size * pen.scale)), round(spin), heading == WEST)
        pen.put(figure, opacity, center=centre + Vector2(0, unit * 0.03))
        if game.has_gold and (before.has_gold or t == 1):
            pen.sprite("gold", centre + Vector2(0.4, 0.35) * size, size * 0.45, opacity)
    if 0 < t < 1:
        _effects(pen, grid, state, centre, ending)
        _banner(pen, grid, game, between(t, ARRIVAL, 1))


def _effects(pen: Pen, grid: Grid, state: State, centre: Vector2, ending: float) -> None:
    playback, unit = state.playback, grid.unit
    step, before, t = playback.step, playback.before.game, playback.through(Phase.ACT)
    game = step.game
    if step.action == SHOOT and before.has_arrow:
        # It flies off the board whatever it hits, so its flight tells no more than the scream.
        tip = Vector2(game.cell) + Vector2(game.heading) * (0.3 + t * max(grid.area.size) / unit)
        if 0.5 < tip.x < state.extent[0] + 0.5 and 0.5 < tip.y < state.extent[1] + 0.5:
            angle = Vector2(1, 0).angle_to(game.heading)
            pen.sprite("arrow", grid.point(tip), unit * 0.7, angle=angle)
    elif step.action == GRAB and game.grabbed != before.grabbed:
        pen.sprite("gold", centre - Vector2(0, unit * 0.45 * sin(pi * t)), unit * 0.5)
        _sparkles(pen, centre, unit * 0.7, t, 8, 360)
    elif game.outcome is Outcome.GOLD:
        _sparkles(pen, centre, grid.area.h * 1.1, t, 36, 100)
    elif game.outcome is Outcome.EATEN and 0 < ending < 1:
        chomp = sin(pi * ending) * (0.5 + 0.1 * cos(8 * pi * ending))
        pen.sprite("wumpus", centre, unit * (0.78 + chomp))


def _banner(pen: Pen, grid: Grid, game: Game, ending: float) -> None:
    if game.outcome and (opacity := between(sin(pi * ending), 0, 0.5)):
        words, _, colour = ending_of(game)
        image = pen.typeset(words, 22, colour, True, grid.area.w - 60)
        size = pen.pixels(FRect((0, 0), pen.size_of(image)).inflate(48, 26)).size
        away = -1 if grid.point(game.cell).y > grid.area.centery else 1  # from the explorer
        centre = Vector2(grid.area.center) + Vector2(0, away * grid.area.h / 4 - 14 * ending)
        plate = pen.plate(size, size[1] // 4, theme.BACKGROUND, colour, round(2 * pen.scale))
        pen.put(plate, opacity, center=centre)
        pen.put(image, opacity, center=centre)


def _sparkles(pen: Pen, centre: Vector2, reach: float, t: float, count: int, arc: int) -> None:
    """They fly out over that many degrees, around the north-east."""
    for n in range(count):
        angle = arc * (n / count - 0.5) - 50
        flight = Vector2(reach * (0.3 + 0.7 * (n * 0.618 % 1)), 0).rotate(angle)
        where = centre + flight * (1 - (1 - t) ** 2) + Vector2(0, reach * 0.15 * t * t)
        pen.sprite("glitter", where, reach / (count / 3 + n % 3 * 3), between(1 - t, 0, 0.4))
