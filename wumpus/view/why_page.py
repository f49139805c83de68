"""The panel that answers "why?": with a proof, or with two caves that both fit the evidence."""

from functools import partial

from pygame import FRect, Vector2

from kb import Answer
from wumpus.agents.plan import percent
from wumpus.session.adviser import Why
from wumpus.session.steps import UNSEEN, Known
from wumpus.view import annotations, commands, proof_graph, theme
from wumpus.view.board import draw_tiles
from wumpus.view.camera import Grid
from wumpus.view.dialog_box import draw_field
from wumpus.view.page import Page
from wumpus.view.pen import Pen
from wumpus.view.solver_words import verdict
from wumpus.view.state import State
from wumpus.view.theme import capital
from wumpus.view.tiles import Look
from wumpus.wording import HARDLY_DEALT
from wumpus.world.cave import Cave
from wumpus.world.grid import ENTRANCE, Cell, label

MOST_SIDE = 7  # of an example cave; of a larger one, the part in question is shown

ANSWERS = {
    Answer.ENTAILED: ("⊨", "proved", theme.SAFE),
    Answer.REFUTED: ("✗", "proved false", theme.PIT),
    Answer.UNKNOWN: ("?", "unknown", theme.DIM),
}


def question_box(pen: Pen, state: State, area: FRect) -> None:
    draw_field(pen, state.question_box, area, state.typing, partial(commands.type_question, state))


def write(page: Page, state: State) -> None:
    why = state.why()
    if not state.question:
        _invitation(page)
    elif not isinstance(why, Why):
        for line in why.cause.splitlines()[:1] if why else ["Thinking…"]:
            page.text(capital(line), 14, theme.PIT if why else theme.DIM)
    else:
        _answer(page, state, why)
        if why.caves:
            _examples(page, state, why, why.caves)
        else:
            _proof(page, state, why)


def _invitation(page: Page) -> None:
    page.text("Click a cell, or type a formula.", 15, gap=8)
    page.text(
        "What is settled comes with its proof. What is not comes with two caves.", 13, theme.DIM
    )
    page.heading("Symbols")
    names = {"P": "a pit", "W": "the wumpus", "B": "a breeze", "S": "a stench", "OK": "safe"}
    for letter, meaning in names.items():
        page.cited(f"{letter}[2,3]  or  {letter}23", meaning, colour=theme.DIM, size=13)
    page.heading("Connectives")
    page.chips(["~  not", "&  and", "|  or", "=>  implies", "<=>  if and only if"])


def _answer(page: Page, state: State, why: Why) -> None:
    query, answer = why.explanation.query, why.explanation.answer
    icon, word, colour = ANSWERS[answer]
    if why.chance is not None and state.shows_odds:
        word += f", {percent(why.chance)} likely"
    page.row(icon, str(query), word, verdict(query, answer), colour)


def _proof(page: Page, state: State, why: Why) -> None:
    explanation = why.explanation
    if explanation.limit:
        page.text(explanation.limit, 12, theme.DIM)
    lines, shown = why.lines[: state.proof_lines], state.lines_shown
    if not lines:
        return
    page.heading("Proof", f"■ told   ● derived   ·   {shown} of {len(why.lines):,}")
    state.lit = set(why.cells[lines[shown - 1].number])
    if shown == len(why.lines):
        state.lit = {cell for line in lines if line.premise for cell in why.cells[line.number][:1]}
    proof_graph.write(page, lines, shown, lambda n: setattr(state, "lit", set(why.cells[n])))
    if shown == len(lines) < len(why.lines):
        page.text("The proof goes on: wumpus ask prints all of it.", 12, theme.DIM)


def _examples(page: Page, state: State, why: Why, caves: tuple[Cave, Cave]) -> None:
    named = why.named
    focus = why.crux or state.playback.settled.game.cell
    columns, rows = (min(side, MOST_SIDE) for side in caves[0].size)
    width = (page.width - 16) / 2
    unit = int(min(width / columns, 220 / rows) * page.pen.scale) / page.pen.scale
    middle = Vector2(
        [
            max(1, min(at - span // 2, side - span + 1)) + (span - 1) / 2
            for at, span, side in zip(focus, (columns, rows), caves[0].size, strict=True)
        ]
    )

    def paint(area: FRect) -> None:
        for index, (cave, title) in enumerate(zip(caves, ("True here", "False here"), strict=True)):
            centre = area.x + width / 2 + index * (width + 16)
            page.pen.text(title, 14, bold=True, midtop=(centre, area.y))
            place = FRect(centre - unit * columns / 2, area.y + 26, unit * columns, unit * rows)
            _example(page.pen, state, Grid(place, middle, unit), cave, named)

    state.lit = set(named) - {state.selected}
    page.heading("Two caves that fit", f"around {label(focus)}" * (max(caves[0].size) > MOST_SIDE))
    page.add(unit * rows + 28, paint, 8)
    both = "Both would have given every percept so far."
    page.text(HARDLY_DEALT if why.chance in (0, 1) else both, 13, theme.DIM)


def _example(pen: Pen, state: State, grid: Grid, cave: Cave, named: list[Cell]) -> None:
    cells, game = state.session.chart.cells, state.playback.settled.game

    def look(cell: Cell) -> Look:
        felt, holds = Known(cells.get(cell, UNSEEN).felt), cave.letters(cell).replace("G", "")
        return Look(felt, holds, True, cell == ENTRANCE, game.wumpus_alive)

    pen.box(grid.area.inflate(4, 4), theme.NIGHT, 5)
    with pen.within(grid.area):
        draw_tiles(pen, grid, cave.size, look)
        for cell in named:
            annotations.ring(pen, grid, cell, theme.TEXT)
