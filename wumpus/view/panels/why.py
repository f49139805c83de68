"""The panel that answers "why?": with a proof, two caves that both fit, or a working."""

from functools import partial

from pygame import FRect, Vector2

from kb import Answer
from wumpus.reasoning.example_caves import letters_after
from wumpus.session import commands
from wumpus.session.game.adviser import Why
from wumpus.session.game.steps import UNSEEN, Known
from wumpus.session.game.walkthrough import Method
from wumpus.session.panel import Question
from wumpus.session.solver_words import verdict
from wumpus.session.state import State
from wumpus.view.board import annotations
from wumpus.view.board.board import draw_tiles
from wumpus.view.board.grid import Grid
from wumpus.view.board.tiles import Look
from wumpus.view.panels import proof_graph, working
from wumpus.view.widgets import theme
from wumpus.view.widgets.dialog_box import draw_field
from wumpus.view.widgets.page import Page
from wumpus.view.widgets.pen import Button, Pen
from wumpus.wording import HARDLY_DEALT, capital
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell, label

MOST_SIDE = 7  # of an example cave; of a larger one, the part in question is shown

ANSWERS = {
    Answer.ENTAILED: ("⊨", theme.SAFE),
    Answer.REFUTED: ("✗", theme.PIT),
    Answer.UNKNOWN: ("?", theme.DIM),
}


def write(page: Page, state: State) -> None:
    box, typing = state.panel.question_box, state.panel.typing
    start_typing = partial(commands.type_question, state)
    page.add(32, lambda area: draw_field(page.pen, box, area, typing, start_typing), 8)
    question = state.question
    why = question.answer() if question else None
    if not question:
        _invitation(page)
    elif not isinstance(why, Why):
        for line in why.cause.splitlines()[:1] if why else ["Thinking…"]:
            page.text(capital(line), 14, theme.PIT if why else theme.DIM)
    else:
        _answer(page, state, why)
        page.add(26, partial(_methods, page.pen, state), 6)
        page.pin()
        if question.method is not Method.PROOF:
            working.write(page, state, question, why)
        elif why.caves:
            _examples(page, state, why, why.caves)
        else:
            _proof(page, question, why)


def _invitation(page: Page) -> None:
    page.text("Click a cell, or type a formula.", 15, gap=8)
    page.text("See the answer by proof, resolution, DPLL or possible worlds.", 13, theme.DIM)
    page.heading("Symbols")
    names = {"P": "a pit", "W": "a wumpus", "B": "a breeze", "S": "a stench", "OK": "safe"}
    for letter, meaning in names.items():
        page.cited(f"{letter}[2,3]  or  {letter}23", meaning, colour=theme.DIM, size=13)
    page.heading("Connectives")
    page.chips(["~  not", "&  and", "|  or", "=>  implies", "<=>  if and only if"])


def _answer(page: Page, state: State, why: Why) -> None:
    query, answer = why.explanation.query, why.explanation.answer
    (icon, colour), word = ANSWERS[answer], str(answer)
    if why.chance is not None and state.options.odds:
        word += f", {why.odds_in_words}"
    page.row(icon, query, word, verdict(query, answer), colour)


def _methods(pen: Pen, state: State, area: FRect) -> None:
    panel = state.panel
    buttons = [Button(way, partial(panel.choose, way), way is panel.method) for way in Method]
    pen.button_row(area, buttons, theme.BACKGROUND)


def _proof(page: Page, question: Question, why: Why) -> None:
    explanation = why.explanation
    if explanation.limit:
        page.text(explanation.limit, 12, theme.DIM)
    lines, shown = why.lines[: question.lines], question.lines_shown
    if not lines:
        return
    page.heading("Proof", f"■ told   ● derived   ·   {shown} of {len(why.lines):,}")
    page.lit = set(why.cells[lines[shown - 1].number])
    if shown == len(why.lines):
        page.lit = {cell for line in lines if line.premise for cell in why.cells[line.number][:1]}
    proof_graph.write(page, lines, shown, lambda n: setattr(page, "lit", set(why.cells[n])))
    if shown == len(lines) < len(why.lines):
        page.text("The proof goes on: wumpus ask prints all of it.", 12, theme.DIM)


def _examples(page: Page, state: State, why: Why, caves: tuple[Cave, Cave]) -> None:
    named = why.named
    focus = why.cell_to_show or state.playback.settled.game.cell
    columns, rows = (min(side, MOST_SIDE) for side in caves[0].size)
    width = (page.width - 16) / 2
    height = max(110, min(page.room - page.height - 70, 240))
    unit = int(min(width / columns, height / rows) * page.pen.scale) / page.pen.scale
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
            _example(page.pen, state, Grid(place, middle, unit), cave, why)

    page.lit = set(named) - {state.selected}
    page.heading("Two caves that fit", f"around {label(focus)}" * (max(caves[0].size) > MOST_SIDE))
    page.add(unit * rows + 28, paint, 8)
    both = "Both would have given every percept so far."
    if state.session.setup.axioms:
        both = "Your axioms allow both, though the real rules may not."
    page.text(HARDLY_DEALT if why.chance in (0, 1) else both, 13, theme.DIM)


def _example(pen: Pen, state: State, grid: Grid, cave: Cave, why: Why) -> None:
    cells = state.session.known.cells

    def look(cell: Cell) -> Look:
        holds = letters_after(why.shots, cave, cell).replace("G", "")
        return Look(Known(cells.get(cell, UNSEEN).felt), holds, True, cell == cave.entrance)

    pen.box(grid.area.inflate(4, 4), theme.BACKGROUND, 5)
    with pen.within(grid.area):
        draw_tiles(pen, grid, cave.size, look)
        for cell in why.named:
            annotations.ring(pen, grid, cell, theme.TEXT)
