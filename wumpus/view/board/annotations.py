"""Reasoning drawn over the cave: questions, open disjunctions, the route, a proof's cells."""

from itertools import accumulate, combinations, pairwise

from pygame import Vector2

from wumpus.episode.thoughts import Claim, Kind
from wumpus.session.game.playback import Phase, Playback
from wumpus.session.game.steps import UNSEEN
from wumpus.session.state import State
from wumpus.view.board.cave_map import ring
from wumpus.view.board.grid import Grid
from wumpus.view.widgets import theme
from wumpus.view.widgets.pen import Pen
from wumpus.view.widgets.theme import between, ease, mix
from wumpus.world.grid import Cell
from wumpus.world.moves import pose_after

SMALLEST_WITH_LINKS = 28  # points to a cell
LONGEST_ROUTE = 150  # actions drawn


def fades(playback: Playback) -> dict[Cell, float]:
    """For each cell that this step changes, how far its new look has faded in, from 0 to 1."""
    step, through = playback.step, playback.through(Phase.ASK)
    starts = {cell: 0.3 + 0.45 * n / len(step.changes) for n, cell in enumerate(step.changes)}
    faded = {cell: between(through, start, start + 0.25) for cell, start in starts.items()}
    if faded:
        faded[step.game.cell] = between(playback.through(Phase.ACT), 0.4, 1)
    return faded


def draw(pen: Pen, grid: Grid, state: State, lit: set[Cell]) -> None:
    playback = state.playback
    if state.options.blind:
        return
    if playback.phase is Phase.ASK:
        _questions(pen, grid, playback)
    if grid.unit >= SMALLEST_WITH_LINKS:
        columns, rows = grid.visible(state.extent)
        opened = ease(playback.through(Phase.OPEN))
        for claim in state.playback.open_claims():
            grown = opened if claim in playback.step.thought.opened else 1
            if grown and any(x in columns and y in rows for x, y in claim.cells):
                _link(pen, grid, claim, grown)
    _route(pen, grid, state)
    if state.selected:
        ring(pen, grid, state.selected, theme.TEXT)
    for cell in lit:
        ring(pen, grid, cell, theme.GOLD)


def _questions(pen: Pen, grid: Grid, playback: Playback) -> None:
    faded = fades(playback)
    for cell, _ in playback.step.thought.asked:
        if glow := between(playback.progress, 0, 0.15) * (1 - faded[cell] ** 3):
            ring(pen, grid, cell, light := mix(theme.ROCK, theme.TEXT, glow))
            if not faded[cell] and playback.step.changes[cell][0] == UNSEEN:
                pen.text("OK?", grid.unit / 5, light, True, center=grid.point(cell))


def _link(pen: Pen, grid: Grid, claim: Claim, grown: float) -> None:
    """A bar with ∨ on it joins the cells. A pit's and a wumpus's lie side by side."""
    colour, side = (theme.PIT, 1) if claim.kind is Kind.PIT else (theme.WUMPUS, -1)
    cells = list(map(Vector2, claim.cells))
    corners = [(a, b) for a, b in combinations(cells[:4], 2) if a.distance_squared_to(b) == 2]
    for a, b in corners or pairwise(cells):
        along = (b - a).normalize()
        across = along.rotate(90) * side
        middle = (a + b) / 2 + across * (0.09 if corners else 0.5)
        for end in (a + along * 0.53, b - along * 0.53):
            tip = grid.point(middle.lerp(end + across * (0.09 if corners else 0.4), grown))
            pen.line([grid.point(middle), tip], colour, max(1.5, grid.unit / 40))
            pen.dot(tip, max(2, grid.unit / 32), colour)
        centre, radius = grid.point(middle), max(6, grid.unit * 0.085) * grown
        pen.dot(centre, radius, colour)
        vee = [centre + Vector2(x, y) * radius for x, y in ((-0.4, -0.36), (0, 0.48), (0.4, -0.36))]
        pen.line(vee, theme.BACKGROUND, radius / 4)


def _route(pen: Pen, grid: Grid, state: State) -> None:
    playback, step = state.playback, state.playback.step
    if hint := state.hinted_plan():
        game, plan, actions, drawn = step.game, hint, hint.actions, 1.0
    elif step.plan and playback.phase <= Phase.ACT and not step.game.outcome:
        game, plan = playback.before.game, step.plan
        actions = plan.actions[step.index_in_plan :]
        drawn = ease(between(playback.through(Phase.PLAN), 0, 0.7))
    else:
        return
    poses = accumulate(actions[:LONGEST_ROUTE], pose_after, initial=(game.cell, game.heading))
    points = [grid.point(cell) for cell in dict.fromkeys(cell for cell, _ in poses)]
    colour, radius = theme.GOLD if hint else theme.ACCENT, max(1, grid.unit / 30)
    dots = [a.lerp(b, n / 6) for a, b in pairwise(points) for n in range(6)][2:-3]
    for dot in dots[: round(len(dots) * drawn)]:
        if grid.area.collidepoint(dot):
            pen.dot(dot, radius, colour)
    if drawn == 1:
        ring(pen, grid, plan.target, colour)
        if len(points) > 2 and len(actions) <= LONGEST_ROUTE:
            tip = points[-2].lerp(points[-1], 0.56)
            pen.arrowhead(tip, points[-1] - points[-2], grid.unit / 6, colour)
